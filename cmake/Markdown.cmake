# Writes the first fenced block of `language` in `page` to `output`, in the current build folder.
function(extract_code_block page language output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  if(NOT text MATCHES "```${language}\r?\n([^`]*)```")
    message(FATAL_ERROR "${page} has no block of ${language}")
  endif()
  file(CONFIGURE OUTPUT ${output} CONTENT "@CMAKE_MATCH_1@" @ONLY)
endfunction()

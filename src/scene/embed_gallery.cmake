# Writes the JSON files of FOLDER to OUTPUT as a C table. Adding or editing one reconfigures the build.
function(embed_gallery folder output)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  list(TRANSFORM files REPLACE "^.*/(.*)\\.json$" "\\1" OUTPUT_VARIABLE names)
  list(SORT names)

  set(texts "")
  set(rows "")
  foreach(name ${names})
    string(MAKE_C_IDENTIFIER "text_${name}" symbol)
    # An array rather than a string literal, whose length C limits.
    file(READ ${folder}/${name}.json bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND texts "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${symbol}, sizeof ${symbol} - 1},\n")
  endforeach()

  file(CONFIGURE OUTPUT ${output} CONTENT "${texts}\nstatic const GalleryScene GALLERY[] = {\n${rows}};\n" @ONLY)
endfunction()

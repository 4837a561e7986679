// Filling in a SceneError.
#ifndef CAROM_SCENE_ERROR_H
#define CAROM_SCENE_ERROR_H

#include <stdarg.h>

#include "scene/scene.h"

#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

void cr_error_start(SceneError *error, const char *file);

// These three return false, so that a caller can fail in one statement.
PRINTF_LIKE(2, 3) bool cr_error_say(SceneError *error, const char *format, ...);
PRINTF_LIKE(2, 0) bool cr_error_say_list(SceneError *error, const char *format, va_list arguments);
bool cr_error_out_of_memory(SceneError *error);

// Adds to the string in `text`, as far as `size` allows.
PRINTF_LIKE(3, 4) void cr_append(char *text, size_t size, const char *format, ...);

#endif

// A snapshot may hold any bytes as a name, so writers check text before they pass it on.
#ifndef CAROM_FORMATS_UTF8_H
#define CAROM_FORMATS_UTF8_H

#include <stdbool.h>
#include <stddef.h>

// The length in bytes of the character at the start of `text`, or 0 if that is not valid UTF-8.
size_t cr_utf8_character_size(const char *text);

// Whether the valid character at the start of `text` is one that a terminal would take as a command. Its
// last byte is then its code.
bool cr_utf8_is_control(const char *text);

#endif

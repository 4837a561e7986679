// A snapshot may hold any bytes as a name, so writers check text before they pass it on.
#ifndef CAROM_FORMATS_UTF8_H
#define CAROM_FORMATS_UTF8_H

#include <stddef.h>

// The length in bytes of the character at the start of `text`, or 0 if that is not valid UTF-8.
size_t cr_utf8_character_size(const char *text);

#endif

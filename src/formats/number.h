// Numbers as text, the same in every locale.
#ifndef CAROM_FORMATS_NUMBER_H
#define CAROM_FORMATS_NUMBER_H

#include <stddef.h>
#include <stdint.h>

enum {
    NUMBER_TEXT_SIZE = 32
};

// Writes the fewest digits that read back to `value`, such as "0.1", "250" or "1.5e-9", or else "nan", "inf"
// or "-inf". Returns the length.
size_t cr_format_number(double value, char text[NUMBER_TEXT_SIZE]);

size_t cr_format_integer(uint64_t value, char text[NUMBER_TEXT_SIZE]);

#endif

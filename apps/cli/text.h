// Words and numbers for people to read.
#ifndef CAROM_CLI_TEXT_H
#define CAROM_CLI_TEXT_H

#include <carom/carom.h>
#include <stdio.h>

// Returned by value, so that it can be an argument: printf("%s", cr_count_text(n).text).
typedef struct Phrase {
    char text[160];
} Phrase;

Phrase cr_phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));

// "1,234,567"
Phrase cr_count_text(uint64_t count);

// "1 body", "4,000 bodies"
Phrase cr_counted(uint64_t count, const char *singular, const char *plural);

// With every digit that is needed to tell it from other doubles.
Phrase cr_exact_text(double value);

// "60 bodies and 2 walls in a 2D box"
Phrase cr_world_text(const carom_world *world);

// For text from a file, which must not send commands to the terminal. Control characters become "?".
void cr_print_safely(FILE *stream, const char *text);

#endif

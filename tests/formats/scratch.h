// Gives a test an empty working folder of its own, and ways to fill and inspect it.
#ifndef CAROM_TESTS_SCRATCH_H
#define CAROM_TESTS_SCRATCH_H

#include <stdio.h>

#include "support/assertions.h"

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

// Zeroed. Like all that these functions return, it lasts until the test ends.
void *scratch_memory(size_t size);

// A terminator follows the bytes.
typedef struct Contents {
    const char *text;
    size_t size;
} Contents;

Contents read_file(const char *path);

// Reads a stream from its start, and closes it.
Contents read_and_close(FILE *stream);

void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);

// The names in the working folder, sorted and with spaces between.
const char *folder_listing(void);

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_contains(const char *text, const char *part, const char *file, int line);

#endif

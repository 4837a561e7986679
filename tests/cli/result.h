// Reads the output of --json with a strict parser. Paths are dotted, such as "bodies.0.velocity.1".
#ifndef CAROM_TESTS_RESULT_H
#define CAROM_TESTS_RESULT_H

#include <stdbool.h>

bool has_field(const char *result, const char *path);

// NaN if there is no number there.
double number_at(const char *result, const char *path);

// The value as compact JSON, with every digit; "" if there is none.
const char *json_at(const char *result, const char *path);

// Asserts that two results are the same to the bit, apart from what depends on the machine.
void assert_same_result(const char *result, const char *other);

#endif

// Filling in a carom_error, and the checks of arguments that many calls share.
#ifndef CAROM_BASE_ERROR_H
#define CAROM_BASE_ERROR_H

#include "base/compiler.h"
#include "base/vec.h"

// Returns `status`. In all of these, `error` may be NULL.
PRINTF_LIKE(4, 5)
carom_status cr_fail(carom_error *error, carom_status status, const char *field, const char *format, ...);

carom_status cr_fail_memory(carom_error *error);
carom_status cr_fail_null(carom_error *error, const char *field);

// For a chain of checks: returns false, with CAROM_INVALID_ARGUMENT in `error`.
PRINTF_LIKE(3, 4) bool cr_refuse(carom_error *error, const char *field, const char *format, ...);

bool cr_check_range(carom_error *error, const char *field, double value, double low, double high);

// Of any sign, up to CAROM_MAX_MAGNITUDE.
bool cr_check_number(carom_error *error, const char *field, double value);

// From CAROM_MIN_LENGTH to CAROM_MAX_MAGNITUDE.
bool cr_check_positive(carom_error *error, const char *field, double value);

bool cr_check_vector(carom_error *error, const char *field, Vec value, int dimensions);

#endif

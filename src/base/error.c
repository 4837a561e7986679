#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

const char *carom_version(void) {
    return CAROM_VERSION;
}

const char *carom_status_text(carom_status status) {
    switch (status) {
    case CAROM_OK:
        return "ok";
    case CAROM_INTERRUPTED:
        return "interrupted";
    case CAROM_INVALID_ARGUMENT:
        return "invalid argument";
    case CAROM_STALE_HANDLE:
        return "stale handle";
    case CAROM_OVERLAP:
        return "overlap";
    case CAROM_OUT_OF_MEMORY:
        return "out of memory";
    case CAROM_BAD_SNAPSHOT:
        return "bad snapshot";
    case CAROM_STALLED:
        return "stalled";
    case CAROM_RESTLESS:
        return "restless";
    }
    return "unknown status";
}

PRINTF_LIKE(4, 0)
static void describe(carom_error *error, carom_status status, const char *field, const char *format,
                     va_list arguments) {
    if (error) {
        *error = (carom_error){.status = status};
        snprintf(error->field, sizeof error->field, "%s", field);
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): both callers start it
        vsnprintf(error->message, sizeof error->message, format, arguments);
    }
}

carom_status cr_fail(carom_error *error, carom_status status, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, field, format, arguments);
    va_end(arguments);
    return status;
}

bool cr_refuse(carom_error *error, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, CAROM_INVALID_ARGUMENT, field, format, arguments);
    va_end(arguments);
    return false;
}

carom_status cr_fail_memory(carom_error *error) {
    return cr_fail(error, CAROM_OUT_OF_MEMORY, "", "there is not enough memory");
}

carom_status cr_fail_null(carom_error *error, const char *field) {
    return cr_fail(error, CAROM_INVALID_ARGUMENT, field, "%s must not be NULL", field);
}

bool cr_check_range(carom_error *error, const char *field, double value, double low, double high) {
    return (value >= low && value <= high) ||
           cr_refuse(error, field, "%s must be from %g to %g, not %.15g", field, low, high, value);
}

bool cr_check_number(carom_error *error, const char *field, double value) {
    return cr_check_range(error, field, value, -CAROM_MAX_MAGNITUDE, CAROM_MAX_MAGNITUDE);
}

bool cr_check_positive(carom_error *error, const char *field, double value) {
    if (value <= 0) {
        return cr_refuse(error, field, "%s must be above 0, not %.15g", field, value);
    }
    return cr_check_range(error, field, value, CAROM_MIN_LENGTH, CAROM_MAX_MAGNITUDE);
}

bool cr_check_vector(carom_error *error, const char *field, Vec value, int dimensions) {
    for (int axis = 0; axis < 3; axis++) {
        if (!cr_check_number(error, field, vec_at(value, axis))) {
            return false;
        }
        if (axis >= dimensions && vec_at(value, axis) != 0) {
            return cr_refuse(error, field, "%s must have no %c component in %dD", field, "xyz"[axis],
                             dimensions);
        }
    }
    return true;
}

#include "formats/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/decimal.h"

// The powers of ten that are written without an exponent. Below 1e15 every whole number is exact, so it
// reads the same as an integer or as a double.
enum {
    LOWEST_PLAIN_POWER = -5,
    HIGHEST_PLAIN_POWER = 14,
};

static char *put(char *end, const char *characters, int count) {
    memcpy(end, characters, (size_t)count);
    return end + count;
}

static char *put_zeros(char *end, int count) {
    memset(end, '0', (size_t)count);
    return end + count;
}

static char *put_integer(char *end, uint64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    int first = NUMBER_TEXT_SIZE;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    return put(end, digits + first, NUMBER_TEXT_SIZE - first);
}

// `point` is how many of the digits come before the decimal point.
static char *put_plain(char *end, const char *digits, int count, int point) {
    if (point <= 0) {
        return put(put_zeros(put(end, "0.", 2), -point), digits, count);
    }
    if (point >= count) {
        return put_zeros(put(end, digits, count), point - count);
    }
    return put(put(put(end, digits, point), ".", 1), digits + point, count - point);
}

static char *put_decimal(char *end, Decimal decimal) {
    char digits[NUMBER_TEXT_SIZE];
    int count = (int)cr_format_integer(decimal.digits, digits);
    int power = decimal.exponent + count - 1;
    if (power >= LOWEST_PLAIN_POWER && power <= HIGHEST_PLAIN_POWER) {
        return put_plain(end, digits, count, power + 1);
    }
    end = put_plain(end, digits, count, 1);
    end = power < 0 ? put(end, "e-", 2) : put(end, "e", 1);
    return put_integer(end, (uint64_t)abs(power));
}

static char *put_number(char *end, double value) {
    if (isnan(value)) {
        return put(end, "nan", 3);
    }
    if (value == 0) {
        // Many readers take "-0" for an integer, and lose its sign.
        return signbit(value) ? put(end, "-0.0", 4) : put(end, "0", 1);
    }
    if (value < 0) {
        end = put(end, "-", 1);
    }
    return isinf(value) ? put(end, "inf", 3) : put_decimal(end, cr_shortest_decimal(fabs(value)));
}

size_t cr_format_number(double value, char text[NUMBER_TEXT_SIZE]) {
    char *end = put_number(text, value);
    *end = '\0';
    return (size_t)(end - text);
}

size_t cr_format_integer(uint64_t value, char text[NUMBER_TEXT_SIZE]) {
    char *end = put_integer(text, value);
    *end = '\0';
    return (size_t)(end - text);
}

// Finds the shortest decimal that reads back to a given double.
#ifndef CAROM_FORMATS_DECIMAL_H
#define CAROM_FORMATS_DECIMAL_H

#include <stdint.h>

// digits * 10^exponent. The digits do not end in 0.
typedef struct Decimal {
    uint64_t digits;
    int exponent;
} Decimal;

// `value` is finite and above 0. Of several equally short decimals, this is the nearest.
Decimal cr_shortest_decimal(double value);

#endif

// Every real number between the midpoints to a double's two neighbours reads back as that double. The
// midpoints are scaled, exactly, to integers of about 18 digits; digits are then dropped for as long as an
// integer still lies between them. Everyday magnitudes need only three or four limbs, so there are no tables.
#include "formats/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
    LIMB_BITS = 32,
    MAX_LIMBS = 32, // the smallest doubles need 26
    FRACTION_BITS = 52,
    EXPONENT_BIAS = 1023 + FRACTION_BITS,
    FIVES_PER_LIMB = 13,
};

static const double LOG10_OF_2 = 0.30102999566398120;

static const uint32_t POWERS_OF_FIVE[FIVES_PER_LIMB + 1] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};

// Lowest limb first.
typedef struct BigInteger {
    uint32_t limbs[MAX_LIMBS];
    int count;
} BigInteger;

// A positive number, rounded down.
typedef struct Floor {
    uint64_t whole;
    bool exact;
} Floor;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void multiply(BigInteger *number, uint32_t factor) {
    uint64_t carry = 0;
    for (int i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    if (carry != 0) {
        number->limbs[number->count++] = (uint32_t)carry;
    }
}

// Returns the remainder.
static uint64_t divide(BigInteger *number, uint32_t divisor) {
    uint64_t remainder = 0;
    for (int i = number->count - 1; i >= 0; i--) {
        uint64_t dividend = remainder << LIMB_BITS | number->limbs[i];
        number->limbs[i] = (uint32_t)(dividend / divisor);
        remainder = dividend % divisor;
    }
    return remainder;
}

static uint64_t limb(const BigInteger *number, int index) {
    return index < number->count ? number->limbs[index] : 0;
}

static Floor shift_right(const BigInteger *number, int bits) {
    int first = bits / LIMB_BITS;
    int offset = bits % LIMB_BITS;
    uint64_t lost = limb(number, first) & ((UINT64_C(1) << offset) - 1);
    for (int i = 0; i < first; i++) {
        lost |= limb(number, i);
    }
    uint64_t upper = limb(number, first + 2) << LIMB_BITS | limb(number, first + 1);
    return (Floor){upper << (LIMB_BITS - offset) | limb(number, first) >> offset, lost == 0};
}

// value * 2^twos * 5^fives, which must fit in 64 bits.
static Floor scale(uint64_t value, int twos, int fives) {
    BigInteger number;
    number.limbs[0] = (uint32_t)value;
    number.limbs[1] = (uint32_t)(value >> LIMB_BITS);
    number.count = 2;
    for (int left = fives; left > 0; left -= FIVES_PER_LIMB) {
        multiply(&number, POWERS_OF_FIVE[smaller(left, FIVES_PER_LIMB)]);
    }
    for (int left = twos; left > 0; left -= LIMB_BITS - 1) {
        multiply(&number, UINT32_C(1) << smaller(left, LIMB_BITS - 1));
    }
    uint64_t lost = 0;
    for (int left = -fives; left > 0; left -= FIVES_PER_LIMB) {
        lost |= divide(&number, POWERS_OF_FIVE[smaller(left, FIVES_PER_LIMB)]);
    }
    Floor result = shift_right(&number, twos < 0 ? -twos : 0);
    result.exact = result.exact && lost == 0;
    return result;
}

// To the nearest multiple of an even `unit`, in units; ties go to even.
static uint64_t round_to_unit(Floor value, uint64_t unit) {
    uint64_t quotient = value.whole / unit;
    uint64_t remainder = value.whole % unit;
    if (remainder == unit / 2 && value.exact) {
        return quotient + quotient % 2;
    }
    return quotient + (remainder >= unit / 2);
}

Decimal cr_shortest_decimal(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    int biased_exponent = (int)(bits >> FRACTION_BITS);
    bool subnormal = biased_exponent == 0;

    // Count in quarters of the last place: below a power of two the midpoint is only one of them away.
    uint64_t quarters = 4 * (subnormal ? fraction : fraction | UINT64_C(1) << FRACTION_BITS);
    uint64_t gap_below = fraction == 0 && biased_exponent > 1 ? 1 : 2;
    int binary_exponent = (subnormal ? 1 : biased_exponent) - EXPONENT_BIAS - 2;

    // This makes a quarter 10 to 100 units, so the results fit and at least one digit is dropped.
    int exponent = (int)floor(binary_exponent * LOG10_OF_2) - 1;
    Floor below = scale(quarters - gap_below, binary_exponent - exponent, -exponent);
    Floor middle = scale(quarters, binary_exponent - exponent, -exponent);
    Floor above = scale(quarters + 2, binary_exponent - exponent, -exponent);

    // A midpoint itself reads back as whichever neighbour is even.
    bool even = fraction % 2 == 0;
    uint64_t lowest = below.exact && even ? below.whole : below.whole + 1;
    uint64_t highest = above.exact && !even ? above.whole - 1 : above.whole;

    uint64_t unit = 1;
    while ((lowest + 9) / 10 <= highest / 10) {
        lowest = (lowest + 9) / 10;
        highest /= 10;
        unit *= 10;
        exponent++;
    }
    // Only where the gap below is the narrow one can the nearest decimal fall outside.
    uint64_t nearest = round_to_unit(middle, unit);
    return (Decimal){nearest < lowest ? lowest : nearest, exponent};
}

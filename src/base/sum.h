// Sums that keep the rounding error of each addition, so that a billion small terms lose nothing.
#ifndef CAROM_BASE_SUM_H
#define CAROM_BASE_SUM_H

#include "base/vec.h"

typedef struct Sum {
    double high, low;
} Sum;

static inline void sum_add(Sum *sum, double term) {
    double total = sum->high + term;
    double taken = total - sum->high;
    sum->low += (sum->high - (total - taken)) + (term - taken);
    sum->high = total;
}

static inline double sum_value(Sum sum) {
    return sum.high + sum.low;
}

typedef struct VecSum {
    Sum x, y, z;
} VecSum;

static inline void vec_sum_add(VecSum *sum, Vec term) {
    sum_add(&sum->x, term.x);
    sum_add(&sum->y, term.y);
    sum_add(&sum->z, term.z);
}

static inline Vec vec_sum_value(VecSum sum) {
    return (Vec){sum_value(sum.x), sum_value(sum.y), sum_value(sum.z)};
}

#endif

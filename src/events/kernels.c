#include "events/kernels.h"

#include <string.h>

static const Kernels *widest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt")) {
        return cr_kernels_avx2();
    }
#endif
    return NULL;
}

const Kernels *cr_kernels_find(const char *name) {
    const Kernels *sets[] = {widest(), cr_kernels_baseline(), cr_kernels_scalar()};
    for (int i = 0; i < 3; i++) {
        if (sets[i] && (!name || strcmp(name, sets[i]->name) == 0)) {
            return sets[i];
        }
    }
    return NULL;
}

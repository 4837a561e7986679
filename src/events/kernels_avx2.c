#include "events/kernels.h"
#include "events/lanes.h"

#ifdef __AVX2__
#include "events/kernels_vector.h"
#define KERNELS (&vector_kernels)
#else
#define KERNELS NULL
#endif

const Kernels *cr_kernels_avx2(void) {
    return KERNELS;
}

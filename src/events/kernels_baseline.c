#include "events/kernels.h"
#include "events/lanes.h"

#ifdef LANES_NAME
#include "events/kernels_vector.h"
#define KERNELS (&vector_kernels)
#else
#define KERNELS NULL
#endif

const Kernels *cr_kernels_baseline(void) {
    return KERNELS;
}

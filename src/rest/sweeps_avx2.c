#include "rest/sweeps.h"

#ifdef __AVX2__
#include "rest/sweeps_vector.h"
#define SWEEPER run_substep
#else
#define SWEEPER NULL
#endif

Sweeper *cr_sweeper_avx2(void) {
    return SWEEPER;
}

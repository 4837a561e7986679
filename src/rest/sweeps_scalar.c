#define ONE_LANE
#include "rest/sweeps_vector.h"

Sweeper *cr_sweeper_scalar(void) {
    return run_substep;
}

Sweeper *cr_sweeper(int lanes) {
    return lanes == 4 ? cr_sweeper_avx2() : lanes == 2 ? cr_sweeper_baseline() : cr_sweeper_scalar();
}

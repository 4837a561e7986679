#include "rest/sweeps_vector.h"

Sweeper *cr_sweeper_baseline(void) {
    return run_substep;
}

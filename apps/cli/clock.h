#ifndef CAROM_CLI_CLOCK_H
#define CAROM_CLI_CLOCK_H

#include <time.h>

static inline double cr_clock_seconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif

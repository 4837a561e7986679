#include "interrupt.h"

#include <signal.h>
#include <stddef.h>
#include <time.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static volatile sig_atomic_t first_signal;

// Repeats within a second are one request: timeout(1), for example, signals both a process and its group.
static void on_signal(int number) {
    static struct timespec first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (first_signal == 0) {
        first_signal = number;
        first = now;
    } else if (now.tv_sec - first.tv_sec > (now.tv_nsec < first.tv_nsec)) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void cr_interrupt_catch(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        // A signal that is ignored already, as under nohup, stays so.
        struct sigaction before;
        if (sigaction(SIGNALS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

int cr_interrupt_signal(void) {
    return first_signal;
}

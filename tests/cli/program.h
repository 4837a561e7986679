// Runs the real program in the test's scratch folder, and reads what it printed.
#ifndef CAROM_TESTS_PROGRAM_H
#define CAROM_TESTS_PROGRAM_H

#include <sys/types.h>

#include "formats/scratch.h"

// Masses 3 and 1 meet elastically at time 1, and leave at 0.5 and -2.5.
#define TWO_BLOCKS                                                                                           \
    "{\"title\": \"Two blocks\", \"dimensions\": 1, \"duration\": 2, \"bodies\": ["                          \
    "{\"name\": \"heavy\", \"radius\": 0.5, \"mass\": 3, \"position\": [2], \"velocity\": [-1]},"            \
    "{\"radius\": 0.5, \"mass\": 1, \"position\": [-2], \"velocity\": [2]}]}"

// Chaotic, so that a difference in the last bit soon shows. About 85 impacts in each unit of time.
#define GAS                                                                                                  \
    "{\"title\": \"Gas\", \"duration\": 4, \"box\": {\"min\": [0, 0], \"max\": [10, 10]},"                   \
    "\"fill\": [{\"count\": 30, \"radius\": 0.4, \"speed\": 5}]}"

// Leave out what is not needed.
typedef struct Launch {
    const char *program;    // default: carom
    const char *arguments;  // split at spaces, with no shell
    const char *input_path; // standard input; default: empty
    int output, errors;     // descriptors to use, in place of capturing those streams
    size_t file_size_limit; // writes past it fail, as on a full disk
} Launch;

typedef struct Process {
    pid_t id;
    FILE *output, *errors;
} Process;

typedef struct Outcome {
    int status; // negative: the signal that killed it
    const char *output, *errors;
} Outcome;

// A process that lasts a minute is killed, so none outlives a failed test for long.
Process start(Launch launch);
Outcome finish(Process process);

// Runs carom with these arguments.
Outcome run(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Asserts status 0 and no message, and returns standard output.
#define output_of(outcome) check_success((outcome), __FILE__, __LINE__)

// Asserts status 2, no output, and a message of one line that holds `part`.
#define assert_refused(outcome, part) check_refused((outcome), (part), __FILE__, __LINE__)

const char *check_success(Outcome outcome, const char *file, int line);
void check_refused(Outcome outcome, const char *part, const char *file, int line);

#endif

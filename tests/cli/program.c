#include "cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_WORDS = 32,
    LINE_SIZE = 1024,
    MAX_SECONDS = 60,
    STATUS_NOT_STARTED = 127,
};

static void execute(Launch launch) {
    char program[] = CAROM_PROGRAM;
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%s", launch.arguments ? launch.arguments : "");
    char *words[MAX_WORDS + 1] = {program, strtok(line, " ")};
    for (int i = 2; i < MAX_WORDS && words[i - 1]; i++) {
        words[i] = strtok(NULL, " ");
    }

    // A test that runs in the background inherits an ignored SIGINT, which the program would respect.
    signal(SIGINT, SIG_DFL);
    alarm(MAX_SECONDS);
    if (launch.file_size_limit > 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){launch.file_size_limit, launch.file_size_limit});
    }
    dup2(open(launch.input_path ? launch.input_path : "/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(launch.output, STDOUT_FILENO);
    dup2(launch.errors, STDERR_FILENO);
    setenv("TERM", "xterm", 1);
    execv(launch.program ? launch.program : program, words);
}

Process start(Launch launch) {
    Process process = {.output = tmpfile(), .errors = tmpfile()};
    launch.output = launch.output ? launch.output : fileno(process.output);
    launch.errors = launch.errors ? launch.errors : fileno(process.errors);
    process.id = fork();
    assert_true(process.id >= 0);
    if (process.id == 0) {
        execute(launch);
        _exit(STATUS_NOT_STARTED);
    }
    return process;
}

Outcome finish(Process process) {
    int status = 0;
    assert_int_equal(waitpid(process.id, &status, 0), process.id);
    Outcome outcome = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
        .output = read_and_close(process.output).text,
        .errors = read_and_close(process.errors).text,
    };
    // A sanitizer exits with status 1, which would pass for an expected failure.
    if (strstr(outcome.errors, "Sanitizer") || strstr(outcome.errors, "runtime error")) {
        fail_msg("%s", outcome.errors);
    }
    return outcome;
}

Outcome run(const char *format, ...) {
    char arguments[LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(arguments, sizeof arguments, format, values);
    va_end(values);
    return finish(start((Launch){.arguments = arguments}));
}

static void fail_with(Outcome outcome, const char *file, int line) {
    print_error("status %d\nerrors: %s\noutput: %s\n", outcome.status, outcome.errors, outcome.output);
    _fail(file, line);
}

const char *check_success(Outcome outcome, const char *file, int line) {
    if (outcome.status != 0 || outcome.errors[0] != '\0') {
        fail_with(outcome, file, line);
    }
    return outcome.output;
}

void check_refused(Outcome outcome, const char *part, const char *file, int line) {
    bool one_line = strcspn(outcome.errors, "\n") + 1 == strlen(outcome.errors);
    if (outcome.status != 2 || outcome.output[0] != '\0' || !one_line) {
        fail_with(outcome, file, line);
    }
    check_contains(outcome.errors, part, file, line);
}

// Snapshots as output and input, and runs that end early.
#include <carom/carom.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/program.h"
#include "cli/result.h"

enum {
    PATIENCE_MS = 30000,
    POLL_MS = 5,
};

static void a_resumed_run_matches_an_unbroken_one(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    output_of(run("run gas.json --until 1.3 --save a.carom"));
    output_of(run("run a.carom --until 2.9 --save a.carom"));
    // This also shows that the title and the duration came along.
    assert_same_result(output_of(run("run a.carom --json --bodies")),
                       output_of(run("run gas.json --json --bodies")));
    assert_string_equal(output_of(run("check a.carom")),
                        "a.carom: ok: 30 bodies in a 2D box, from time 2.9 to 4\n");
}

static void a_snapshot_cannot_go_back_or_be_changed(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    output_of(run("run gas.json --save a.carom"));
    assert_refused(run("run a.carom --until 1"), "before this snapshot's time, 4");
    assert_refused(run("run a.carom --set seed=2"), "this is a snapshot");
    Outcome at_end = run("run a.carom");
    assert_int_equal(at_end.status, 0);
    assert_contains(at_end.errors, "give a later --until");
}

static void a_damaged_snapshot_is_refused(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    output_of(run("run gas.json --save a.carom"));
    Contents whole = read_file("a.carom");
    write_bytes("cut.carom", whole.text, whole.size - 1);
    assert_refused(run("run cut.carom"), "cut short");
    write_bytes("cut.carom", whole.text, 4);
    assert_refused(run("run cut.carom"), "snapshot");
    char *altered = memcpy(scratch_memory(whole.size), whole.text, whole.size);
    altered[whole.size / 2] ^= 1;
    write_bytes("altered.carom", altered, whole.size);
    assert_refused(run("run altered.carom"), "altered.carom: ");
}

static void another_programs_snapshot_needs_a_time_and_keeps_its_notes(void **state) {
    (void)state;
    carom_world_def def = carom_default_world_def();
    carom_world *world = NULL;
    assert_ok(carom_world_create(&def, &world, NULL));
    assert_ok(carom_world_set_notes(world, "level 3"));
    size_t size = carom_snapshot_size(world);
    void *bytes = scratch_memory(size);
    assert_ok(carom_snapshot_save(world, bytes, size));
    carom_world_destroy(world);
    write_bytes("game.carom", bytes, size);

    assert_refused(run("run game.carom"), "give --until");
    output_of(run("run game.carom --until 2 --save later.carom"));
    Contents later = read_file("later.carom");
    assert_ok(carom_snapshot_restore(later.text, later.size, NULL, &world, NULL));
    assert_string_equal(carom_world_notes(world), "level 3");
    assert_close(carom_world_time(world), 2, 0);
    carom_world_destroy(world);
}

static void a_stall_fails_with_a_report_and_keeps_the_checkpoint(void **state) {
    (void)state;
    write_file("crush.json",
               "{\"dimensions\": 1, \"material\": {\"restitution\": 0.5}, "
               "\"bodies\": [{\"name\": \"nut\", \"radius\": 0.5, \"position\": [1]}], \"walls\": ["
               "{\"shape\": \"plane\", \"point\": [0], \"normal\": [1]}, "
               "{\"shape\": \"plane\", \"point\": [3], \"normal\": [-1], \"velocity\": [-1]}]}");
    write_file("a.carom", "old");
    Outcome outcome = run("run crush.json --json --save a.carom --out a.csv");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "crush.json: stalled: at time ");
    assert_contains(outcome.errors, "\"nut\"");
    assert_contains(outcome.errors, "(bodies[0], walls[");
    assert_string_equal(json_at(outcome.output, "status"), "\"failed\"");
    // The room runs out at 2, and the nut counts as crushed once a wall is 0.4 of its radius into it.
    assert_close(number_at(outcome.output, "time"), 2.21, 0.21);
    assert_string_equal(read_file("a.carom").text, "old");
    assert_contains(read_file("a.csv").text, ",0,nut,");
}

// Bytes in a temporary file show that the run is under way.
static bool is_writing(void) {
    glob_t found = {0};
    bool writing = false;
    glob("carom-partial-*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat file;
        writing = writing || (stat(found.gl_pathv[i], &file) == 0 && file.st_size > 0);
    }
    globfree(&found);
    return writing;
}

static Outcome interrupt_once_writing(Process process, int signal_number) {
    for (int waited = 0; waited < PATIENCE_MS && !is_writing(); waited += POLL_MS) {
        poll(NULL, 0, POLL_MS);
    }
    kill(process.id, signal_number);
    return finish(process);
}

static void check_stops_cleanly(int signal_number) {
    write_file("gas.json", GAS);
    Process process =
        start((Launch){.arguments = "run gas.json --until 1e9 --json --save a.carom --events a.csv"});
    Outcome outcome = interrupt_once_writing(process, signal_number);
    assert_int_equal(outcome.status, 128 + signal_number);
    assert_string_equal(outcome.errors, "carom: interrupted; 'carom run a.carom' carries on from here\n");
    assert_string_equal(json_at(outcome.output, "status"), "\"interrupted\"");
    assert_string_equal(folder_listing(), "a.carom a.csv gas.json");
    assert_contains(output_of(run("check a.carom")), " to 1e+09\n");

    double later = number_at(outcome.output, "time") + 1;
    assert_true(later > 1);
    assert_same_result(output_of(run("run a.carom --until %.17g --json --bodies", later)),
                       output_of(run("run gas.json --until %.17g --json --bodies", later)));
}

static void ctrl_c_leaves_a_result_and_a_snapshot_that_resumes(void **state) {
    (void)state;
    check_stops_cleanly(SIGINT);
}

static void so_does_a_request_to_terminate(void **state) {
    (void)state;
    check_stops_cleanly(SIGTERM);
}

// So slight a loss takes days to stop the gas.
static void an_interrupted_run_until_rest_resumes_until_rest(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    Process process =
        start((Launch){.arguments = "run gas.json --until rest --set fill.0.damping=1e-9 --json "
                                    "--save a.carom --out a.csv --every 0.1"});
    Outcome outcome = interrupt_once_writing(process, SIGINT);
    assert_int_equal(outcome.status, 128 + SIGINT);
    assert_string_equal(json_at(outcome.output, "status"), "\"interrupted\"");
    assert_contains(read_file("a.csv").text, "\n0.1,29,");
    assert_contains(output_of(run("check a.carom")), " until it rests\n");
}

// Appends what arrives to `text` until that holds `wanted`, or nothing more comes.
static void read_until(int descriptor, char *text, size_t size, const char *wanted) {
    struct pollfd request = {.fd = descriptor, .events = POLLIN};
    while (!strstr(text, wanted) && poll(&request, 1, PATIENCE_MS) > 0) {
        size_t length = strlen(text);
        if (read(descriptor, text + length, size - length - 1) <= 0) {
            return;
        }
    }
}

static void a_terminal_shows_progress_and_is_left_clean(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
    Process process = start((Launch){.arguments = "run gas.json --until 1e9", .errors = terminal});
    char shown[4096] = "";
    read_until(screen, shown, sizeof shown, "of 1e+09");
    kill(process.id, SIGINT);
    Outcome outcome = finish(process);
    read_until(screen, shown, sizeof shown, "\r\033[K");
    close(terminal);
    close(screen);
    assert_contains(shown, "0%  time ");
    assert_contains(shown, "\r\033[K");
    assert_contains(outcome.output, "where it was interrupted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_resumed_run_matches_an_unbroken_one),
        scratch_test(a_snapshot_cannot_go_back_or_be_changed),
        scratch_test(a_damaged_snapshot_is_refused),
        scratch_test(another_programs_snapshot_needs_a_time_and_keeps_its_notes),
        scratch_test(a_stall_fails_with_a_report_and_keeps_the_checkpoint),
        scratch_test(ctrl_c_leaves_a_result_and_a_snapshot_that_resumes),
        scratch_test(so_does_a_request_to_terminate),
        scratch_test(an_interrupted_run_until_rest_resumes_until_rest),
        scratch_test(a_terminal_shows_progress_and_is_left_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

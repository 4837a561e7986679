// Commands, options, help, and the ways to name an input.
#include <string.h>
#include <sys/stat.h>

#include "cli/program.h"
#include "cli/result.h"
#include "scene/scene.h"

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    assert_string_equal(output_of(run("--version")), "carom " CAROM_VERSION "\n");
    assert_string_equal(output_of(run("version")), "carom " CAROM_VERSION "\n");
    assert_contains(output_of(run("--help")), "Usage: carom COMMAND");
    assert_contains(output_of(run("run --help")), "--until TIME");
    assert_string_equal(output_of(run("help check")), output_of(run("check missing.json -h")));
}

static void without_a_command_help_is_an_error(void **state) {
    (void)state;
    Outcome outcome = finish(start((Launch){0}));
    assert_int_equal(outcome.status, 2);
    assert_string_equal(outcome.output, "");
    assert_contains(outcome.errors, "Usage: carom COMMAND");
}

static void mistakes_in_usage_are_named(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    assert_refused(run("rnu gas.json"), "did you mean 'carom run'?");
    assert_refused(run("gas.json"), "did you mean 'carom run gas.json'?");
    assert_refused(run("run"), "INPUT is missing");
    assert_refused(run("run gas.json other.json"), "takes one INPUT");
    assert_refused(run("run gas.json --untill 3"), "did you mean --until?");
    assert_refused(run("run gas.json -json"), "did you mean --json?");
    assert_refused(run("check gas.json --until 3"), "unknown option --until");
    assert_refused(run("run gas.json --until"), "--until needs a value");
    assert_refused(run("run gas.json --save --json"), "--save needs a value");
    assert_refused(run("run gas.json --until 1 --until 2"), "more than once");
    assert_refused(run("run gas.json --json=yes"), "takes no value");
}

static void bad_values_are_refused(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    static const char *const TIMES[] = {"-1", "soon", "1,5", "3s", "nan", "inf", "1e31"};
    for (size_t i = 0; i < sizeof TIMES / sizeof *TIMES; i++) {
        assert_refused(run("run gas.json --until %s", TIMES[i]), "must be a number");
        assert_refused(run("run gas.json --out a.csv --every %s", TIMES[i]), "must be a number");
    }
    assert_refused(run("run gas.json --out a.csv --every 0"), "above 0");
    assert_refused(run("run gas.json --out a.csv --every 1e-20"), "too short");
    assert_refused(run("run gas.json --every 1"), "--out");
    assert_refused(run("run gas.json --threads 0"), "--threads 0");
    assert_refused(run("run gas.json --threads 1.5"), "--threads 1.5");
    assert_refused(run("run gas.json --simd mmx"), "--simd mmx");
    assert_string_equal(folder_listing(), "gas.json");
}

static void options_go_anywhere_in_either_form(void **state) {
    (void)state;
    write_file("-gas.json", GAS);
    assert_same_result(output_of(run("run --until=1 --set=seed=5 --json -- -gas.json")),
                       output_of(run("run ./-gas.json --json --set seed=5 --until 1")));
}

static void a_dash_reads_standard_input(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    Launch piped = {.arguments = "run - --json", .input_path = "gas.json"};
    assert_same_result(output_of(finish(start(piped))), output_of(run("run gas.json --json")));
    assert_refused(run("run -"), "<stdin>");
}

static void an_input_that_cannot_be_read_is_refused(void **state) {
    (void)state;
    assert_refused(run("run missing.json"), "missing.json: no such file");
    assert_refused(run("run disk-bx"), "did you mean 'disk-box'?");
    assert_refused(run("run ."), "directory");
    assert_refused(run("run /dev/zero"), "a scene must be under");
}

static void a_file_hides_a_gallery_scene_but_a_folder_does_not(void **state) {
    (void)state;
    assert_int_equal(mkdir("disk-box", 0777), 0);
    assert_contains(output_of(run("check disk-box")), "60 bodies");
    assert_int_equal(remove("disk-box"), 0);
    write_file("disk-box", TWO_BLOCKS);
    assert_contains(output_of(run("check disk-box")), "2 bodies");
}

static void check_describes_a_sound_scene(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    assert_string_equal(output_of(run("check gas.json --set fill.0.count=1")),
                        "gas.json: ok: 1 body in a 2D box, from time 0 to 4\n");
}

static void check_and_run_say_where_a_scene_is_wrong(void **state) {
    (void)state;
    write_file("gas.json", GAS);
    write_file("syntax.json", "{\n\"seed\": 1\n\"duration\": 2}");
    write_file("typo.json", "{\"bodies\": [{\"raduis\": 1}]}");
    static const char *const COMMANDS[] = {"check", "run"};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        assert_refused(run("%s syntax.json", COMMANDS[i]), "carom: syntax.json:3:");
        assert_refused(run("%s typo.json", COMMANDS[i]), "carom: typo.json: bodies[0].raduis: ");
        assert_refused(run("%s gas.json --set fill.0.count=5000", COMMANDS[i]), "fill[0]");
        assert_refused(run("%s gas.json --set seed", COMMANDS[i]), "--set");
    }
}

static void every_listed_scene_prints_as_a_file_that_runs_alike(void **state) {
    (void)state;
    const char *listing = output_of(run("scenes"));
    assert_true(cr_gallery_count() > 0);
    for (size_t i = 0; i < cr_gallery_count(); i++) {
        const char *name = cr_gallery_at(i)->name;
        assert_contains(listing, name);
        write_file("copy.json", output_of(run("scenes %s", name)));
        assert_same_result(output_of(run("run copy.json --until 0.01 --json")),
                           output_of(run("run %s --until 0.01 --json", name)));
    }
    assert_refused(run("scenes disk-bx"), "did you mean 'disk-box'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(help_and_version_go_to_standard_output),
        scratch_test(without_a_command_help_is_an_error),
        scratch_test(mistakes_in_usage_are_named),
        scratch_test(bad_values_are_refused),
        scratch_test(options_go_anywhere_in_either_form),
        scratch_test(a_dash_reads_standard_input),
        scratch_test(an_input_that_cannot_be_read_is_refused),
        scratch_test(a_file_hides_a_gallery_scene_but_a_folder_does_not),
        scratch_test(check_describes_a_sound_scene),
        scratch_test(check_and_run_say_where_a_scene_is_wrong),
        scratch_test(every_listed_scene_prints_as_a_file_that_runs_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

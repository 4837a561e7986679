#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/atomic_file.h"
#include "formats/scratch.h"

static AtomicFile finished_file(const char *path, const char *text) {
    AtomicFile file;
    assert_int_equal(cr_atomic_file_open(&file, path), 0);
    fputs(text, file.stream);
    assert_int_equal(cr_atomic_file_finish(&file), 0);
    return file;
}

static void replace(const char *path, const char *text) {
    AtomicFile file = finished_file(path, text);
    assert_int_equal(cr_atomic_file_commit(&file), 0);
    cr_atomic_file_release(&file);
}

static int error_on_opening(const char *path) {
    AtomicFile file;
    int error = cr_atomic_file_open(&file, path);
    cr_atomic_file_release(&file);
    return error;
}

static mode_t mode_of(const char *path) {
    struct stat file = {0};
    assert_int_equal(lstat(path, &file), 0);
    return file.st_mode;
}

static void a_file_changes_only_when_committed(void **state) {
    (void)state;
    write_file("data", "old");
    AtomicFile file = finished_file("data", "abandoned");
    cr_atomic_file_release(&file);
    assert_string_equal(read_file("data").text, "old");
    assert_string_equal(folder_listing(), "data");

    replace("data", "new");
    assert_string_equal(read_file("data").text, "new");
    assert_string_equal(folder_listing(), "data");
}

static void permissions_are_those_of_an_ordinary_write(void **state) {
    (void)state;
    mode_t mask = umask(027);
    replace("data", "first");
    umask(mask);
    assert_int_equal(mode_of("data") & 0777, 0640);

    assert_int_equal(chmod("data", 0604), 0);
    replace("data", "second");
    assert_int_equal(mode_of("data") & 0777, 0604);
}

static void links_are_followed_even_to_a_file_yet_to_be_made(void **state) {
    (void)state;
    assert_int_equal(mkdir("runs", 0777), 0);
    assert_int_equal(symlink("runs/latest", "link"), 0);
    assert_int_equal(symlink("data", "runs/latest"), 0);
    replace("link", "first");
    assert_string_equal(read_file("runs/data").text, "first");
    replace("link", "second");
    assert_string_equal(read_file("runs/data").text, "second");
    assert_true(S_ISLNK(mode_of("link")) && S_ISLNK(mode_of("runs/latest")));
}

static void a_pipe_is_written_directly(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    replace("pipe", "text");
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received - 1), 4);
    close(reader);
    assert_string_equal(received, "text");
    assert_true(S_ISFIFO(mode_of("pipe")));
}

static void a_path_that_cannot_be_written_fails_on_opening(void **state) {
    (void)state;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_int_equal(error_on_opening("loop"), ELOOP);
    assert_int_equal(error_on_opening("missing/data"), ENOENT);
    assert_int_equal(error_on_opening("missing/"), ENOENT);
    assert_int_equal(error_on_opening("."), EISDIR);
    assert_string_equal(folder_listing(), "loop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_changes_only_when_committed),
        scratch_test(permissions_are_those_of_an_ordinary_write),
        scratch_test(links_are_followed_even_to_a_file_yet_to_be_made),
        scratch_test(a_pipe_is_written_directly),
        scratch_test(a_path_that_cannot_be_written_fails_on_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

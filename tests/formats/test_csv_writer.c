#include "formats/csv_writer.h"
#include "formats/scratch.h"

static const char *cell_for(const char *text) {
    CsvWriter csv = {.stream = tmpfile()};
    cr_csv_text(&csv, text);
    return read_and_close(csv.stream).text;
}

static void cells_make_rows(void **state) {
    (void)state;
    CsvWriter csv = {.stream = tmpfile()};
    cr_csv_text(&csv, "name");
    cr_csv_text(&csv, "count");
    cr_csv_vector_header(&csv, "v", 2);
    cr_csv_end_row(&csv);
    cr_csv_text(&csv, NULL);
    cr_csv_integer(&csv, 7);
    cr_csv_vector(&csv, (carom_vec){-0.1, 1.0 / 3, 9}, 2);
    cr_csv_end_row(&csv);
    assert_string_equal(read_and_close(csv.stream).text, "name,count,vx,vy\n,7,-0.1,0.3333333333333333\n");
}

static void text_stays_in_its_cell(void **state) {
    (void)state;
    assert_string_equal(cell_for("cue ball"), "cue ball");
    assert_string_equal(cell_for("шар-1"), "шар-1");
    assert_string_equal(cell_for("a,b"), "\"a,b\"");
    assert_string_equal(cell_for("a;b"), "\"a;b\"");
    assert_string_equal(cell_for("a\nb"), "\"a\nb\"");
    assert_string_equal(cell_for("the \"8\""), "\"the \"\"8\"\"\"");
}

static void text_never_becomes_a_formula(void **state) {
    (void)state;
    assert_string_equal(cell_for("=1+1"), "'=1+1");
    assert_string_equal(cell_for("+1"), "'+1");
    assert_string_equal(cell_for("-1"), "'-1");
    assert_string_equal(cell_for("@A1"), "'@A1");
    assert_string_equal(cell_for("  =A1"), "'  =A1");
    assert_string_equal(cell_for("\t=SUM(A1,A2)"), "\"'\t=SUM(A1,A2)\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(cells_make_rows),
        scratch_test(text_stays_in_its_cell),
        scratch_test(text_never_becomes_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

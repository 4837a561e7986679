#include "formats/json_writer.h"
#include "formats/scratch.h"

static const char *json_for(const char *text) {
    JsonWriter json = {.stream = tmpfile()};
    cr_json_string(&json, NULL, text);
    return read_and_close(json.stream).text;
}

static void containers_nest_indented_or_on_one_line(void **state) {
    (void)state;
    JsonWriter json = {.stream = tmpfile()};
    cr_json_begin_object(&json, NULL, JSON_INDENTED);
    cr_json_begin_list(&json, "empty", JSON_INDENTED);
    cr_json_end_list(&json);
    cr_json_begin_list(&json, "bodies", JSON_INDENTED);
    cr_json_begin_object(&json, NULL, JSON_ONE_LINE);
    cr_json_vector(&json, "position", (carom_vec){1, 0.5, 9}, 2);
    cr_json_string(&json, "name", NULL);
    cr_json_end_object(&json);
    cr_json_end_list(&json);
    cr_json_integer(&json, "count", 3);
    cr_json_end_object(&json);
    assert_string_equal(read_and_close(json.stream).text, "{\n"
                                                          "  \"empty\": [],\n"
                                                          "  \"bodies\": [\n"
                                                          "    {\"position\": [1, 0.5], \"name\": null}\n"
                                                          "  ],\n"
                                                          "  \"count\": 3\n"
                                                          "}");
}

static void numbers_that_json_lacks_are_null(void **state) {
    (void)state;
    JsonWriter json = {.stream = tmpfile()};
    cr_json_vector(&json, NULL, (carom_vec){NAN, INFINITY, -INFINITY}, 3);
    assert_string_equal(read_and_close(json.stream).text, "[null, null, null]");
}

static void strings_are_escaped(void **state) {
    (void)state;
    assert_string_equal(json_for("a\"b\\c"), "\"a\\\"b\\\\c\"");
    assert_string_equal(json_for("\n\033\177"), "\"\\u000a\\u001b\\u007f\"");
    assert_string_equal(json_for("\xC2\x9B"), "\"\\u009b\""); // to a terminal, the same as ESC [
    assert_string_equal(json_for("é球🎱"), "\"é球🎱\"");
}

static void bytes_that_are_not_utf8_are_replaced(void **state) {
    (void)state;
    assert_string_equal(json_for("caf\xE9"), "\"caf\\ufffd\"");                            // Latin-1
    assert_string_equal(json_for("\xE7\x90"), "\"\\ufffd\\ufffd\"");                       // cut short
    assert_string_equal(json_for("\xC0\xA2"), "\"\\ufffd\\ufffd\"");                       // overlong
    assert_string_equal(json_for("\xED\xA0\x80"), "\"\\ufffd\\ufffd\\ufffd\"");            // a surrogate
    assert_string_equal(json_for("\xF4\x90\x80\x80"), "\"\\ufffd\\ufffd\\ufffd\\ufffd\""); // too high
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(containers_nest_indented_or_on_one_line),
        scratch_test(numbers_that_json_lacks_are_null),
        scratch_test(strings_are_escaped),
        scratch_test(bytes_that_are_not_utf8_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

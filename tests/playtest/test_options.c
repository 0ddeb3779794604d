/* The option parser, on a small table of its own. */
#include "playtest/options.h"
#include "support/check.h"

enum { FOR_RUN = 1, FOR_STOP = 2 };

typedef struct values {
    const char *scene, *last_file;
    bool fast, help;
    int files;
} values;

static const flag flags[] = {
    {"Play", "scene", "NAME", read_text, offsetof(values, scene), FOR_RUN, "where"},
    {NULL, "fast", NULL, NULL, offsetof(values, fast), FOR_RUN | FOR_STOP, "hurry"},
    {"Other", "help", NULL, NULL, offsetof(values, help), FOR_RUN | FOR_STOP, "this"},
};

static bool take_file(void *out, const char *word, message_text *why) {
    values *got = out;
    got->last_file = word;
    return ++got->files <= 2 || (fail)(why, "too many files");
}

static values got;
static message_text why;

static bool parse(unsigned subcommand, char **words) {
    command_syntax syntax = {flags, sizeof flags / sizeof *flags, take_file, subcommand, "stop",
                             NULL};
    int count = 0;
    while (words[count]) count++;
    got = (values){0};
    return options_read(&syntax, count, words, &got, &why);
}

#define PARSE(subcommand, ...) parse(subcommand, (char *[]){__VA_ARGS__, NULL})

TEST(a_value_follows_an_equals_sign_or_a_space) {
    assert_true(PARSE(0, "--scene=a=b", "file", "--fast"));
    assert_string_equal(got.scene, "a=b");
    assert_true(got.fast);
    assert_true(PARSE(FOR_RUN, "--fast", "--fast", "--scene", "-b"));
    assert_string_equal(got.scene, "-b");
    assert_int_equal(got.files, 0);
}

TEST(two_dashes_end_the_flags_and_help_ends_the_reading) {
    assert_true(PARSE(0, "--", "--fast"));
    assert_string_equal(got.last_file, "--fast");
    assert_false(got.fast);
    assert_true(PARSE(0, "-h", "--nonsense"));
    assert_true(got.help);
}

TEST(a_wrong_call_names_its_cause) {
    static const struct {
        char *words[4];
        const char *cause;
    } cases[] = {
        {{"--scnee=a"}, "unknown flag --scnee; did you mean --scene?"},
        {{"--sce"}, "did you mean --scene?"},
        {{"-fast"}, "did you mean --fast?"},
        {{"--scene"}, "--scene needs a value, as in --scene=NAME"},
        {{"--scene", "--fast"}, "--scene needs a value"},
        {{"--scene="}, "--scene must be a name"},
        {{"--scene=a", "--scene", "b"}, "--scene is given twice"},
        {{"--fast=1"}, "--fast takes no value"},
        {{"a", "b", "c"}, "too many files"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(parse(0, (char **)cases[i].words));
        assert_contains(why.text, cases[i].cause);
    }
    assert_false(PARSE(FOR_STOP, "--scene=a"));
    assert_contains(why.text, "--scene is not a flag of stop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_follows_an_equals_sign_or_a_space),
        cmocka_unit_test(two_dashes_end_the_flags_and_help_ends_the_reading),
        cmocka_unit_test(a_wrong_call_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

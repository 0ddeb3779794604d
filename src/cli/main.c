/* The aimkit command: picks the subcommand, and prints the help. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "cli/arguments.h"

static const subcommand *const subcommands[] = {&eval_subcommand, &check_subcommand,
                                                &tune_subcommand, &test_subcommand, NULL};

static void print_overview(FILE *out, const stock_folders *stock) {
    fputs("aimkit measures, checks and tunes the Lua scripts that aim a game's enemies.\n\n"
          "Usage:\n",
          out);
    for (const subcommand *const *s = subcommands; *s; s++)
        fprintf(out, "  aimkit %s %s\n      %s\n", (*s)->name, (*s)->arguments, (*s)->summary);
    fprintf(out,
            "  aimkit SUBCOMMAND --help\n      List its flags.\n"
            "  aimkit --version\n\n"
            "Example:\n  %s\n\n",
            eval_subcommand.example);
    list_stock(out, stock, STOCK_BEHAVIOUR);
    list_stock(out, stock, STOCK_TRACE);
    list_stock(out, stock, STOCK_SCENE);
    fputs("Exits with 0 on success, 1 for a faulty script or file, and 2 for a wrong call.\n", out);
}

static void print_help(const subcommand *s) {
    printf("Usage: aimkit %s %s\n\n%s\n%s\n", s->name, s->arguments, s->summary, s->description);
    command_syntax syntax = flags_of(s->use, s->name);
    options_list(&syntax, stdout);
    printf("\nExample:\n  %s\n", s->example);
}

static const subcommand *find_subcommand(const char *name) {
    ak_nearest nearest = ak_nearest_to(name + strspn(name, "-"));
    ak_nearest_try(&nearest, "help");
    ak_nearest_try(&nearest, "version");
    const char *nearest_flag = nearest.best;
    for (const subcommand *const *s = subcommands; *s; s++) {
        if (strcmp(name, (*s)->name) == 0) return *s;
        ak_nearest_try(&nearest, (*s)->name);
    }
    message_text hint = did_you_mean(nearest.best == nearest_flag ? "--" : "", nearest.best);
    cli_complain("unknown %s %s%s", name[0] == '-' ? "flag" : "subcommand", name,
                 nearest.best ? hint.text : "; start with eval, check, tune or test");
    return NULL;
}

static cli_exit run_subcommand(const subcommand *s, command_line *call, int count, char **words) {
    command_syntax syntax = flags_of(s->use, s->name);
    message_text why;
    if (!options_read(&syntax, count, words, call, &why)) {
        cli_complain("%s", why.text);
        return CLI_WRONG_CALL;
    }
    if (!call->help) return s->run(call);
    print_help(s);
    return CLI_OK;
}

static cli_exit dispatch(command_line *call, int count, char **words) {
    if (count == 0) {
        print_overview(stderr, &call->stock);
        return CLI_WRONG_CALL;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("aimkit " AIM_VERSION);
        return CLI_OK;
    }
    bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
                strcmp(words[0], "help") == 0;
    if (help && count == 1) {
        print_overview(stdout, &call->stock);
        return CLI_OK;
    }
    const subcommand *s = find_subcommand(words[help ? 1 : 0]);
    if (!s) return CLI_WRONG_CALL;
    if (!help) return run_subcommand(s, call, count - 1, words + 1);
    print_help(s);
    return CLI_OK;
}

static int run_command(int argc, char **argv) {
    if (argc < 1) return CLI_WRONG_CALL;
    command_line call = command_line_default();
    call.files = (const char **)cli_allocate((size_t)argc, sizeof *call.files);
    message_text ignored; /* The command works on the user's own files even with no stock. */
    stock_locate(&call.stock, STOCK_BEHAVIOUR, NULL, argv[0], &ignored);
    cli_exit result = dispatch(&call, argc - 1, argv + 1);
    free((void *)call.files);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)result;
    cli_complain("cannot write the output: %s", strerror(errno));
    return CLI_FAULT;
}

int main(int argc, char **argv) {
    return system_run(run_command, argc, argv);
}

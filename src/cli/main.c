/* The aimkit command: picks the subcommand, and prints the help. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/stock.h"
#include "cli/subcommand.h"
#include "cli/suggest.h"

static const subcommand *const subcommands[] = {&eval_subcommand, &check_subcommand,
                                                &tune_subcommand, NULL};

static void print_overview(FILE *out) {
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
    stock_list(out, STOCK_BEHAVIOUR);
    stock_list(out, STOCK_TRACE);
    fputs("Exits with 0 on success, 1 for a faulty script or file, and 2 for a wrong call.\n", out);
}

static void print_help(const subcommand *s) {
    enum { DOC_COLUMN = 25 };
    printf("Usage: aimkit %s %s\n\n%s\n%s\n", s->name, s->arguments, s->summary, s->description);
    const char *heading = NULL;
    for (const flag *f = flags; f < flags + flag_count; f++) {
        if (f->heading) heading = f->heading;
        if (!(f->subcommands & s->id)) continue;
        if (heading) printf("\n%s:\n", heading);
        heading = NULL;
        int used = printf("  --%s%s%s", f->name, f->value ? "=" : "", f->value ? f->value : "");
        printf("%*s%s\n", DOC_COLUMN - used, "", f->doc);
    }
    printf("\nExample:\n  %s\n", s->example);
}

static const subcommand *find_subcommand(const char *name) {
    suggestion nearest = {.typed = name + strspn(name, "-")};
    for (const subcommand *const *s = subcommands; *s; s++) {
        if (strcmp(name, (*s)->name) == 0) return *s;
        suggest(&nearest, "", (*s)->name);
    }
    suggest(&nearest, "--", "help");
    suggest(&nearest, "--", "version");
    cli_complain("unknown %s %s%s", name[0] == '-' ? "flag" : "subcommand", name,
                 nearest.text[0] ? nearest.text : "; start with eval, check or tune");
    return NULL;
}

static cli_exit run_subcommand(const subcommand *s, int count, char **words) {
    options call;
    cli_exit result = options_parse(&call, s->id, s->name, count, words) ? CLI_OK : CLI_WRONG_CALL;
    if (result == CLI_OK && call.help) {
        print_help(s);
    } else if (result == CLI_OK) {
        result = s->run(&call);
    }
    options_free(&call);
    return result;
}

static cli_exit dispatch(int count, char **words) {
    if (count == 0) {
        print_overview(stderr);
        return CLI_WRONG_CALL;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("aimkit " AIM_VERSION);
        return CLI_OK;
    }
    bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
                strcmp(words[0], "help") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return CLI_OK;
    }
    const subcommand *s = find_subcommand(words[help ? 1 : 0]);
    if (!s) return CLI_WRONG_CALL;
    if (!help) return run_subcommand(s, count - 1, words + 1);
    print_help(s);
    return CLI_OK;
}

int main(int argc, char **argv) {
    if (argc < 1) return CLI_WRONG_CALL;
    stock_locate(argv[0]);
    cli_exit result = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)result;
    cli_complain("cannot write the output: %s", strerror(errno));
    return CLI_FAULT;
}

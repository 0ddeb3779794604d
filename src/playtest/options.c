/* Reads a command line against a table of flags, and lists that table as help. */
#include "playtest/options.h"

#include <string.h>

#include "base/names.h"

enum { SHORTEST_ABBREVIATION = 3, DOC_COLUMN = 25 };

typedef struct parser {
    const command_syntax *syntax;
    void *out;
    char **next, **end;
    message_text *why;
    bool given[MAX_FLAGS]; /* By the flag's row. */
} parser;

const char *read_text(const char *text, void *field) {
    *(const char **)field = text;
    return *text ? NULL : "a name";
}

static bool applies(const command_syntax *syntax, const flag *f) {
    return syntax->subcommand == 0 || (f->subcommands & syntax->subcommand);
}

/* The flag that `name` is a misspelling of, or else a flag that starts with `name`, or NULL. */
static const char *meant_flag(const command_syntax *syntax, const char *name) {
    ak_nearest nearest = ak_nearest_to(name);
    const char *longer = NULL;
    size_t size = strlen(name);
    for (const flag *f = syntax->flags; f < syntax->flags + syntax->flag_count; f++) {
        if (!applies(syntax, f)) continue;
        ak_nearest_try(&nearest, f->name);
        if (!longer && size >= SHORTEST_ABBREVIATION && strncmp(name, f->name, size) == 0)
            longer = f->name;
    }
    return nearest.best ? nearest.best : longer;
}

static const flag *find_flag(const parser *p, const char *typed) {
    const command_syntax *syntax = p->syntax;
    const char *name = typed + strspn(typed, "-");
    for (const flag *f = syntax->flags; f < syntax->flags + syntax->flag_count; f++) {
        if (name != typed + 2 || strcmp(name, f->name) != 0) continue;
        if (applies(syntax, f)) return f;
        fail(p->why, "%s is not a flag of %s; see aimkit %s --help", typed, syntax->subcommand_name,
             syntax->subcommand_name);
        return NULL;
    }
    fail(p->why, "unknown flag %s%s", typed, did_you_mean("--", meant_flag(syntax, name)).text);
    return NULL;
}

/* `value` is what followed an equals sign, or NULL. */
static bool store(parser *p, const flag *f, const char *value) {
    void *field = (char *)p->out + f->offset;
    if (!f->value) {
        *(bool *)field = true;
        return !value || fail(p->why, "--%s takes no value", f->name);
    }
    if (!value && p->next < p->end && strncmp(*p->next, "--", 2) != 0) value = *p->next++;
    if (!value)
        return fail(p->why, "--%s needs a value, as in --%s=%s", f->name, f->name, f->value);
    bool *given = &p->given[f - p->syntax->flags];
    if (*given && !strchr(f->value, '='))
        return fail(p->why, "--%s is given twice, and takes only one value", f->name);
    *given = true;
    const char *wanted = f->read(value, field);
    return !wanted || fail(p->why, "--%s must be %s, not \"%s\"", f->name, wanted, value);
}

static bool take_flag(parser *p, const char *word) {
    if (strcmp(word, "-h") == 0) word = "--help";
    if (strcmp(word, "--help") == 0) p->next = p->end;
    size_t size = strcspn(word, "=");
    char typed[128];
    print_to(typed, sizeof typed, "%.*s", (int)size, word);
    const flag *f = find_flag(p, typed);
    if (f && p->syntax->note_flag) p->syntax->note_flag(p->out, f);
    return f && store(p, f, word[size] ? word + size + 1 : NULL);
}

bool options_read(const command_syntax *syntax, int count, char **words, void *out,
                  message_text *why) {
    parser p = {syntax, out, words, words + count, why, {false}};
    bool only_files = false, ok = true;
    while (ok && p.next < p.end) {
        const char *word = *p.next++;
        if (only_files || word[0] != '-') {
            ok = syntax->take_file(out, word, why);
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else {
            ok = take_flag(&p, word);
        }
    }
    return ok;
}

void options_list(const command_syntax *syntax, FILE *out) {
    const char *heading = NULL;
    for (const flag *f = syntax->flags; f < syntax->flags + syntax->flag_count; f++) {
        if (f->heading) heading = f->heading;
        if (!applies(syntax, f)) continue;
        if (heading) fprintf(out, "\n%s:\n", heading);
        heading = NULL;
        int used =
            fprintf(out, "  --%s%s%s", f->name, f->value ? "=" : "", f->value ? f->value : "");
        fprintf(out, "%*s%s\n", DOC_COLUMN - used, "", f->doc);
    }
}

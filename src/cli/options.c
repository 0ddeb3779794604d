/* Reads the command line against the table of flags. */
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "cli/suggest.h"

typedef struct parser {
    options *out;
    subcommand_id id;
    const char *subcommand;
    char **next, **end;
} parser;

static const flag *find_flag(const parser *p, const char *typed) {
    const char *name = typed + strspn(typed, "-");
    suggestion nearest = {.typed = name};
    for (const flag *f = flags; f < flags + flag_count; f++) {
        bool named = name == typed + 2 && strcmp(name, f->name) == 0;
        if (f->subcommands & p->id) {
            if (named) return f;
            suggest(&nearest, "--", f->name);
        } else if (named) {
            cli_complain("%s is not a flag of %s; see aimkit %s --help", typed, p->subcommand,
                         p->subcommand);
            return NULL;
        }
    }
    cli_complain("unknown flag %s%s", typed, nearest.text);
    return NULL;
}

/* `value` is what followed an equals sign, or NULL. */
static bool store(parser *p, const flag *f, const char *value) {
    void *field = (char *)p->out + f->offset;
    if (!f->value) {
        if (value) cli_complain("--%s takes no value", f->name);
        *(bool *)field = true;
        return !value;
    }
    if (!value && p->next < p->end && strncmp(*p->next, "--", 2) != 0) value = *p->next++;
    if (!value) {
        cli_complain("--%s needs a value, as in --%s=%s", f->name, f->name, f->value);
        return false;
    }
    const char *wanted = f->read(value, field);
    if (wanted) cli_complain("--%s must be %s, not \"%s\"", f->name, wanted, value);
    return !wanted;
}

static bool take_flag(parser *p, const char *word) {
    if (strcmp(word, "-h") == 0) word = "--help";
    size_t size = strcspn(word, "=");
    char *typed = cli_format("%.*s", (int)size, word);
    const flag *f = find_flag(p, typed);
    free(typed);
    return f && store(p, f, word[size] ? word + size + 1 : NULL);
}

bool options_parse(options *out, subcommand_id id, const char *subcommand, int count,
                   char **words) {
    *out = (options){.files = cli_allocate((size_t)count, sizeof(const char *)),
                     .interval = 0.25,
                     .seed = aim_default_world_def().seed,
                     .weapon = aim_default_weapon(),
                     .pellets = 1,
                     .hit_rate = -1};
    out->weapon.speed = out->weapon.lifetime = 0;

    parser p = {out, id, subcommand, words, words + count};
    bool only_files = false;
    while (p.next < p.end && !out->help) {
        const char *word = *p.next++;
        if (only_files || word[0] != '-') {
            out->files[out->file_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!take_flag(&p, word)) {
            return false;
        }
    }
    return true;
}

void options_free(options *call) {
    free(call->files);
    call->files = NULL;
}

const setting *options_param(const options *call, const char *name) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const setting *item = &call->settings.items[i];
        if (item->kind == SET_PARAM && strcmp(item->name, name) == 0) return item;
    }
    return NULL;
}

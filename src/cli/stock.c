/* Finds the behaviours and traces that ship with aimkit, by their bare names. */
#include "cli/stock.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"

static const struct {
    const char *folder, *extension;
} kinds[] = {[STOCK_BEHAVIOUR] = {"behaviours", ".lua"}, [STOCK_TRACE] = {"traces", ".csv"}};

/* The folder above the executable's: an install prefix, or the checkout. */
static char prefix[PATH_MAX];

static bool search_path(const char *program, char *found) {
    for (const char *folder = getenv("PATH"); folder && *folder; folder += strspn(folder, ":")) {
        size_t size = strcspn(folder, ":");
        char *path = cli_format("%.*s/%s", (int)size, folder, program);
        bool runs = access(path, X_OK) == 0 && realpath(path, found);
        free(path);
        if (runs) return true;
        folder += size;
    }
    return false;
}

void stock_locate(const char *program) {
    bool found =
        realpath("/proc/self/exe", prefix) ||
        (strchr(program, '/') ? realpath(program, prefix) != NULL : search_path(program, prefix));
    if (!found) prefix[0] = '\0';
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(prefix, '/');
        if (slash) *slash = '\0';
    }
}

static char *stock_folder(stock_kind kind) {
    char *installed = cli_format("%s/share/aimkit/%s", prefix, kinds[kind].folder);
    if (access(installed, F_OK) == 0) return installed;
    free(installed);
    return cli_format("%s/%s", prefix, kinds[kind].folder);
}

/* Takes ownership of the path, and gives it back if something other than a folder is there. */
static char *if_file(char *path) {
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISDIR(info.st_mode)) return path;
    free(path);
    return NULL;
}

char *stock_find(stock_kind kind, const char *name) {
    const char *extension = cli_ends_with(name, kinds[kind].extension) ? "" : kinds[kind].extension;
    char *path = if_file(cli_format("%s", name));
    if (!path) path = if_file(cli_format("%s%s", name, extension));
    if (path || strchr(name, '/')) return path;
    char *folder = stock_folder(kind);
    path = if_file(cli_format("%s/%s%s", folder, name, extension));
    free(folder);
    return path;
}

/* Calls `visit` with each name, in order and with no extension. */
static void each_name(stock_kind kind, void (*visit)(void *user, const char *name), void *user) {
    char *folder = stock_folder(kind);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        if (name[0] != '.' && cli_ends_with(name, kinds[kind].extension)) {
            name[strlen(name) - strlen(kinds[kind].extension)] = '\0';
            visit(user, name);
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

static void offer_name(void *nearest, const char *name) {
    suggest(nearest, "", name);
}

void stock_suggest(stock_kind kind, suggestion *nearest) {
    each_name(kind, offer_name, nearest);
}

typedef struct paragraph {
    FILE *out;
    const char *title;
    size_t column;
} paragraph;

static void print_name(void *user, const char *name) {
    enum { WIDTH = 78 };
    paragraph *p = user;
    if (p->column == 0) fprintf(p->out, "Stock %s:", p->title);
    if (p->column == 0 || p->column + strlen(name) > WIDTH) {
        fputs("\n ", p->out);
        p->column = 1;
    }
    fprintf(p->out, " %s", name);
    p->column += 1 + strlen(name);
}

void stock_list(FILE *out, stock_kind kind) {
    paragraph p = {out, kinds[kind].folder, 0};
    each_name(kind, print_name, &p);
    if (p.column > 0) fputs("\n\n", out);
}

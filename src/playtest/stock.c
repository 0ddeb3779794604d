/* Finds the behaviours, traces and scenes that ship with aimkit, by their bare names. */
#include "playtest/stock.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"

enum { NAME_SIZE = 256 }; /* No file system has longer names than this. */

static const struct {
    const char *installed, *in_checkout, *extension;
} kinds[STOCK_KINDS] = {
    [STOCK_BEHAVIOUR] = {"behaviours", "behaviours", ".lua"},
    [STOCK_TRACE] = {"traces", "traces", ".csv"},
    [STOCK_SCENE] = {"scenes", "demos/arena/scenes", ".lua"},
};

static bool take_folder(stock_folders *stock, int kind, const char *root, const char *name) {
    print_to(stock->folders[kind], sizeof stock->folders[kind], "%s/%s", root, name);
    if (path_exists(stock->folders[kind])) return true;
    stock->folders[kind][0] = '\0';
    return false;
}

/* Tries `folder`/`below` as the root of an installation or a checkout. */
static bool look_under(stock_folders *stock, stock_kind needed, const char *folder,
                       const char *below) {
    char *path = print_new("%s/%s", folder, below), *root = path ? path_resolve(path) : NULL;
    for (int kind = 0; root && kind < STOCK_KINDS; kind++)
        if (!take_folder(stock, kind, root, kinds[kind].installed))
            take_folder(stock, kind, root, kinds[kind].in_checkout);
    free(path);
    free(root);
    if (stock->folders[STOCK_BEHAVIOUR][0] && stock->folders[needed][0]) return true;
    memset(stock, 0, sizeof *stock);
    return false;
}

bool stock_locate(stock_folders *stock, stock_kind needed, const char *override, const char *argv0,
                  message_text *why) {
    memset(stock, 0, sizeof *stock);
    if (override && *override)
        return look_under(stock, needed, override, ".") ||
               fail(why, "AIMKIT_DATA is %s, which does not hold behaviours/ and %s/", override,
                    kinds[needed].installed);
    char *program = path_of_program(argv0);
    if (program) program[path_name(program) - program] = '\0';
    const char *folder = program ? program : ".";
    bool found = look_under(stock, needed, folder, ".") ||
                 look_under(stock, needed, folder, "../share/aimkit") ||
                 look_under(stock, needed, folder, "..") || look_under(stock, needed, ".", ".") ||
                 fail(why,
                      "found no behaviours/ and %s/ near %s; set AIMKIT_DATA to the folder that "
                      "holds them, or to a checkout",
                      kinds[needed].installed, folder);
    free(program);
    return found;
}

/* Returns the path if it leads to a file or a device. Otherwise frees it and returns NULL. */
static char *if_file(char *path) {
    path_kind kind = path ? path_kind_of(path) : PATH_MISSING;
    if (kind == PATH_FILE || kind == PATH_DEVICE) return path;
    free(path);
    return NULL;
}

static const char *missing_extension(stock_kind kind, const char *name) {
    return path_ends(name, kinds[kind].extension) ? "" : kinds[kind].extension;
}

char *stock_path(const stock_folders *stock, stock_kind kind, const char *name) {
    if (!stock->folders[kind][0] || path_name(name) != name) return NULL;
    return if_file(print_new("%s/%s%s", stock->folders[kind], name, missing_extension(kind, name)));
}

char *stock_find(const stock_folders *stock, stock_kind kind, const char *name) {
    char *path = if_file(print_new("%s", name));
    if (!path) path = if_file(print_new("%s%s", name, missing_extension(kind, name)));
    return path ? path : stock_path(stock, kind, name);
}

typedef struct listing {
    name_visitor *visit;
    void *user;
} listing;

static void visit_bare_name(void *user, const char *file) {
    const listing *list = user;
    char name[NAME_SIZE];
    print_to(name, sizeof name, "%.*s", (int)(strrchr(file, '.') - file), file);
    list->visit(list->user, name);
}

void stock_each(const stock_folders *stock, stock_kind kind, name_visitor *visit, void *user) {
    folder_each(stock->folders[kind], kinds[kind].extension, visit_bare_name,
                &(listing){visit, user});
}

typedef struct name_search {
    ak_nearest nearest;
    char best[NAME_SIZE];
} name_search;

static void try_name(void *user, const char *name) {
    name_search *search = user;
    ak_nearest_try(&search->nearest, name);
    if (search->nearest.best != name) return;
    print_to(search->best, sizeof search->best, "%s", name);
    search->nearest.best = search->best;
}

message_text stock_hint(const stock_folders *stock, stock_kind first, stock_kind last,
                        const char *typed) {
    name_search search = {ak_nearest_to(typed), ""};
    for (stock_kind kind = first; kind <= last; kind++) stock_each(stock, kind, try_name, &search);
    return did_you_mean("", search.nearest.best);
}

/* Paths and folders. */
#include "playtest/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "playtest/message.h"

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) name--;
    return name;
}

bool path_ends(const char *path, const char *ending) {
    size_t whole = strlen(path), part = strlen(ending);
    return whole >= part && strcasecmp(path + whole - part, ending) == 0;
}

path_kind path_kind_of(const char *path) {
    return path_look_up(path).kind;
}

bool path_exists(const char *path) {
    return path_kind_of(path) != PATH_MISSING;
}

bool path_same_file(const char *a, const char *b) {
    path_facts first = path_look_up(a), second = path_look_up(b);
    return first.kind != PATH_MISSING && first.kind == second.kind &&
           first.volume == second.volume && first.number == second.number;
}

typedef struct name_list {
    char **names;
    size_t count;
} name_list;

static void add_copy(name_list *list, const char *name) {
    char **names = realloc(list->names, (list->count + 1) * sizeof *names);
    if (!names) return;
    list->names = names;
    names[list->count] = print_new("%s", name);
    if (names[list->count]) list->count++;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void folder_each(const char *folder, const char *ending, name_visitor *visit, void *user) {
    DIR *entries = opendir(folder);
    if (!entries) return;
    name_list list = {0};
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (name[0] != '.' && path_ends(name, ending)) add_copy(&list, name);
    }
    (void)closedir(entries);
    if (list.count > 0) qsort(list.names, list.count, sizeof *list.names, compare_names);
    for (size_t i = 0; i < list.count; i++) {
        visit(user, list.names[i]);
        free(list.names[i]);
    }
    free(list.names);
}

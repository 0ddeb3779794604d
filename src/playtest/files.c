/* Paths, folders and whole files. */
#include "playtest/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- Paths ---- */

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) name--;
    return name;
}

file_path path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return formatted("%.*s", dot && dot > name ? (int)(dot - name) : SHORT_TEXT_SIZE, name);
}

file_path path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return length == 0 ? formatted(".") : formatted("%.*s", length > 1 ? length - 1 : 1, path);
}

file_path path_beside(const char *file, const char *name) {
    return path_is_absolute(name) ? formatted("%s", name)
                                  : formatted("%s/%s", path_folder(file).text, name);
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

bool path_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || (strcmp(path_name(a), path_name(b)) == 0 && path_same_file(a, b));
}

/* ---- Folders, and lists of paths ---- */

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

int path_list_find(const path_list *list, const char *path) {
    for (int i = 0; i < list->count; i++)
        if (path_same(list->at[i].text, path)) return i;
    return -1;
}

void path_list_add(path_list *list, const char *path) {
    if (list->count < MAX_LISTED && path_list_find(list, path) < 0)
        list->at[list->count++] = formatted("%s", path);
}

typedef struct folder_listing {
    path_list *list;
    const char *folder;
} folder_listing;

static void add_name(void *user, const char *name) {
    const folder_listing *listing = user;
    path_list_add(listing->list, formatted("%s/%s", listing->folder, name).text);
}

void path_list_add_scripts(path_list *list, const char *folder) {
    folder_each(folder, ".lua", add_name, &(folder_listing){list, folder});
}

/* ---- Reading a file ---- */

file_bytes file_read(const char *path) {
    file_bytes bytes = {0};
    path_facts about = path_look_up(path);
    if (about.kind == PATH_MISSING) return bytes;
    if (about.kind != PATH_FILE || about.size > FILE_LIMIT) {
        errno = about.kind == PATH_FOLDER ? EISDIR : about.kind == PATH_FILE ? EFBIG : EINVAL;
        return bytes;
    }
    FILE *file = file_open(path);
    if (!file) return bytes;
    bytes.data = calloc((size_t)about.size + 1, 1);
    if (bytes.data) bytes.size = fread(bytes.data, 1, (size_t)about.size, file);
    fclose(file);
    return bytes;
}

bool bytes_equal(file_bytes a, file_bytes b) {
    if (!a.data || !b.data) return a.data == b.data;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

void bytes_free(file_bytes *bytes) {
    free(bytes->data);
    *bytes = (file_bytes){0};
}

size_t bytes_bom(file_bytes bytes) {
    return bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* ---- Writing a file ---- */

typedef struct write_job {
    const char *path;
    file_writer *writer;
    const void *user;
    const file_bytes *expected; /* What the file must still hold, or NULL. */
    const file_bytes *content;  /* What the writer will write, if `expected` is given. */
    message_text *why;
} write_job;

static bool cannot_write(const write_job *job) {
    return fail(job->why, "cannot write %s: %s", job->path, strerror(errno ? errno : EIO));
}

/* Fills the file and closes it. Ask for `sync` only on a regular file: a pipe would refuse. */
static bool fill(const write_job *job, FILE *file, bool sync) {
    if (!file) return cannot_write(job);
    errno = 0;
    job->writer(file, job->user);
    bool ok = fflush(file) == 0 && !ferror(file) && (!sync || file_sync(file));
    return (fclose(file) == 0 && ok) || cannot_write(job);
}

static bool is_as_expected(const write_job *job) {
    if (!job->expected) return true;
    file_bytes now = file_read(job->path);
    bool same = bytes_equal(now, *job->expected);
    bytes_free(&now);
    return same || fail(job->why, "%s has a newer save than the version that is running",
                        path_name(job->path));
}

static bool write_at(FILE *file, size_t offset, const char *bytes, size_t size) {
    return fseek(file, (long)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size &&
           fflush(file) == 0 && file_sync(file);
}

/* Whatever goes beyond the old end is written first. So a full disk shows before any old byte has
 * changed, and the file is then cut back to what it was. */
static bool overwrite(const write_job *job) {
    const char *bytes = job->content->data;
    size_t size = job->content->size, old = job->expected->size, shared = size < old ? size : old;
    FILE *file = fopen(job->path, "r+b");
    if (!file) return cannot_write(job);
    (void)setvbuf(file, NULL, _IONBF, 0);
    bool ok = (write_at(file, shared, bytes + shared, size - shared) &&
               write_at(file, 0, bytes, shared) && file_cut(file, size)) ||
              cannot_write(job);
    if (!ok) file_cut(file, old);
    (void)fclose(file);
    return ok;
}

static bool write_in_place(const write_job *job) {
    if (!job->expected) return fill(job, fopen(job->path, "wb"), false);
    return is_as_expected(job) && overwrite(job);
}

/* Renames a finished draft into place, so that a full disk leaves the old file whole. The old
 * content is checked after the slow steps, which leaves an editor the least time to save the file
 * between that check and the rename. */
static bool swap_in(const write_job *job, FILE *file, const char *draft) {
    bool ok = fill(job, file, true) && is_as_expected(job) &&
              (draft_put_in_place(draft, job->path) || cannot_write(job));
    if (file && !ok) (void)remove(draft);
    return ok;
}

static bool write_file(const write_job *job) {
    path_kind kind = path_kind_of(job->path);
    if (path_is_link(job->path) || kind == PATH_FOLDER || kind == PATH_DEVICE)
        return write_in_place(job);
    /* A rename would get past a read-only file, which is how Perforce says "not checked out". */
    if (path_is_read_only(job->path))
        return fail(job->why, "cannot write %s: it is read-only", job->path);
    char *draft =
        print_new("%.*s.aimkit-XXXXXX", (int)(path_name(job->path) - job->path), job->path);
    FILE *file = draft ? draft_create(draft, job->path) : NULL;
    bool draft_refused = !file && kind == PATH_FILE && (errno == EPERM || errno == EACCES);
    bool ok = draft_refused ? write_in_place(job) : swap_in(job, file, draft);
    free(draft);
    return ok;
}

bool file_write(const char *path, file_writer *writer, const void *user, message_text *why) {
    return write_file(&(write_job){path, writer, user, .why = why});
}

static void write_bytes(FILE *out, const void *user) {
    const file_bytes *content = user;
    (void)fwrite(content->data, 1, content->size, out);
}

bool file_replace(const char *path, file_bytes expected, file_bytes content, message_text *why) {
    char *real = path_resolve(path);
    write_job job = {real ? real : path, write_bytes, &content, &expected, &content, why};
    bool ok = real ? write_file(&job) : cannot_write(&job);
    free(real);
    return ok;
}

/* ---- Writing to a path that the user typed ---- */

bool output_may_replace(const char *path, const output_kind *kind, message_text *why) {
    enum { START_SIZE = 512 };
    path_facts about = path_look_up(path);
    if (about.kind != PATH_FILE || about.size == 0) return true;
    char start[START_SIZE + 1] = "";
    FILE *file = file_open(path);
    size_t size = file ? fread(start, 1, START_SIZE, file) : 0;
    if (file) (void)fclose(file);
    return (size > 0 && kind->is_own((file_bytes){start, size})) ||
           fail(why, "will not overwrite %s, which is not %s", path, kind->name);
}

bool output_write(const char *path, const output_kind *kind, file_writer *writer, const void *user,
                  message_text *why) {
    return output_may_replace(path, kind, why) && file_write(path, writer, user, why);
}

/* Reads and writes whole files. */
#include "playtest/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/paths.h"

Bytes file_read(const char *path) {
    Bytes bytes = {0};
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

bool bytes_equal(Bytes a, Bytes b) {
    if (!a.data || !b.data) return a.data == b.data;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}

typedef struct write_job {
    const char *path;
    file_writer *writer;
    const void *user;
    const Bytes *expected; /* What the file must still hold, or NULL. */
    Message *why;
} write_job;

static bool cannot_write(const write_job *job) {
    return fail(job->why, "cannot write %s: %s", job->path, strerror(errno ? errno : EIO));
}

/* Fills the file and closes it. Only a regular file can be synced. */
static bool fill(const write_job *job, FILE *file, bool sync) {
    if (!file) return cannot_write(job);
    errno = 0;
    job->writer(file, job->user);
    bool ok = fflush(file) == 0 && !ferror(file) && (!sync || draft_sync(file));
    return (fclose(file) == 0 && ok) || cannot_write(job);
}

static bool is_as_expected(const write_job *job) {
    if (!job->expected) return true;
    Bytes now = file_read(job->path);
    bool same = bytes_equal(now, *job->expected);
    bytes_free(&now);
    return same || fail(job->why, "%s has a newer save than the version that is running",
                        path_name(job->path));
}

/* Renames a finished draft into place, so that a full disk leaves the old file whole. */
static bool swap_in(const write_job *job) {
    char *draft =
        print_new("%.*s.aimkit-XXXXXX", (int)(path_name(job->path) - job->path), job->path);
    FILE *file = draft ? draft_create(draft, job->path) : NULL;
    /* The comparison comes after the slow steps, to leave an editor the least time to slip in. */
    bool ok = fill(job, file, true) && is_as_expected(job) &&
              (draft_put_in_place(draft, job->path) || cannot_write(job));
    if (file && !ok) (void)remove(draft);
    free(draft);
    return ok;
}

static bool write_file(const write_job *job) {
    path_kind kind = path_kind_of(job->path);
    if (path_is_link(job->path) || kind == PATH_FOLDER || kind == PATH_DEVICE)
        return is_as_expected(job) && fill(job, fopen(job->path, "wb"), false);
    /* A rename would get past a read-only file, which is how Perforce says "not checked out". */
    if (path_is_read_only(job->path))
        return fail(job->why, "cannot write %s: it is read-only", job->path);
    return swap_in(job);
}

bool file_write(const char *path, file_writer *writer, const void *user, Message *why) {
    return write_file(&(write_job){path, writer, user, NULL, why});
}

static void write_bytes(FILE *out, const void *user) {
    const Bytes *content = user;
    (void)fwrite(content->data, 1, content->size, out);
}

bool file_replace(const char *path, Bytes expected, Bytes content, Message *why) {
    char *real = path_resolve(path);
    write_job job = {real ? real : path, write_bytes, &content, &expected, why};
    bool ok = real ? write_file(&job) : cannot_write(&job);
    free(real);
    return ok;
}

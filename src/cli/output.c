/* Writes the files that a call asks for, without ever losing one of the user's. */
#include "cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool same_inode(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static char *folder_of(const char *path) {
    return cli_format("%.*s.", (int)(cli_file_name(path) - path), path);
}

bool output_same_file(const char *a, const char *b) {
    if (!a || !b) return false;
    char *a_folder = folder_of(a), *b_folder = folder_of(b);
    bool same_place =
        same_inode(a_folder, b_folder) && strcmp(cli_file_name(a), cli_file_name(b)) == 0;
    free(a_folder);
    free(b_folder);
    return same_place || same_inode(a, b);
}

static bool is_among(const char *path, const input_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (same_inode(path, list->items[i].path)) return true;
    return false;
}

/* A file of shots would read as a trace too, but that one is ours to replace. */
static bool holds_a_trace(const char *path) {
    char start[sizeof "t,x,y,vx,vy,z,vz,trace,"] = "";
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    if (size == sizeof start - 1 && memcmp(start, REPORT_SHOTS_COLUMNS, size) == 0) return false;
    trace recording;
    trace_error error;
    bool is_trace = trace_read(path, &recording, &error);
    trace_free(&recording);
    return is_trace;
}

/* In `--shots a.csv b.csv` the flag takes a trace as its value, so inputs are not all to fear. */
bool output_is_safe(const char *name, const char *path, const inputs *in) {
    struct stat info;
    if (!path || stat(path, &info) != 0 || !S_ISREG(info.st_mode)) return true;
    const char *what = NULL;
    if (is_among(path, &in->behaviours) || is_among(path, &in->traces)) {
        what = "one of the inputs";
    } else if (cli_ends_with(path, ".lua")) {
        what = "a script";
    } else if (holds_a_trace(path)) {
        what = "a trace";
    }
    if (what) cli_complain("--%s would overwrite %s, which is %s", name, path, what);
    return !what;
}

/* These return 0, or the errno of the failure. */
static int write_and_close(FILE *file, report_writer *writer, const report *results) {
    if (!file) return errno;
    errno = 0;
    writer(file, results);
    bool failed = ferror(file) != 0;
    if (fclose(file) == 0 && !failed) return 0;
    return errno ? errno : EIO;
}

/* Renames a finished file into place, so that a full disk leaves the old one whole. */
static int replace(const char *path, mode_t mode, report_writer *writer, const report *results) {
    char *draft = cli_format("%.*s.aimkit-XXXXXX", (int)(cli_file_name(path) - path), path);
    int descriptor = mkstemp(draft), fault = errno;
    if (descriptor >= 0) {
        (void)fchmod(descriptor, mode); /* Some file systems have no modes. */
        fault = write_and_close(fdopen(descriptor, "wb"), writer, results);
        if (!fault && rename(draft, path) != 0) fault = errno;
        if (fault) (void)remove(draft);
    }
    free(draft);
    return fault;
}

static int write_file(const char *path, report_writer *writer, const report *results) {
    struct stat info;
    if (lstat(path, &info) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace(path, 0666 & ~mask, writer, results);
    }
    /* A pipe, a device or a link is written through, since renaming would remove it. */
    if (!S_ISREG(info.st_mode)) return write_and_close(fopen(path, "wb"), writer, results);
    if (access(path, W_OK) != 0) return errno;
    return replace(path, info.st_mode & 0777, writer, results);
}

bool output_write(const char *path, report_writer *writer, const report *results) {
    int fault = path ? write_file(path, writer, results) : 0;
    if (fault) cli_complain("cannot write %s: %s", path, strerror(fault));
    return !fault;
}

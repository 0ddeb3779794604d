/* Writes the files that a call asks for, without ever losing one of the user's. */
#include "cli/report/output.h"

#include <stdlib.h>
#include <string.h>

#include "cli/report/shots.h"
#include "playtest/files.h"

static char *folder_of(const char *path) {
    return cli_need(print_new("%.*s.", (int)(path_name(path) - path), path));
}

bool output_same_file(const char *a, const char *b) {
    if (!a || !b) return false;
    char *a_folder = folder_of(a), *b_folder = folder_of(b);
    bool same_place = path_same_file(a_folder, b_folder) && strcmp(path_name(a), path_name(b)) == 0;
    free(a_folder);
    free(b_folder);
    return same_place || path_same_file(a, b);
}

static bool is_among(const char *path, const input_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (path_same_file(path, list->items[i].path)) return true;
    return false;
}

/* A file of shots would read as a trace too, but that one is ours to replace. */
static bool holds_a_trace(const char *path) {
    char start[sizeof "t,x,y,vx,vy,z,vz,trace,"] = "";
    FILE *file = file_open(path);
    if (!file) return false;
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    if (size == sizeof start - 1 && memcmp(start, REPORT_SHOTS_COLUMNS, size) == 0) return false;
    trace movement;
    trace_error error;
    bool is_trace = trace_read(path, &movement, &error);
    trace_free(&movement);
    return is_trace;
}

/* In `--shots a.csv b.csv` the flag takes a trace as its value, so inputs are not all to fear. */
bool output_is_safe(const char *name, const char *path, const inputs *in) {
    if (!path || path_kind_of(path) != PATH_FILE) return true;
    const char *what = NULL;
    if (is_among(path, &in->behaviours) || is_among(path, &in->traces)) {
        what = "one of the inputs";
    } else if (path_ends(path, ".lua")) {
        what = "a script";
    } else if (is_recording(path)) {
        what = "a recording";
    } else if (holds_a_trace(path)) {
        what = "a trace";
    }
    if (what) cli_complain("--%s would overwrite %s, which is %s", name, path, what);
    return !what;
}

typedef struct report_job {
    report_writer *writer;
    const report *results;
} report_job;

static void write_report(FILE *out, const void *user) {
    const report_job *job = user;
    job->writer(out, job->results);
}

bool output_write(const char *path, report_writer *writer, const report *results) {
    Message why;
    if (!path || file_write(path, write_report, &(report_job){writer, results}, &why)) return true;
    cli_complain("%s", why.text);
    return false;
}

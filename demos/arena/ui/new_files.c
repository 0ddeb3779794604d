/* Saves work under a name that no file has yet. */
#include "ui/new_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

file_path first_free_path(const numbered_name *name) {
    for (long number = name->first;; number++) {
        file_path path =
            formatted("%s/%s-%ld%s", name->folder.text, name->stem.text, number, name->ending);
        bool was_cut = strlen(path.text) + 1 == sizeof path.text;
        if (was_cut) return (file_path){""};
        if (!path_exists(path.text) && !path_is_link(path.text)) return path;
    }
}

bool write_new_file(const numbered_name *name, const char *text, file_path *path,
                    message_text *why) {
    enum { MOST_TRIES = 100 };
    FILE *file = NULL;
    for (int tries = 0; !file && tries < MOST_TRIES; tries++) {
        *path = first_free_path(name);
        file = file_create(path->text);
        if (!file && errno != EEXIST) break;
    }
    if (!file) return fail(why, "cannot write %s: %s", path->text, strerror(errno));
    bool written = fputs(text, file) >= 0 && fflush(file) == 0 && file_sync(file);
    if (fclose(file) == 0 && written) return true;
    fail(why, "cannot write %s: %s", path->text, strerror(errno));
    (void)remove(path->text);
    return false;
}

const char *spare_folder(int index) {
    const char *const folders[] = {
        ".", getenv("HOME"), getenv("USERPROFILE"), getenv("TMPDIR"), getenv("TEMP"), "/tmp"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (folders[i] && *folders[i] && index-- == 0) return folders[i];
    return NULL;
}

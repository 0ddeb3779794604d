/* Keeps the working folder and the user's name out of a recording, by respelling the paths of
 * scripts wherever they occur. record/record.h says how a recorded path is read. */
#include <stdio.h>
#include <string.h>

#include "math/random.h"
#include "record/saved_paths.h"
#include "world/world.h"

/* ---- Folders -------------------------------------------------------------------------------- */

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* The length of the path up to and including its last separator. */
static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1])) length--;
    return length;
}

static bool is_word(const char *name, size_t size, const char *word) {
    return strlen(word) == size && memcmp(name, word, size) == 0;
}

/* Whether the folder whose name starts at path[at] is named after a user. */
static bool names_a_user(const char *path, size_t at) {
    size_t end = at > 0 ? at - 1 : 0, parent = end;
    while (parent > 0 && !is_separator(path[parent - 1])) parent--;
    return is_word(path + parent, end - parent, "home") ||
           is_word(path + parent, end - parent, "Users") ||
           ak_is_users_name(path + at, strcspn(path + at, "/\\"));
}

/* The length of the folders with which both paths begin. Each folder ends in a slash. */
static size_t shared_length(const char *a, const char *b) {
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        if (a[i] == '/') shared = i + 1;
    }
    return shared == strlen("//") && a[1] == '/' ? 0 : shared; /* Two servers share no root. */
}

static void append_to_path(ak_path *path, const char *text, size_t size) {
    size_t used = strlen(path->text);
    snprintf(path->text + used, sizeof path->text - used, "%.*s", (int)size, text);
}

/* Spells the way to a whole folder from the file at `from`, or from the root if `from` is "". A
 * name on the way is shown if it is the game's own: if it lies inside the working folder or the
 * recording's folder, or is the last. It never is if it names a user or leads to the working
 * folder. */
static void spell_way(ak_path *way, const char *from, const char *folder) {
    ak_path working;
    ak_whole_folder(&working, "", 0);
    size_t at = shared_length(folder, from), in_working = shared_length(folder, working.text);
    way->text[0] = '\0';
    for (const char *c = from + at; at > 0 && *c; c++) {
        if (*c == '/') append_to_path(way, "../", strlen("../"));
    }
    bool is_inside = at > 0 && !way->text[0];
    if (is_inside) append_to_path(way, "./", strlen("./"));
    is_inside |= in_working > 1 && !working.text[in_working];
    for (size_t size = 0; folder[at]; at += size + 1) {
        const char *name = folder + at;
        size = strcspn(name, "/");
        bool is_root = size == 0 || name[size - 1] == ':' || strspn(name, ".") == size;
        bool is_shown = is_root || (at >= in_working && !names_a_user(folder, at) &&
                                    (is_inside || !name[size + 1]));
        char mask[AK_MASK_SIZE + 1];
        ak_mask_name(mask, name, size);
        append_to_path(way, is_shown ? name : mask, is_shown ? size : AK_MASK_SIZE);
        append_to_path(way, "/", 1);
    }
}

void ak_spell_working_folder(const ak_recorder *recorder, ak_path *way) {
    ak_path working;
    ak_whole_folder(&working, "", 0);
    spell_way(way, recorder->path, working.text);
}

/* ---- Scripts -------------------------------------------------------------------------------- */

typedef struct spelt_folder {
    uint64_t hash; /* Of the folder as the game gave it. */
    char *way;
} spelt_folder;

/* A folder such as "scripts/" tells nothing about the machine, and is recorded as it is. */
static bool is_plain_folder(const char *path, size_t length) {
    if (length == 0) return true;
    if (is_separator(path[strspn(path, ".")]) || path[1] == ':') return false;
    for (size_t at = 0; at < length; at += strcspn(path + at, "/\\") + 1) {
        if (names_a_user(path, at)) return false;
    }
    return true;
}

/* A folder keeps its first spelling, even if it is later deleted. NULL if memory runs out. */
static const char *way_to_folder(ak_recorder *recorder, const char *path, size_t length) {
    enum {
        LONGEST_WAY = 700
    }; /* Leaves room for a file's name in a path that a replay can load. */
    const aim_allocator *allocator = ak_allocator(recorder->world);
    uint64_t hash = ak_hash(0, path, length);
    const spelt_folder *known = recorder->folders.items;
    for (uint32_t i = 0; i < recorder->folders.count; i++) {
        if (known[i].hash == hash) return known[i].way;
    }
    ak_path folder, way;
    ak_whole_folder(&folder, path, length);
    spell_way(&way, recorder->path, folder.text);
    if (!way.text[0] || strlen(way.text) > LONGEST_WAY) {
        ak_mask_name(way.text, path, length);
        append_to_path(&way, "/", 1);
    }
    char *copy = ak_copy_text(allocator, way.text, strlen(way.text));
    spelt_folder *added = copy ? ak_array_push(&recorder->folders, allocator, sizeof *added) : NULL;
    if (!added) {
        ak_free_text(allocator, copy);
        return NULL;
    }
    *added = (spelt_folder){hash, copy};
    return copy;
}

/* Only the script's own folder is respelt. A replay's `require` adds a module's name to that
 * folder, and must arrive at the path that was recorded for the module. */
bool ak_spell_path(ak_recorder *recorder, ak_path *spelt, const char *script, const char *path) {
    size_t length = folder_length(script);
    bool is_plain = is_plain_folder(script, length);
    const char *way = is_plain ? "" : way_to_folder(recorder, script, length);
    if (way)
        snprintf(spelt->text, sizeof spelt->text, "%s%s", way, is_plain ? path : path + length);
    return way != NULL;
}

void ak_forget_spellings(ak_recorder *recorder) {
    const aim_allocator *allocator = ak_allocator(recorder->world);
    const spelt_folder *known = recorder->folders.items;
    for (uint32_t i = 0; i < recorder->folders.count; i++) ak_free_text(allocator, known[i].way);
    ak_array_free(&recorder->folders, allocator, sizeof *known);
}

/* ---- Messages ------------------------------------------------------------------------------- */

/* If the text starts with an absolute path, or with one that Lua has shortened to "..." and its
 * end, this is the length of that path's folders. Otherwise it is 0. A path may hold spaces, so it
 * is taken to run up to the next punctuation. */
static size_t leading_folders(const char *text) {
    bool has_drive = ak_is_letter(text[0]) && text[1] == ':' && is_separator(text[2]);
    bool is_rooted = is_separator(text[0]) && text[1] != ' ';
    if (!has_drive && !is_rooted && strncmp(text, "...", strlen("...")) != 0) return 0;
    size_t length = has_drive ? 2 + strcspn(text + 2, ":;\n") : strcspn(text, ":;\n");
    while (length > 0 && !is_separator(text[length - 1])) length--;
    return length > 1 ? length : 0;
}

bool ak_spell_message(ak_recorder *recorder, const aim_message *message, ak_path *file,
                      ak_path *text) {
    const ak_script *script = ak_find_script(recorder->world, message->behaviour);
    const char *path = ak_name_or_empty(message->file);
    const char *owner = script ? ak_script_name(script) : path;
    if (path[0] && strncmp(path, owner, folder_length(owner)) != 0) owner = path;
    size_t length = folder_length(owner), used = 0;
    const char *way = is_plain_folder(owner, length) ? "" : way_to_folder(recorder, owner, length);
    if (!way || !ak_spell_path(recorder, file, path[0] ? owner : "", path)) return false;
    text->text[0] = '\0';
    for (const char *at = message->text; *at && used + 1 < sizeof text->text;) {
        bool starts_word = at == message->text || strchr(" \n\t('\"=@", at[-1]);
        size_t folders = starts_word ? leading_folders(at) : 0;
        if (starts_word && way[0] && strncmp(at, owner, length) == 0) {
            append_to_path(text, way, strlen(way));
            used = strlen(text->text);
            at += length;
        } else if (folders > 0) {
            at += folders;
        } else {
            text->text[used++] = *at++;
            text->text[used] = '\0';
        }
    }
    return true;
}

/* ---- Saved games ---------------------------------------------------------------------------- */

typedef struct save_spelling {
    ak_recorder *recorder;
    const ak_saved_game *save;
    ak_path spelt;
} save_spelling;

static bool spell_saved_path(void *user, uint64_t id, const char **path, size_t *size) {
    save_spelling *job = user;
    aim_behaviour loaded = {job->save->loaded_id ? job->save->loaded_id(job->save->user, id) : id};
    const char *script = ak_script_name(ak_find_script(job->recorder->world, loaded));
    if (!ak_spell_path(job->recorder, &job->spelt, script, script)) return false;
    *path = job->spelt.text;
    *size = strlen(*path);
    return true;
}

void *ak_spell_save(ak_recorder *recorder, const ak_saved_game *save, size_t *size) {
    save_spelling job = {.recorder = recorder, .save = save};
    ak_renaming renaming = {save->bytes, save->size, save->selves_at, spell_saved_path, &job};
    return ak_rename_saved_scripts(&renaming, ak_allocator(recorder->world), size);
}

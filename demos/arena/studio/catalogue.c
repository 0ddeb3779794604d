/* Sorts a designer's Lua files by the words in them, without running any. */
#include "catalogue.h"

#include "tokens.h"

typedef enum FileKind { FILE_UNKNOWN, FILE_SCENE, FILE_BEHAVIOUR, FILE_TESTS } FileKind;

/* Whether it has `name(` or `name = function`, for a function that the library calls. */
static bool has_entry_point(Bytes source) {
    static const char *const names[] = {"aim", "attack", "choose"};
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_next(token))
        for (int i = 0; i < COUNT(names); i++)
            if (token_is(token, names[i]) && (token_is(token_next(token), "(") ||
                                              token_is(token_next(token_next(token)), "function")))
                return true;
    return false;
}

static bool has_scene_key(Bytes source) {
    static const char *const keys[] = {"about",   "player", "partner", "creeps", "allies",
                                       "turrets", "walls",  "waves",   "at",     "behaviour"};
    for (int i = 0; i < COUNT(keys); i++)
        if (source_has_key(source, keys[i])) return true;
    return false;
}

bool looks_like_scene(Bytes source) {
    return has_scene_key(source) && !has_entry_point(source);
}

static FileKind kind_of_source(Bytes source) {
    if (!source.data) return FILE_UNKNOWN;
    if (has_entry_point(source)) return FILE_BEHAVIOUR;
    if (source_has_name(source, "play")) return FILE_TESTS;
    return has_scene_key(source) ? FILE_SCENE : FILE_UNKNOWN;
}

/* The folders are listed twice a second, so a file is read again only when its size changes. */
static FileKind kind_of_file(Studio *studio, const char *path) {
    uint64_t key = table_key(table_key_of_text(path), path_look_up(path).size);
    uint32_t known = table_get(&studio->file_kinds, key);
    if (known != NOWHERE) return (FileKind)known;
    Bytes source = file_read(path);
    FileKind kind = kind_of_source(source);
    if (source.data) table_put(&studio->file_kinds, key, kind);
    bytes_free(&source);
    return kind;
}

typedef struct Folder {
    Studio *studio;
    const char *path;
    FileKind unknown_is; /* Beside a script, a new or half-written file is most likely another. */
} Folder;

static void add_file(void *user, const char *name) {
    const Folder *folder = user;
    Path path = path_of("%s/%s", folder->path, name);
    FileKind kind = kind_of_file(folder->studio, path.text);
    if (kind == FILE_UNKNOWN) kind = folder->unknown_is;
    if (kind == FILE_BEHAVIOUR) list_add(&folder->studio->scripts, path.text);
    if (kind == FILE_SCENE) list_add(&folder->studio->scenes, path.text);
}

static void add_folder(Folder folder) {
    folder_each(folder.path, ".lua", add_file, &folder);
}

void studio_list_files(Studio *studio) {
    studio->listed_at = studio->clock;
    studio->scripts.count = studio->scenes.count = 0;
    if (studio->given.count > 0) list_add(&studio->scenes, "");
    list_add_scripts(&studio->scenes, studio->stock.folders[STOCK_SCENE]);
    for (int i = 0; i < studio->folders.count; i++)
        add_folder((Folder){studio, studio->folders.at[i].text, FILE_BEHAVIOUR});
    add_folder((Folder){studio, ".", FILE_UNKNOWN});
    for (int i = 0; i < studio->own_scenes.count; i++)
        list_add(&studio->scenes, studio->own_scenes.at[i].text);
}

/* Knows the layouts of a checkout and of an installation. */
#include "data.h"

#include <stdlib.h>
#include <string.h>

#include "field.h"

static bool look_under(Data *data, const char *root) {
    static const char *const scene_folders[] = {"scenes", "demos/arena/scenes"};
    char *real = realpath(root, NULL);
    bool found = false;
    for (int i = 0; real && !found && i < COUNT(scene_folders); i++) {
        data->behaviours = path_of("%s/behaviours", real);
        data->scenes = path_of("%s/%s", real, scene_folders[i]);
        found = path_exists(data->behaviours.text) && path_exists(data->scenes.text);
    }
    free(real);
    return found;
}

bool data_find(Data *data, const char *override, const char *program_folder, Message *why) {
    if (override && *override)
        return look_under(data, override) ||
               fail(why, "AIMKIT_DATA is %s, which does not hold behaviours/ and scenes/",
                    override);
    return look_under(data, path_of("%s/..", program_folder).text) ||
           look_under(data, path_of("%s/../share/aimkit", program_folder).text) ||
           look_under(data, ".") ||
           fail(why,
                "found no behaviours/ and scenes/ near %s; set AIMKIT_DATA to the folder that "
                "holds them, or to a checkout",
                program_folder);
}

static Path stock_or_path(const Path *folder, const char *name) {
    bool bare = !strpbrk(name, "/.");
    return bare ? path_of("%s/%s.lua", folder->text, name) : path_of("%s", name);
}

Path data_behaviour(const Data *data, const char *name) {
    return stock_or_path(&data->behaviours, name);
}

Path data_scene(const Data *data, const char *name) {
    return stock_or_path(&data->scenes, name);
}

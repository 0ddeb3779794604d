/* A behaviour plays the turrets that --in-place-of names. Without that flag it plays those that
 * already run it, or else those that run a script of its name, or else a scene's only script. */
#include "cli/casting.h"

#include <stdlib.h>
#include <string.h>

#include "cli/escape.h"

/* The first turret's script that is named so, or NULL. */
static const char *find_script(const scene_def *scene, const char *typed) {
    for (int i = 0; i < scene->turret_count; i++)
        if (script_is_named(scene->turrets[i].script.text, typed))
            return scene->turrets[i].script.text;
    return NULL;
}

static bool has_one_script(const scene_def *scene) {
    for (int i = 1; i < scene->turret_count; i++)
        if (!path_same(scene->turrets[i].script.text, scene->turrets[0].script.text)) return false;
    return true;
}

static cli_exit list_scripts(const scene_def *scene, const char *path) {
    fprintf(stderr, "  %s has:", path_name(path));
    for (int i = 0; i < scene->turret_count; i++) {
        const char *script = scene->turrets[i].script.text;
        if (find_script(scene, path_name(script)) != script) continue;
        fputc(' ', stderr);
        escape_terminal(stderr, path_stem(script).text);
    }
    fputc('\n', stderr);
    return CLI_WRONG_CALL;
}

static cli_exit cast_behaviour(const scene_def *scene, scene_request *request) {
    const char *behaviour = request->behaviour, *name = path_name(behaviour);
    const char *namesake = find_script(scene, name);
    for (int i = 0; i < scene->turret_count; i++)
        request->has_behaviour |= path_same(scene->turrets[i].script.text, behaviour);
    if (request->has_behaviour) return CLI_OK;
    request->replaced = namesake ? name : NULL;
    if (!namesake && !has_one_script(scene)) {
        cli_complain("%s does not use %s; say whose place it takes, with --in-place-of=NAME",
                     request->path, behaviour);
        return list_scripts(scene, request->path);
    }
    cli_complain("note: %s does not use %s, which here takes the place of %s", request->path,
                 namesake ? behaviour : name,
                 namesake ? namesake : path_name(scene->turrets[0].script.text));
    return CLI_OK;
}

/* Whether each turret that will run the behaviour has the scene's own value for the param. */
static bool scene_fixes(const scene_def *scene, const scene_request *request, const char *param) {
    for (const turret_def *def = scene->turrets; def < scene->turrets + scene->turret_count;
         def++) {
        if (!scene_request_casts(request, def->script.text)) continue;
        if (!script_is_named(def->script.text, path_name(request->behaviour)) ||
            !overrides_find(&def->params, param))
            return false;
    }
    return true;
}

static cli_exit cast(const command_line *call, const scene_def *scene, scene_request *request) {
    if (scene->turret_count == 0) {
        cli_complain("%s has no turrets, so there is nothing to measure", request->path);
        return CLI_FAULT;
    }
    if (call->in_place_of && !find_script(scene, call->in_place_of)) {
        cli_complain("--in-place-of: the scene has no behaviour named %s", call->in_place_of);
        return list_scripts(scene, request->path);
    }
    request->replaced = call->in_place_of;
    request->only_replaced = call->in_place_of != NULL;
    if (request->behaviour && !call->in_place_of && cast_behaviour(scene, request) != CLI_OK)
        return CLI_WRONG_CALL;
    request->trial_outranks = call->param && scene_fixes(scene, request, call->param);
    if (!request->trial_outranks || !call->write) return CLI_OK;
    cli_complain("%s gives %s in its turrets' params, which would hide a value written to %s; take "
                 "it out there, or leave out --write",
                 request->path, call->param, request->behaviour);
    return CLI_WRONG_CALL;
}

cli_exit cast_scene(const command_line *call, scene_request *requests, size_t count) {
    message_text why;
    scene_def *scene = scene_load(requests, call->seed, &why);
    if (!scene) escape_lines(stderr, why.text);
    cli_exit result = scene ? CLI_OK : CLI_FAULT;
    for (size_t i = 0; result == CLI_OK && (i == 0 || i < count); i++)
        result = cast(call, scene, &requests[i]);
    free(scene);
    return result;
}

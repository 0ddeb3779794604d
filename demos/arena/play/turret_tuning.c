/* Tunes the live game: the selected turret's sliders and health, Write, and the preset for all. */
#include "play/play_session.h"

#include <string.h>

#include "playtest/write.h"

/* ---- Sliders ---- */

static void apply_params(play_session *session, int index) {
    message_text why;
    if (!game_apply_params(session->game, index, &why)) complain(&session->notices, "%s", why.text);
}

/* The shots that the turret has already fired say nothing about its new values. */
static void apply_to_selected(play_session *session) {
    apply_params(session, session_selection(session));
    game_restart_score(session->game, session_selection(session));
}

/* A slider stands at the value that the turret is using, which may be the scene's override. */
int session_sliders(const play_session *session, param_slider sliders[MAX_PARAMS]) {
    int index = session_selection(session);
    if (index < 0) return 0;
    const game_turret *turret = &session->game->turrets[index];
    aim_any_param in_use[MAX_PARAMS];
    aim_shooter_all_params(session->game->world, turret->shooter, in_use, MAX_PARAMS);
    int count = sliders_of(session->game->world, turret->behaviour, sliders);
    for (int i = 0; i < count; i++)
        for (const aim_any_param *param = in_use; param < in_use + count; param++)
            if (strcmp(param->name, sliders[i].name) == 0) sliders[i].value = value_of_param(param);
    return count;
}

void session_tune(play_session *session, const param_slider *slider, param_value value) {
    turret_def *def = session_selected_def(session);
    if (!def || !tuned_set(&def->tuned, slider, value)) return;
    apply_to_selected(session);
    compare_after(session, "%s = %s", slider->name, value_text(value).text);
}

void session_reset_sliders(play_session *session) {
    if (!session_selected_def(session)) return;
    compare_before(session);
    session_selected_def(session)->tuned.count = 0;
    apply_to_selected(session);
    compare_after(session, "Reset");
    compare_report(session);
}

bool session_health_slider(const play_session *session, param_slider *slider) {
    const game_turret *turret = &session->game->turrets[session_selection(session)];
    *slider = (param_slider){.name = "shooter.health",
                             .doc = "not written",
                             .value = number_value(round(100 * turret->health) / 100),
                             .in_script = number_value(1),
                             .high = 1,
                             .step = 0.05};
    return aim_behaviour_has_read(session->game->world, turret->behaviour, slider->name);
}

void session_set_health(play_session *session, double health) {
    if (!session_selected_def(session)) return;
    session_selected_def(session)->health = health;
    session->game->turrets[session_selection(session)].health = health;
    apply_to_selected(session);
    compare_after(session, "Turret health = %g", health);
}

static void rebase_turret(play_session *session, int index, bool edited_by_hand) {
    scene_game *game = session->game;
    turret_def *def = &game->scene.turrets[index];
    tuned_rebase(&def->tuned, game->world, game->turrets[index].behaviour, &def->params,
                 edited_by_hand);
    apply_params(session, index);
}

void session_rebase_tuning(play_session *session, bool edited_by_hand) {
    for (int i = 0; i < session->game->scene.turret_count; i++)
        rebase_turret(session, i, edited_by_hand);
}

short_text turret_params_text(const turret_def *def, const char *equals, const char *comma) {
    const param_override *shown[2 * MAX_PARAMS];
    int count = 0;
    for (int i = 0; i < def->params.count; i++)
        if (!overrides_find(&def->tuned, def->params.at[i].name))
            shown[count++] = &def->params.at[i];
    for (const param_override *own = def->tuned.at; own < def->tuned.at + def->tuned.count; own++)
        if (!value_same(own->value, own->base) || overrides_find(&def->params, own->name))
            shown[count++] = own;
    short_text list = {""};
    for (int i = 0; i < count; i++)
        append_item(
            &list, comma,
            formatted("%s%s%s", shown[i]->name, equals, value_text(shown[i]->value).text).text);
    return list;
}

/* ---- Sliders that are unsaved, or out of sight ---- */

static bool has_unsaved_slider(const turret_def *def) {
    for (const param_override *own = def->tuned.at; own < def->tuned.at + def->tuned.count; own++) {
        const param_override *in_scene = overrides_find(&def->params, own->name);
        if (!value_same(own->value, in_scene ? in_scene->value : own->base)) return true;
    }
    return false;
}

bool session_has_unsaved_sliders(const play_session *session) {
    const scene_def *scene = &session->game->scene;
    for (int i = 0; i < scene->turret_count; i++)
        if (has_unsaved_slider(&scene->turrets[i])) return true;
    return false;
}

static slider_owner owner_in_use(const scene_game *game, int index) {
    return slider_owner_of(game->scene.turrets[index].script.text,
                           preset_of_script(game->world, game->turrets[index].behaviour), index);
}

void session_shelve(play_session *session, int index) {
    turret_def *def = &session->game->scene.turrets[index];
    slider_owner owner = owner_in_use(session->game, index);
    shelf_put(&session->shelf, &owner, &def->tuned, has_unsaved_slider(def));
}

void session_unshelve(play_session *session, int index, bool adopts) {
    override_list *tuned = &session->game->scene.turrets[index].tuned;
    slider_owner owner = owner_in_use(session->game, index), removed = owner;
    removed.turret = NO_TURRET;
    if (shelf_take(&session->shelf, &owner, tuned) ||
        (adopts && shelf_take(&session->shelf, &removed, tuned)))
        rebase_turret(session, index, false);
}

/* ---- Write ---- */

/* The panel asks in every frame, so the answer is kept until the script or the preset changes. */
static bool reaches_preset(play_session *session, const char *path, file_bytes source) {
    const char *preset = session->game->scene.preset;
    if (!*preset || !source.data) return false;
    uint64_t key =
        hash_combine(hash_combine(hash_text(path), hash_text(preset)), hash_text(source.data));
    if (key != session->reaches_preset_key)
        session->reaches_preset = write_can_reach_preset(path, source, preset);
    session->reaches_preset_key = key;
    return session->reaches_preset;
}

static bool shares_script(const play_session *session, int index) {
    return index != session_selection(session) &&
           path_same(session->game->scene.turrets[index].script.text,
                     session_selected_def(session)->script.text);
}

write_offer session_write_offer(play_session *session) {
    const turret_def *def = session_selected_def(session);
    if (!def) return (write_offer){0};
    const char *path = def->script.text;
    file_bytes source = copies_get(&session->copies, path);
    const char *preset = reaches_preset(session, path, source) ? session->game->scene.preset : "";
    write_offer offer = {.tuned = &def->tuned, .path = path, .loaded = source, .preset = preset};
    param_slider sliders[MAX_PARAMS];
    offer_check_preset(&offer, sliders, session_sliders(session, sliders));
    return offer;
}

static short_text side_effects(const play_session *session) {
    const turret_def *def = session_selected_def(session);
    override_list changes = tuned_changes(&def->tuned);
    bool shared = false, overridden = false;
    for (int i = 0; i < session->game->scene.turret_count; i++) shared |= shares_script(session, i);
    for (int i = 0; i < changes.count; i++)
        overridden |= overrides_find(&def->params, changes.at[i].name) != NULL;
    return formatted("%s%s", shared ? ", which other turrets run too" : "",
                     overridden ? "; the scene file still sets its own for this turret" : "");
}

void session_write(play_session *session) {
    write_offer offer = session_write_offer(session);
    if (offer.tuned) offer.remark = side_effects(session);
    if (!sliders_write(&offer, "click a turret", &session->notices)) return;

    /* The library reloads a file only after it has read the same text twice in a row. */
    aim_world_reload(session->game->world);
    aim_world_reload(session->game->world);
    copies_refresh(&session->copies, session->game);
    session_rebase_tuning(session, false);
    for (int i = 0; i < session->game->scene.turret_count; i++)
        if (shares_script(session, i)) game_restart_score(session->game, i);
}

/* ---- Presets ---- */

int presets_find(const preset_names *presets, const char *name) {
    for (int i = 0; i < presets->count; i++)
        if (strcmp(presets->at[i], name) == 0) return i;
    return -1;
}

preset_names session_presets(const play_session *session) {
    const scene_game *game = session->game;
    preset_names all = {1, {""}};
    for (int turret = 0; turret < game->scene.turret_count; turret++) {
        const char *names[MAX_PRESETS];
        int count =
            aim_behaviour_presets(game->world, game->turrets[turret].behaviour, names, MAX_PRESETS);
        for (int i = 0; i < count && i < MAX_PRESETS && all.count < MAX_PRESETS; i++)
            if (presets_find(&all, names[i]) < 0) all.at[all.count++] = names[i];
    }
    return all;
}

static void use_preset(play_session *session, const char *name) {
    scene_game *game = session->game;
    for (int i = 0; i < game->scene.turret_count; i++) session_shelve(session, i);
    session->preset.chosen = true;
    print_to(session->preset.name, NAME_SIZE, "%s", name);
    print_to(game->scene.preset, NAME_SIZE, "%s", name);
    aim_world_set_preset(game->world, game->scene.preset);
    for (int i = 0; i < game->scene.turret_count; i++) {
        apply_params(session, i);
        session_unshelve(session, i, false);
        game_restart_score(game, i);
    }
}

void session_set_preset(play_session *session, const char *name) {
    compare_before(session);
    use_preset(session, name);
    compare_after(session, "Preset %s", *name ? name : "off");
    compare_report(session);
}

void session_give_preset(play_session *session, const char *name) {
    use_preset(session, name);
    session->given_preset = session->preset;
    preset_names presets = session_presets(session);
    if (presets_find(&presets, name) >= 0) return;
    short_text known = {""};
    for (int i = 1; i < presets.count; i++) append_item(&known, ", ", presets.at[i]);
    complain(&session->notices, "no script in this scene has the preset \"%s\"%s%s", name,
             known.text[0] ? "; there is " : "", known.text);
}

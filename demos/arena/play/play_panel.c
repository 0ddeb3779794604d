/* Fills the tuning panel during play: with the selected turret, the list of turrets, or the tools
 * for laying out. Only play has the drop-down lists, the attack's timeline and the charts. */
#include "play/play_screen.h"

#include "playtest/lua_source.h"

#define MENU_ROW 24.
#define MENU_WIDTH 230.

/* The attack's timeline shows this many seconds on each side of now. */
#define PAST_SECONDS (PHASE_STEPS * STEP)
#define FUTURE_SECONDS 2.

#define CHART_HEADING 30.
#define CHART_SIDE 116.
#define PLOT_RADII 6. /* From the centre of "Shots passed" to its rim, where wider misses go. */
enum { PLOTTED_SHOTS = 80 };

/* ---- Drop-down lists ---- */

/* What a list holds, and one of its items. */
typedef struct menu_item {
    int count, current; /* `current` is -1 if the present choice is not in the list. */
    short_text name;
    const char *note; /* A few words on the item, or NULL. */
} menu_item;

short_text scene_name(const char *path) {
    return *path ? path_stem(path) : formatted("your scripts");
}

static menu_item scene_item(const play_session *session, int item) {
    const path_list *list = &session->scenes;
    const char *current = session->scene_path.text;
    return (menu_item){list->count, path_list_find(list, current),
                       scene_name(item < 0 ? current : list->at[item].text), NULL};
}

static menu_item script_item(const play_session *session, int item) {
    const turret_def *def = session_selected_def(session);
    if (!def) return (menu_item){0};
    const char *path = item < 0 ? def->script.text : session->scripts.at[item].text;
    bool is_stock = path_same(path_folder(path).text, session->stock.folders[STOCK_BEHAVIOUR]);
    return (menu_item){session->scripts.count, path_list_find(&session->scripts, def->script.text),
                       path_stem(path), is_stock ? NULL : "yours"};
}

static menu_item weapon_item(const play_session *session, int item) {
    const turret_def *def = session_selected_def(session);
    if (!def) return (menu_item){0};
    int current = weapon_index(&def->weapon) < 0 ? CUSTOM_WEAPON : weapon_index(&def->weapon);
    if (item < 0) item = current;
    const scene_weapon *weapon = item == CUSTOM_WEAPON ? &def->custom : &WEAPONS[item];
    return (menu_item){WEAPON_COUNT + (def->custom.name != NULL), current,
                       formatted("%s", weapon->name), weapon->about};
}

static menu_item pilot_item(const play_session *session, int item) {
    int current = session->ghost_runs ? -1 : (int)session->game->bodies[YOU].pilot;
    if (item < 0) item = current;
    return (menu_item){PILOT_COUNT, current,
                       formatted("%s", item < 0 ? "ghost" : PILOT_NAMES[item]), NULL};
}

static menu_item movement_item(const play_session *session, int item) {
    int current = (int)session->game->bodies[YOU].movement;
    if (item < 0) item = current;
    return (menu_item){MOVEMENT_COUNT, current, formatted("%s", MOVEMENT_NAMES[item]),
                       MOVEMENT_ABOUT[item]};
}

static menu_item preset_item(const play_session *session, int item) {
    preset_names all = session_presets(session);
    const char *current = session->game->scene.preset, *name = item < 0 ? current : all.at[item];
    return (menu_item){all.count, presets_find(&all, current),
                       formatted("%s", *name ? name : "defaults"), NULL};
}

static const struct {
    const char *caption;
    menu_item (*describe)(const play_session *session, int item); /* -1 is the present choice. */
} MENUS[MENU_COUNT] = {
    [MENU_SCENE] = {"scene", scene_item},          [MENU_SCRIPT] = {"behaviour", script_item},
    [MENU_WEAPON] = {"weapon", weapon_item},       [MENU_PILOT] = {"pilot", pilot_item},
    [MENU_MOVEMENT] = {"movement", movement_item}, [MENU_PRESET] = {"preset", preset_item},
};

static void choose_item(play_session *session, play_menu menu, int item) {
    if (menu == MENU_SCENE) session_change_scene(session, session->scenes.at[item].text);
    if (menu == MENU_SCRIPT) session_set_script(session, session->scripts.at[item].text);
    if (menu == MENU_WEAPON) session_set_weapon(session, item);
    if (menu == MENU_PILOT) session_set_pilot(session, (pilot_kind)item);
    if (menu == MENU_MOVEMENT) session_set_movement(session, (body_movement)item);
    if (menu == MENU_PRESET) session_set_preset(session, session_presets(session).at[item]);
}

void menu_button(play_screen *play, ui_rect rect, play_menu menu) {
    short_text choice = MENUS[menu].describe(play->session, -1).name;
    if (!ui_dropdown(play->ui, rect, MENUS[menu].caption, choice.text)) return;
    play->menu = menu;
    play->menu_anchor = rect;
    play->menu_scroll = (ui_scroll){0};
}

static void menu_pair(play_screen *play, ui_rect *room, play_menu left, play_menu right) {
    ui_rect row = cut_top(room, 45), first = cut_left(&row, row.w * 0.54);
    cut_left(&row, 8);
    draw_text(play->ui, cut_top(&first, 18), TEXT_SMALL, LEFT, FAINT, MENUS[left].caption);
    draw_text(play->ui, cut_top(&row, 18), TEXT_SMALL, LEFT, FAINT, MENUS[right].caption);
    menu_button(play, first, left);
    menu_button(play, row, right);
    cut_top(room, 8);
}

static void preset_row(play_screen *play, ui_rect *room) {
    bool only_defaults = session_presets(play->session).count == 1;
    if (only_defaults) return;
    ui_rect row = cut_top(room, 27);
    draw_text(play->ui, cut_left(&row, row.w * 0.54 + 8), TEXT_SMALL, LEFT, FAINT,
              "preset, for all");
    menu_button(play, row, MENU_PRESET);
    cut_top(room, 8);
}

static bool menu_row(ui_state *ui, ui_rect row, const menu_item *item, bool current) {
    if (ui_hovers(ui, row)) draw_box(&ui->canvas, row, 4, HOVER);
    ui_rect inside = inset(row, 6, 0);
    draw_text(ui, inside, current ? TEXT_BOLD : TEXT_BODY, LEFT, current ? ACCENT : INK,
              item->name.text);
    if (item->note) draw_text(ui, inside, TEXT_SMALL, RIGHT, SOFT, item->note);
    ui_name(ui, formatted("item %s", item->name.text).text, row);
    return ui_clicks(ui, row);
}

/* The list opens under its button, but is moved as far as it takes to stay in the window. */
void draw_open_menu(play_screen *play) {
    ui_state *ui = play->ui;
    if (play->menu == MENU_NONE) return;
    menu_item list = MENUS[play->menu].describe(play->session, -1);
    ui_rect all = inset(canvas_bounds(&ui->canvas), 6, 6), anchor = play->menu_anchor;
    ui_rect box = {.w = MENU_WIDTH, .h = fmin(list.count * MENU_ROW + 8, all.h)};
    box.x = fmin(anchor.x, all.x + all.w - box.w);
    box.y = fmin(anchor.y + anchor.h + 3, all.y + all.h - box.h);
    ui->asleep = false;
    draw_box(&ui->canvas, inset(box, -4, -4), 10, fade(BACKDROP, 0.5));
    draw_framed_box(&ui->canvas, box, 6, CONTROL, WALL_EDGE);

    int chosen = -1;
    ui_rect view = inset(box, 0, 4);
    ui_rect rest = inset(ui_scroll_begin(ui, &play->menu_scroll, view), 7, 0);
    for (int i = 0; i < list.count; i++) {
        menu_item item = MENUS[play->menu].describe(play->session, i);
        if (menu_row(ui, cut_top(&rest, MENU_ROW), &item, i == list.current)) chosen = i;
    }
    ui_scroll_end(ui, &play->menu_scroll, "menu", view, rest);
    if (chosen >= 0 && chosen != list.current) choose_item(play->session, play->menu, chosen);
    if (chosen >= 0 || ui->pressed || list.count == 0) play->menu = MENU_NONE;
}

/* ---- The selected turret's attack ---- */

typedef struct attack_chart {
    ui_canvas *canvas;
    ui_rect box;
    double now;
    ui_colour colour;
} attack_chart;

static double attack_x(const attack_chart *chart, double time) {
    double share = (time - chart->now + PAST_SECONDS) / (PAST_SECONDS + FUTURE_SECONDS);
    return chart->box.x + chart->box.w * clamp(share, 0, 1);
}

/* The phases differ in height as well as in colour. Those still to come are paler. */
static void draw_phase(const attack_chart *chart, aim_phase phase, double start, double end) {
    const double heights[] = {
        [AIM_WAITING] = 2, [AIM_TRACKING] = 8, [AIM_LOCKED] = 16, [AIM_BEAMING] = 22};
    const ui_colour colours[] = {[AIM_WAITING] = WALL_EDGE,
                                 [AIM_TRACKING] = chart->colour,
                                 [AIM_LOCKED] = DANGER,
                                 [AIM_BEAMING] = INK};
    double left = attack_x(chart, start), width = attack_x(chart, end) - left;
    ui_rect bar = {left, centre_of(chart->box).y - heights[phase] / 2, width, heights[phase]};
    if (phase != AIM_IDLE)
        draw_box(chart->canvas, bar, 0, fade(colours[phase], end > chart->now ? 0.45 : 1));
}

static void draw_volley_tick(const attack_chart *chart, double time, ui_colour colour) {
    ui_rect tick = {attack_x(chart, time) - 1, chart->box.y + 4, 2, chart->box.h - 8};
    draw_box(chart->canvas, tick, 0, colour);
}

static void draw_attack_past(const attack_chart *chart, const scene_game *game,
                             const game_turret *turret) {
    long first = game->step < PHASE_STEPS ? 0 : game->step - PHASE_STEPS + 1;
    for (long start = first, end = first; start <= game->step; start = end) {
        uint8_t phase = turret->phases[start % PHASE_STEPS];
        while (end <= game->step && turret->phases[end % PHASE_STEPS] == phase) end++;
        draw_phase(chart, (aim_phase)phase, (double)start * STEP,
                   fmin((double)end * STEP, chart->now));
    }

    const run_shot *shot, *later = NULL;
    for (uint64_t serial = game->log.last_serial; serial > turret->restart_serial; serial--) {
        shot = shot_log_find(&game->log, serial);
        if (!shot || shot->time < chart->now - PAST_SECONDS) break;
        bool is_drawn = later && later->time == shot->time && later->aim.fire == shot->aim.fire;
        if ((int)shot->shooter != turret->id || is_drawn) continue;
        aim_vec3 at = xy(attack_x(chart, shot->time), centre_of(chart->box).y);
        if (shot->aim.fire) draw_volley_tick(chart, shot->time, INK);
        if (!shot->aim.fire) draw_ring(chart->canvas, at, 4, 1.6, CAUTION);
        later = shot;
    }
}

/* A step that fires is drawn as a lock for the length of its wind-up. */
static void draw_attack_future(const attack_chart *chart, aim_world *world, aim_shooter shooter) {
    const aim_phase phases[] = {[AIM_STEP_FIRE] = AIM_LOCKED,
                                [AIM_STEP_WAIT] = AIM_WAITING,
                                [AIM_STEP_TRACK] = AIM_TRACKING,
                                [AIM_STEP_LOCK] = AIM_LOCKED,
                                [AIM_STEP_BEAM] = AIM_BEAMING};
    aim_step steps[MOST_STEPS];
    int count = aim_shooter_steps(world, shooter, steps, MOST_STEPS);
    for (const aim_step *step = steps; step < steps + count && step < steps + MOST_STEPS; step++) {
        if (step->end <= chart->now + STEP / 2) continue;
        draw_phase(chart, phases[step->kind], fmax(step->start, chart->now), step->end);
        if (step->kind == AIM_STEP_FIRE && step->end < chart->now + FUTURE_SECONDS)
            draw_volley_tick(chart, step->end, fade(INK, 0.45));
    }
}

/* Counts the shots that the turret fired, or held, in the same step as the shot with the serial
 * `last`. Sets *first to the first of them, unless there are none. */
static int count_volley(const shot_log *log, uint64_t last, const run_shot **first) {
    const run_shot *newest = shot_log_find(log, last), *shot = newest;
    int count = 0;
    for (; shot && shot->time == newest->time && shot->shooter == newest->shooter &&
           shot->aim.fire == newest->aim.fire;
         shot = shot_log_find(log, shot->serial - 1), count++)
        *first = shot;
    return count;
}

static void attack_rows(ui_state *ui, ui_rect *room, const scene_game *game,
                        const game_turret *turret) {
    const run_shot *shot;
    ui_rect row = cut_top(room, 17);
    int count = count_volley(&game->log, turret->last_fired, &shot);
    if (count > 0)
        draw_formatted(ui, row, TEXT_SMALL, LEFT, SOFT, "Fired %d%s%s, %.1f s ago", count,
                       *shot->aim.tag ? " " : "", shot->aim.tag, game_time(game) - shot->time);
    count = count_volley(&game->log, turret->last_held, &shot);
    if (count > 0)
        draw_formatted(ui, cut_top(room, 17), TEXT_SMALL, LEFT, CAUTION, "Held %d, %.1f s ago: %s",
                       count, game_time(game) - shot->time,
                       *shot->reason ? shot->reason : "no reason given");

    message_text self;
    aim_shooter_self_text(game->world, turret->shooter, self.text, sizeof self.text);
    draw_wrapped(ui, room, TEXT_SMALL, 6, FAINT, self_text(self.text).text);
}

static void attack_card(play_screen *play, ui_rect *room) {
    ui_state *ui = play->ui;
    const scene_game *game = play->session->game;
    const game_turret *turret = &game->turrets[session_selection(play->session)];
    ui_rect heading = ui_heading(ui, cut_top(room, 28), "Attack"), box = cut_top(room, 30);
    draw_text(ui, heading, TEXT_SMALL, RIGHT, SOFT, session_attack_text(play->session).text);
    attack_chart chart = {&ui->canvas, inset(box, 6, 0), game_time(game),
                          emblem_colour(turret->id)};
    draw_box(&ui->canvas, box, 6, WELL);
    draw_attack_past(&chart, game, turret);
    draw_attack_future(&chart, game->world, turret->shooter);
    draw_box(&ui->canvas, (ui_rect){attack_x(&chart, chart.now), box.y, 1, box.h}, 0, ACCENT);
    cut_top(room, 3);
    attack_rows(ui, room, game, turret);
    cut_top(room, 6);
}

/* ---- The chart of hit rates, and the plot of where the shots passed ---- */

/* The chart spans the play so far, but at least ten seconds and at most a minute. */
static long samples_shown(const scene_game *game) {
    long played = game->step / RATE_STEPS;
    return SDL_min(SDL_max(played, RATE_SAMPLES / 6), RATE_SAMPLES);
}

static void rate_line(play_screen *play, ui_rect plot, const game_turret *turret) {
    const play_session *session = play->session;
    long newest = session->game->step / RATE_STEPS, shown = samples_shown(session->game);
    bool is_dimmed = session->selected != NOTHING_SELECTED && turret->id != session->selected;
    ui_colour colour = fade(emblem_colour(turret->id), is_dimmed ? 0.3 : 1);
    aim_vec3 later = xy(0, 0);
    for (int age = 0; age < shown && age <= newest; age++) {
        double rate = turret->history.rates[(newest - age) % RATE_SAMPLES];
        if (rate < 0) return;
        aim_vec3 at =
            xy(plot.x + plot.w * (1 - age / ((double)shown - 1)), plot.y + plot.h * (1 - rate));
        if (age == 0) draw_emblem(&play->ui->canvas, at, 4.5, turret->id, colour);
        if (age > 0) draw_line(&play->ui->canvas, at, later, 1.8, colour);
        later = at;
    }
}

static void rate_chart(play_screen *play, ui_rect box) {
    ui_state *ui = play->ui;
    const scene_game *game = play->session->game;
    long seconds = samples_shown(game) * RATE_STEPS / STEPS_PER_SECOND;
    ui_heading(ui, cut_top(&box, CHART_HEADING), formatted("Hit %%, last %ld s", seconds).text);
    draw_box(&ui->canvas, box, 6, WELL);
    ui_rect plot = inset(box, 8, 11), axis = cut_left(&plot, 28);
    ui_name(ui, "hit rates", plot);
    for (int i = 0; i <= 2; i++) {
        double y = plot.y + plot.h * i / 2;
        draw_box(&ui->canvas, (ui_rect){plot.x, y, plot.w, 1}, 0, CONTROL);
        draw_formatted(ui, (ui_rect){axis.x - 4, y - 8, axis.w, 16}, TEXT_SMALL, RIGHT, FAINT, "%d",
                       100 - 50 * i);
    }
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->scene.turrets[i].wave == 0 || game->scene.turrets[i].wave == game->waves.wave)
            rate_line(play, plot, &game->turrets[i]);
}

/* A shot is plotted if it counts toward a score that is on show, and if it got to its target. */
static bool is_plotted(const play_session *session, const run_shot *shot) {
    if (shot->outcome != AIM_HIT && (shot->outcome != AIM_MISS || shot->cause != MISS_WIDE))
        return false;
    int index = game_find_turret(session->game, (int)shot->shooter);
    int selection = session_selection(session);
    return index >= 0 && shot->time > session->game->turrets[index].scored_since &&
           (selection < 0 || index == selection);
}

/* Hits are filled and misses hollow. Returns the shot under the mouse, or NULL. */
static const run_shot *plot_shots(play_screen *play, aim_vec3 centre, double rim) {
    ui_state *ui = play->ui;
    const shot_log *log = &play->session->game->log;
    const run_shot *shot, *nearest = NULL, *explained = session_shot(play->session);
    double least = 10;
    uint64_t serial = log->last_serial;
    for (int count = 0; count < PLOTTED_SHOTS && (shot = shot_log_find(log, serial--));) {
        if (!is_plotted(play->session, shot)) continue;
        aim_vec3 side = shot_side(shot);
        double out = fmin(length(side) / shot->pass.reach, PLOT_RADII);
        aim_vec3 at = ak_add(centre, polar(-angle_of(side), rim * out / PLOT_RADII));
        ui_colour colour =
            fade(emblem_colour((int)shot->shooter), 1.2 - (double)count++ / PLOTTED_SHOTS);
        if (shot->outcome == AIM_HIT) draw_disc(&ui->canvas, at, 2.4, colour);
        if (shot->outcome != AIM_HIT) draw_ring(&ui->canvas, at, 2.2, 1.1, colour);
        if (shot == explained) draw_ring(&ui->canvas, at, 5.5, 1.2, INK);
        if (distance(at, ui->mouse) < least) nearest = shot;
        least = fmin(least, distance(at, ui->mouse));
    }
    return nearest;
}

static void pass_plot(play_screen *play, ui_rect box) {
    ui_state *ui = play->ui;
    ui_heading(ui, cut_top(&box, CHART_HEADING), "Shots passed");
    aim_vec3 centre = centre_of(box);
    double rim = box.h / 2 - 7;
    draw_box(&ui->canvas, box, 6, WELL);
    draw_ring(&ui->canvas, centre, rim, 1, CONTROL);
    draw_ring(&ui->canvas, centre, rim / 2, 1, CONTROL);
    draw_disc(&ui->canvas, centre, rim / PLOT_RADII, fade(INK, 0.25));
    ui_rect words = inset(box, 0, 13);
    draw_text(ui, cut_top(&words, 14), TEXT_SMALL, CENTRE, fade(FAINT, 0.7), "ahead");
    draw_text(ui, cut_bottom(&words, 14), TEXT_SMALL, CENTRE, fade(FAINT, 0.7), "behind");
    const run_shot *nearest = plot_shots(play, centre, rim);
    if (nearest && ui_clicks(ui, box)) session_pin(play->session, nearest);
}

/* The two charts are stacked if there is room. Under a selected turret they are always side by
 * side, since the room there changes with each shot. */
static void charts(play_screen *play, ui_rect *room) {
    double spare = room->h - 2 * CHART_HEADING - CHART_SIDE - 8;
    ui_rect row = cut_top(room, CHART_HEADING + CHART_SIDE);
    if (session_selection(play->session) < 0 && spare >= CHART_SIDE) {
        cut_top(room, 8);
        pass_plot(play, cut_top(room, CHART_HEADING + fmin(spare, room->w)));
    } else {
        pass_plot(play, cut_right(&row, CHART_SIDE));
        cut_right(&row, 8);
    }
    rate_chart(play, row);
}

/* ---- The parts that replays share ---- */

static score_line turret_line(const play_session *session, int index, const char *name) {
    int id = session->game->turrets[index].id;
    return (score_line){name, session_score(session, index), emblem_colour(id), id, NULL};
}

/* If the script reads its health, a slider for that follows the params' sliders. */
static void turret_sliders(play_screen *play, ui_rect *room) {
    play_session *session = play->session;
    param_slider sliders[MAX_PARAMS + 1];
    int params = session_sliders(session, sliders);
    int count = params + session_health_slider(session, &sliders[params]);
    slider_change change =
        panel_sliders(play->ui, room, sliders, count, emblem_colour(session->selected));
    if (change.began) compare_before(session);
    if (change.moved && change.index < params)
        session_tune(session, &sliders[change.index], change.value);
    if (change.moved && change.index == params) session_set_health(session, change.value.number);
    if (change.ended) compare_report(session);
}

static void turret_page(play_screen *play, ui_rect *room) {
    play_session *session = play->session;
    const char *script = session_selected_def(session)->script.text;
    short_text name = path_stem(script);
    short_text about = source_opening_comment(copies_get(&session->copies, script));
    bool closed =
        panel_title(play->ui, room, turret_line(session, session_selection(session), name.text));
    draw_wrapped(play->ui, room, TEXT_SMALL, 3, SOFT, about.text);
    cut_top(room, 4);
    menu_pair(play, room, MENU_SCRIPT, MENU_WEAPON);
    preset_row(play, room);
    turret_sliders(play, room);
    if (closed) session_select(session, NOTHING_SELECTED);
}

static void comparison_card(play_screen *play, ui_rect *room) {
    const play_comparison *comparison = &play->session->comparison;
    int id = play->session->selected;
    if (!comparison->scored) {
        panel_comparison(play->ui, room, "", FAINT, NULL, 0);
        cut_top(room, -8);
        ui_rect words = cut_top(room, 46); /* The height of the two scores that will go here. */
        draw_wrapped(play->ui, &words, TEXT_SMALL, 2, FAINT,
                     "Drag a slider or reload a script: both ways are scored on your last 20 s.");
        return;
    }
    score before = rerun_score(&comparison->before, id),
          after = rerun_score(&comparison->after, id);
    ui_colour colour = id == NOTHING_SELECTED ? ACCENT : emblem_colour(id);
    score_line lines[] = {{.name = "before", .total = &before, .colour = FAINT},
                          {.name = "after", .total = &after, .colour = colour}};
    if (!comparison->paired) {
        lines[0] = (score_line){.name = "now", .total = &after, .colour = colour};
        lines[1] = (score_line){.name = "after", .detail = "drag a slider, or reload a script"};
    }
    const char *error = comparison->after.had_error    ? "with a script error"
                        : comparison->before.had_error ? "the old one failed"
                                                       : NULL;
    short_text same = formatted("on the same %.0f s", comparison->seconds);
    panel_comparison(play->ui, room, error ? error : same.text, error ? DANGER : FAINT, lines, 2);
}

static void shot_card(play_screen *play, ui_rect *room) {
    play_session *session = play->session;
    const run_shot *shot = session_shot(session);
    bool pinned = shot && shot->serial == session->pinned;
    shot_story story = {.title = pinned ? "Why this shot" : "Why the last shot",
                        .close_label = pinned ? "latest" : NULL,
                        .shot = shot};
    if (shot) {
        story.why = shot_explain(shot);
        story.status = shot->aim.status;
        story.fell_short = projectile_fell_short(&session->game->projectiles, shot);
        if (!shot->why)
            story.lack = "Stages are kept only for a volley's first pellet, and not for the shots "
                         "of a split.";
        story.target_radius = session->game->scene.bodies[shot->target].radius;
        story.colour = emblem_colour((int)shot->shooter);
    }
    shot_click click = panel_shot(play->ui, room, &story);
    if (click == SHOT_CLOSED) session->pinned = 0;
    if (click == SHOT_OLDER || click == SHOT_NEWER) session_pin_next(session, click);
}

/* ---- The pages ---- */

/* A scene with waves lists the present wave, and at its end every wave that came. */
static bool is_listed(const scene_game *game, int index) {
    int wave = game->scene.turrets[index].wave, now = game->waves.wave > 0 ? game->waves.wave : 1;
    return wave == 0 || wave == now || (wave < now && game_is_over(game));
}

static void overview_page(play_screen *play, ui_rect *room) {
    ui_state *ui = play->ui;
    play_session *session = play->session;
    const scene_game *game = session->game;
    draw_text(ui, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "Turrets");
    draw_wrapped(ui, room, TEXT_BODY, 3, ACCENT,
                 game->scene.turret_count > 0
                     ? "Right-click one to tune it, or a shot to see why it went there."
                     : "There are none. Add a new turret, or drop a script on the window.");
    cut_top(room, 8);
    if (fair_scores_apply(session)) draw_note(ui, room, FAINT, FAIR_SCORES_ABOUT);
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (!is_listed(game, i)) continue;
        short_text name = path_stem(game->scene.turrets[i].script.text);
        short_text params = turret_params_text(&game->scene.turrets[i], " = ", ", ");
        score_line line = turret_line(session, i, name.text);
        line.detail = params.text;
        if (panel_list_row(ui, room, line, NULL)) session_select(session, game->turrets[i].id);
    }
    preset_row(play, room);
    cut_top(room, 8);
    ui_heading(ui, cut_top(room, 28), "Player");
    menu_pair(play, room, MENU_PILOT, MENU_MOVEMENT);
    cut_top(room, 4);
}

static void wave_buttons(play_screen *play, ui_rect *room) {
    play_session *session = play->session;
    ui_flow flow = {.area = *room, .row_height = 28, .gap = 4};
    draw_text(play->ui, flow_place(&flow, 40), TEXT_SMALL, LEFT, FAINT, "wave");
    for (int wave = 1; wave <= session->game->scene.wave_count; wave++) {
        button_tone tone = wave == session->shown_wave ? TONE_PRIMARY : TONE_PLAIN;
        ui_rect place = inset(flow_place(&flow, 28), 0, 2);
        if (!ui_button(play->ui, place, tone, formatted("%d", wave).text)) continue;
        session->shown_wave = wave;
        session_select(session, NOTHING_SELECTED);
    }
    cut_top(room, flow_height(&flow) + 6);
}

static void layout_page(play_screen *play, ui_rect *room) {
    ui_state *ui = play->ui;
    play_session *session = play->session;
    draw_text(ui, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "Lay out");
    ui_rect row = cut_top(room, 28);
    if (ui_button(ui, cut_right(&row, 64), TONE_PLAIN, "Play")) session_toggle_layout(session);
    cut_right(&row, 8);
    button_tone undo = session->edits.undo.count > 0 ? TONE_PLAIN : TONE_OFF;
    if (ui_button(ui, cut_right(&row, 64), undo, "Undo")) session_undo(session);
    cut_right(&row, 8);
    if (ui_button(ui, row, session->edits.unsaved ? TONE_PRIMARY : TONE_PLAIN, "Save the scene"))
        session_save_scene(session);
    cut_top(room, 8);
    draw_note(ui, room, SOFT, "Drag on the floor to draw a wall.");
    draw_note(ui, room, SOFT, "Drag a turret, a player or a wall to move it.");
    draw_note(ui, room, SOFT, "Click a wall, and drag a corner to reshape it.");
    cut_top(room, 4);
    if (session->game->scene.wave_count > 0) wave_buttons(play, room);
}

/* Any part may change the selection, so each later part looks at it again. */
void draw_play_panel(play_screen *play, ui_rect place) {
    play_session *session = play->session;
    write_offer offer = session_write_offer(session);
    ui_rect room = panel_begin(play->ui, &play->panel, place, offer.tuned ? &offer : NULL);
    if (play->panel.clicked == CLICKED_WRITE) session_write(session);
    if (play->panel.clicked == CLICKED_RESET) session_reset_sliders(session);

    bool laying_out = session->laying_out;
    if (laying_out) layout_page(play, &room);
    if (session_selected_def(session))
        turret_page(play, &room);
    else if (!laying_out)
        overview_page(play, &room);
    if (!laying_out) {
        comparison_card(play, &room);
        if (session_selected_def(session)) shot_card(play, &room);
        if (session_selected_def(session)) attack_card(play, &room);
        charts(play, &room);
    }
    panel_end(play->ui, &play->panel, room);
}

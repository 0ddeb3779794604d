/* Opens a recording and follows it as the game writes it. Keeps its scores, its playhead and what
 * is picked, and asks before a slider would be lost. */
#include "replay/replay_session.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/scene/game.h"

/* How often the session does each chore, in seconds. */
#define POLL_INTERVAL 0.05  /* Between looks at the recording. */
#define WATCH_INTERVAL 0.25 /* Between looks at the scripts. */
#define SCORE_INTERVAL 0.1  /* Between counts of the scores, while a replay is under way. */
#define STILL_GROWING 1.5   /* A game is taken to be running for this long after its last write. */

/* A game writes four times a second, so a live playhead keeps about LIVE_LAG behind the end, where
 * the picture is smooth. If it falls further behind than MOST_LIVE_LAG, it jumps. */
#define LIVE_LAG 0.3
#define MOST_LIVE_LAG 1.0

enum { SLOWEST_POWER = -4, FASTEST_POWER = 6 };

/* ---- Scores ---- */

static void free_scores(roster_scores *scores) {
    free(scores->behaviours);
    free(scores->targets);
    *scores = (roster_scores){0};
}

static bool score_version(const replay_session *session, game_version version, double ended_by,
                          roster_scores *scores) {
    const shot_log *log = versions_log(&session->versions, version);
    uint32_t behaviours = session->scored_behaviours, targets = session->scored_targets;
    shot_selection selection = every_shot();
    selection.ended_by = ended_by;
    free_scores(scores);
    *scores =
        (roster_scores){calloc(behaviours + 1, sizeof(score)), calloc(targets + 1, sizeof(score))};
    return scores->behaviours && scores->targets &&
           score_groups(log, &selection, BY_BEHAVIOUR, scores->behaviours, behaviours) &&
           score_groups(log, &selection, BY_TARGET, scores->targets, targets);
}

/* If memory runs out, nobody has a score. */
static void count_scores(replay_session *session) {
    session->scored_behaviours = session->recording->roster.behaviours.count;
    session->scored_targets = session->recording->roster.targets.count;
    session->scored_until = versions_reached(&session->versions);
    bool counted = score_version(session, AS_PLAYED, AIM_HUGE, &session->played);
    for (game_version version = AS_PLAYED; counted && version < VERSION_COUNT; version++)
        counted = score_version(session, version, session->scored_until, &session->so_far[version]);
    if (!counted) session->scored_behaviours = session->scored_targets = 0;
    session->scores_are_stale = false;
    session->scorings++;
}

bool playback_work(replay_session *session) {
    unsigned restarts = session->versions.restarts;
    bool under_way = versions_reached(&session->versions) < AIM_HUGE;
    bool worked = versions_work(&session->versions);
    session->scores_are_stale |= under_way || restarts != session->versions.restarts;
    return worked;
}

void playback_score(replay_session *session) {
    bool finished = versions_reached(&session->versions) == AIM_HUGE;
    if (session->scores_are_stale &&
        (finished || is_due(&session->notices, &session->scored_at, SCORE_INTERVAL)))
        count_scores(session);
}

score playback_total(const replay_session *session) {
    score total = {0};
    for (uint32_t i = 0; i < session->scored_behaviours; i++)
        score_add(&total, &session->played.behaviours[i]);
    return total;
}

/* ---- Opening a recording ---- */

void playback_close(replay_session *session) {
    versions_close(&session->versions);
    tuning_free(&session->tuning);
    levels_free(&session->levels);
    free_scores(&session->played);
    for (int i = 0; i < VERSION_COUNT; i++) free_scores(&session->so_far[i]);
    recording_close(session->recording);
    session->recording = NULL;
}

/* A game that has started again has the same scripts, and the designer is still at work on them. So
 * their sliders go on the new recording's shelf, to wait until the game loads each script. Returns
 * the chosen behaviour's new index, or NOWHERE. */
static uint32_t carry_sliders_over(replay_session *session, const recorded_game *recording,
                                   replay_tuning *tuning) {
    tuning->shelf = session->tuning.shelf;
    session->tuning.shelf = (slider_shelf){0};
    for (uint32_t i = 0; i < session->tuning.scripts.count; i++)
        tuning_shelve(&session->tuning, i, &tuning->shelf);
    if (!tuning_script(&session->tuning, session->behaviour)) return NOWHERE;
    const char *path = session->recording->roster.behaviours.items[session->behaviour].path;
    return roster_behaviour_at(&recording->roster, path);
}

bool playback_open(replay_session *session, const char *path, message_text *why) {
    recorded_game *recording = recording_open(path, why);
    if (!recording) return false;
    recording_levels levels = {0};
    replay_tuning tuning = {0};
    if (!levels_update(&levels, recording) ||
        !tuning_grow(&tuning, recording->roster.behaviours.count)) {
        levels_free(&levels);
        tuning_free(&tuning);
        recording_close(recording);
        return fail(why, "%s: out of memory", path);
    }
    bool restarted = session->lost && strcmp(path, session->recording->file.path) == 0;
    bool has_one_script = recording->roster.behaviours.count == NO_BEHAVIOUR + 2;
    uint32_t chosen = restarted ? carry_sliders_over(session, recording, &tuning) : NOWHERE;
    playback_close(session);
    session->recording = recording;
    session->levels = levels;
    session->tuning = tuning;
    session->opened++;
    session->grew_at = -AIM_HUGE;
    session->lost = false;
    session->damage.text[0] = '\0';
    session->head = (replay_playhead){0};
    playback_choose(session, has_one_script ? NO_BEHAVIOUR + 1 : chosen);
    versions_open(&session->versions, recording, &session->tuning, session->preset);
    count_scores(session);
    return true;
}

/* ---- Following a game that is still running ---- */

bool playback_is_growing(const replay_session *session) {
    return !session->lost && session->notices.clock - session->grew_at < STILL_GROWING;
}

static void tell_of_new_marks(replay_session *session, uint32_t first) {
    for (uint32_t i = first; i < session->recording->marks.count; i++) {
        const timeline_mark *mark = &session->recording->marks.items[i];
        if (mark->kind == MARK_RELOAD)
            notify(&session->notices, "The game says: %s", first_line(mark->text).text);
        if (mark->kind == MARK_ERROR)
            complain(&session->notices, "The game says: %s", first_line(mark->text).text);
    }
}

static void read_on(replay_session *session) {
    recorded_game *recording = session->recording;
    uint32_t old_marks = recording->marks.count;
    message_text why;
    file_growth growth = recording_grow(recording, &why);
    if (growth == GROWTH_NONE) return;
    if (!levels_update(&session->levels, recording) ||
        !tuning_grow(&session->tuning, recording->roster.behaviours.count)) {
        fail(&why, "%s: out of memory", recording->file.path);
        growth = GROWTH_FAILED;
    }
    session->lost = growth != GROWTH_MORE;
    session->tried = growth == GROWTH_FAILED ? path_look_up(recording->file.path) : (path_facts){0};
    if (growth == GROWTH_FAILED) {
        session->damage = why;
        complain(&session->notices, "%s", why.text);
    }
    if (session->lost) return;
    session->grew_at = session->notices.clock;
    session->scores_are_stale = true;
    versions_wake(&session->versions);
    tell_of_new_marks(session, old_marks);
}

/* A game that starts again moves its old recording aside, and takes a moment to begin the new one.
 * A file that failed to open is tried again once its size changes. A damaged one must have shrunk,
 * since growing cannot mend it. */
static void look_for_new_recording(replay_session *session) {
    const char *path = session->recording->file.path;
    path_facts facts = path_look_up(path), tried = session->tried;
    bool same_file = facts.number == tried.number && facts.volume == tried.volume;
    bool no_better = session->damage.text[0] ? facts.size >= tried.size : facts.size == tried.size;
    if (facts.kind != PATH_FILE || facts.size == 0 || (same_file && no_better)) return;
    session->tried = facts;
    message_text why;
    if (playback_open(session, path, &why))
        notify(&session->notices, "The game has begun a new recording");
    else
        complain(&session->notices, "Still waiting: %s", why.text);
}

/* ---- The playhead ---- */

void playback_seek(replay_session *session, double time) {
    session->head.time = clamp(time, 0, playback_length(session));
    session->head.live = false;
    session->head.moved_by_hand = true;
}

void playback_pause(replay_session *session) {
    playback_seek(session, session->head.time);
    session->head.paused = true;
}

void playback_toggle(replay_session *session) {
    bool at_end = session->head.time >= playback_length(session) && !playback_is_growing(session);
    if (at_end) playback_seek(session, 0);
    if (at_end || session->head.paused)
        session->head.paused = false;
    else
        playback_pause(session);
}

void playback_go_live(replay_session *session) {
    session->head = (replay_playhead){session->head.time, .live = true, .moved_by_hand = true};
}

void playback_change_speed(replay_session *session, int doublings) {
    playback_seek(session, session->head.time);
    session->head.speed_power =
        (int)clamp(session->head.speed_power + doublings, SLOWEST_POWER, FASTEST_POWER);
}

/* Playing up to the end of a growing recording goes live. A live playhead then runs a little fast
 * or slow, to hold its lag. */
static void move_playhead(replay_session *session, double seconds) {
    replay_playhead *head = &session->head;
    double end = playback_length(session), lag = end - head->time;
    bool growing = playback_is_growing(session);
    if (growing && (!head->moved_by_hand || (!head->paused && lag <= 0))) playback_go_live(session);
    if (head->live) {
        if (lag > MOST_LIVE_LAG) head->time = end - LIVE_LAG;
        head->time += seconds * (growing ? clamp(0.75 + lag / (4 * LIVE_LAG), 0.75, 1.5) : 1);
    } else if (!head->paused) {
        head->time += ldexp(seconds, head->speed_power);
    }
    head->time = clamp(head->time, 0, end);
}

/* ---- Picking shots ---- */

double flight_end(const run_shot *shot) {
    const aim_weapon *weapon = shot->weapon;
    if (shot_is_beam(shot)) return fmax(shot_way_at(shot, AIM_HUGE).time, shot->launch);
    double life = shot->aim.fire ? longest_flight(weapon, &shot->aim) : 0;
    return clamp(shot->ended, shot->launch, shot->launch + life);
}

/* A shot's way as a flight that lasts some seconds. A ray is a bullet that takes one second. */
typedef struct shot_way {
    aim_weapon weapon;
    aim_shot aim;
    double seconds;
} shot_way;

static shot_way way_of(const run_shot *shot) {
    shot_way way = {*shot->weapon, shot->aim, flight_end(shot) - shot->launch};
    if (!way.weapon.hitscan) return way;
    aim_weapon bullet = aim_default_weapon();
    bullet.radius = way.weapon.radius;
    bullet.speed = 1;
    way.aim.velocity = ak_sub(shot->aim.point, shot->aim.origin);
    way.aim.speed = ak_length(way.aim.velocity);
    return (shot_way){bullet, way.aim, 1};
}

/* The log has the tick at which a wall or a body stopped a shot, and the gap that was then left to
 * its target. So the shot stopped when it first came that near, unless `age` is sooner. */
static double age_reached(const recorded_game *recording, const run_shot *shot, const shot_way *way,
                          double age) {
    enum { HALVINGS = 16 };
    if (shot->cause != MISS_WALL && shot->cause != MISS_OTHER_BODY) return age;
    const position_trail *trail = &recording->target_trails.items[shot->target];
    trail_shape shape = trail_shape_at(trail, shot->ended);
    aim_body_step body = {.t1 = age,
                          .radius = shape.radius,
                          .height = shape.height,
                          .up = recording->world.up,
                          .box = shape.box,
                          .forward = shape.forward};
    trail_at(trail, shot->ended, &body.p0);
    body.p1 = body.p0;
    double early = 0, late = age;
    for (int i = 0; i <= HALVINGS && early < late; i++) {
        bool is_near = aim_shot_judge(&way->weapon, &way->aim, &body, NULL).gap <= shot->gap;
        *(is_near ? &late : &early) = body.t1;
        body.t1 = (early + late) / 2;
    }
    return late;
}

aim_vec3 flight_place(const recorded_game *recording, const run_shot *shot, double time) {
    if (shot_has_way(shot)) return shot_way_at(shot, fmin(time, flight_end(shot))).at;
    shot_way way = way_of(shot);
    double age = time < flight_end(shot) ? fmax(time - shot->launch, 0) : way.seconds;
    return aim_shot_position(&way.weapon, &way.aim, age_reached(recording, shot, &way, age));
}

bool flight_fell_short(const recorded_game *recording, const run_shot *shot) {
    if (!shot->aim.fire || shot->aim.kind) return false;
    const aim_weapon *weapon = shot->weapon;
    const position_trail *trail = &recording->target_trails.items[shot->target];
    aim_vec3 target = shot->aim.point;
    trail_at(trail, shot->launch, &target);
    double end = shot->launch + flight_length(weapon, &shot->aim, target);
    trail_at(trail, fmin(end, shot->ended), &target);
    return shot_falls_short(weapon, &shot->aim, target);
}

short_text playback_shooter_name(const replay_session *session, uint32_t shooter,
                                 const char *kind) {
    uint32_t body = levels_body_of(&session->levels, session->recording, shooter);
    const char *name =
        body == NOWHERE ? "" : session->recording->roster.targets.items[body].def.name;
    return *name ? formatted("%s", name) : formatted("%s %u", kind, shooter + 1);
}

/* Once a replay has started again, its serials belong to other shots. */
const run_shot *playback_picked(const replay_session *session) {
    picked_shot pick = session->pick;
    if (pick.version != AS_PLAYED && session->pick_restarts != session->versions.restarts)
        return NULL;
    return shot_log_find(versions_log(&session->versions, pick.version), pick.serial);
}

void playback_choose(replay_session *session, uint32_t behaviour) {
    session->behaviour = behaviour;
    session->pick.serial = 0;
}

void playback_pick(replay_session *session, picked_shot pick) {
    session->pick = pick;
    session->pick_restarts = session->versions.restarts;
    const run_shot *shot = playback_picked(session);
    if (!shot) return;
    session->behaviour = shot->behaviour;
    playback_pause(session);
}

void playback_go_to_shot(replay_session *session, uint64_t serial) {
    playback_pick(session, (picked_shot){AS_PLAYED, serial});
    playback_seek(session, flight_end(playback_picked(session)));
}

/* The search starts from the picked shot if the playhead is still on it. It skips the shots of
 * other behaviours than the chosen one. */
void playback_pick_next(replay_session *session, int direction) {
    const shot_log *log = &session->recording->log;
    const run_shot *shot = playback_picked(session);
    double now = session->head.time;
    bool on_pick =
        shot && session->pick.version == AS_PLAYED && now >= shot->time && now <= flight_end(shot);
    uint64_t step = (uint64_t)direction;
    uint64_t serial = on_pick ? shot->serial + step : first_shot_from(log, now) + (direction > 0);
    while ((shot = shot_log_find(log, serial)) && session->behaviour != NOWHERE &&
           shot->behaviour != session->behaviour)
        serial += step;
    if (shot) playback_go_to_shot(session, serial);
}

/* ---- Writing, and leaving ---- */

bool playback_write(replay_session *session) {
    write_offer offer = tuning_write_offer(&session->tuning, session->behaviour);
    if (offer.tuned && !offer.refusal.text[0] && strcmp(offer.path, session->shown_file.text) != 0)
        fail(&offer.refusal,
             "Nothing was written: the script's whole path must be on screen first");
    if (!sliders_write(&offer, "choose a behaviour", &session->notices)) return false;
    versions_watch_disk(&session->versions);
    count_scores(session); /* The old script's scores must not be taken for the new one's. */
    return true;
}

static void leave(replay_session *session) {
    ui_leaving *leaving = &session->leaving;
    message_text why;
    leaving->has_quit = leaving->reason == LEAVING_TO_QUIT;
    leaving->reason = STAYING;
    if (leaving->has_quit) return;
    if (playback_open(session, leaving->next.text, &why))
        notify(&session->notices, "Opened %s", leaving->next.text);
    else
        complain(&session->notices, "%s", why.text);
}

/* Whether this behaviour, or the shelf for NOWHERE, has sliders that are in no file. */
static bool is_unsaved(const replay_session *session, uint32_t behaviour) {
    if (behaviour == NOWHERE) return shelf_unsaved_text(&session->tuning.shelf).text[0];
    return tuning_changes(&session->tuning, behaviour).count > 0;
}

/* Chooses the first behaviour from `first` on that has unwritten sliders, so that the question can
 * show them; or else the shelf. If nothing would be lost, the session leaves. */
static void ask_or_leave(replay_session *session, uint32_t first) {
    uint32_t next = first, count = session->tuning.scripts.count;
    while (next < count && !is_unsaved(session, next)) next++;
    if (next >= count) next = NOWHERE;
    if (is_unsaved(session, next))
        playback_choose(session, next);
    else
        leave(session);
}

void playback_quit(replay_session *session) {
    if (session->leaving.has_quit) return;
    session->leaving.reason = LEAVING_TO_QUIT;
    ask_or_leave(session, 0);
}

void playback_change_recording(replay_session *session, const char *path) {
    if (session->leaving.has_quit) return;
    session->leaving = (ui_leaving){LEAVING_TO_OPEN, formatted("%s", path), false};
    ask_or_leave(session, 0);
}

/* Saves what the question is about. Sliders that their script cannot take go to a new file. */
static bool save_asked_sliders(replay_session *session) {
    replay_tuning *tuning = &session->tuning;
    if (session->behaviour == NOWHERE) return shelf_save(&tuning->shelf, &session->notices);
    write_offer offer = tuning_write_offer(tuning, session->behaviour);
    if (offer.path && !offer.refusal.text[0]) return playback_write(session);
    tuning_shelve(tuning, session->behaviour, &tuning->shelf);
    return shelf_save(&tuning->shelf, &session->notices);
}

/* If the save fails, the question stands. */
void playback_answer(replay_session *session, ui_answer answer) {
    if (answer == ANSWER_SAVE && !save_asked_sliders(session)) return;
    if (answer == ANSWER_STAY)
        session->leaving.reason = STAYING;
    else if (session->behaviour == NOWHERE)
        leave(session);
    else
        ask_or_leave(session, session->behaviour + 1);
}

void playback_quit_at_once(replay_session *session) {
    if (session->leaving.has_quit) return;
    session->leaving.has_quit = true;
    for (uint32_t i = 0; i < session->tuning.scripts.count; i++)
        tuning_shelve(&session->tuning, i, &session->tuning.shelf);
    shelf_save(&session->tuning.shelf, &session->notices);
}

/* ---- The clock ---- */

void playback_advance(replay_session *session, double seconds) {
    ui_notices *notices = &session->notices;
    unsigned opened = session->opened;
    notices->clock += seconds;
    if (is_due(notices, &session->polled_at, POLL_INTERVAL))
        (session->lost ? look_for_new_recording : read_on)(session);
    if (is_due(notices, &session->watched_at, WATCH_INTERVAL) &&
        versions_watch_disk(&session->versions))
        notify(notices, "A script has changed on disk: replaying the fight with it");
    move_playhead(session, seconds);

    /* An edit to the script, or a new recording, may take away the sliders being asked about. */
    if (session->leaving.reason != STAYING && !session->leaving.has_quit &&
        (session->opened != opened || !is_unsaved(session, session->behaviour)))
        ask_or_leave(session, 0);
}

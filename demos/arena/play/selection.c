/* Which turrets are shown, which one is selected, which shot is explained, and whose turn it is. */
#include "play/play_session.h"

#define TURN_SECONDS 4. /* A granted claim is shown as a turret's turn for at most this long. */

/* A turret counts as taking turns for this many seconds after it last asked for a claim. */
#define RIVAL_SECONDS 30.

/* ---- Turrets ---- */

bool session_waits(const play_session *session) {
    return session->paused || session->laying_out || session->leaving.reason != STAYING;
}

bool session_shows(const play_session *session, int index) {
    int wave = session->game->scene.turrets[index].wave;
    return session->laying_out ? wave == 0 || wave == session->shown_wave
                               : turret_is_present(&session->game->turrets[index]);
}

void session_select(play_session *session, int id) {
    if (id != session->selected) session->pinned = 0;
    session->selected = id;
    session->selected_wall = NOTHING_SELECTED;
}

int session_selection(const play_session *session) {
    return game_find_turret(session->game, session->selected);
}

turret_def *session_selected_def(const play_session *session) {
    int index = session_selection(session);
    return index < 0 ? NULL : &session->game->scene.turrets[index];
}

static bool lists_a_volley(aim_world *world, aim_shooter shooter) {
    aim_step steps[MOST_STEPS];
    int count = aim_shooter_steps(world, shooter, steps, MOST_STEPS);
    for (int i = 0; i < count && i < MOST_STEPS; i++)
        if (steps[i].kind == AIM_STEP_FIRE || steps[i].kind == AIM_STEP_BEAM) return true;
    return false;
}

short_text session_attack_text(const play_session *session) {
    static const char *const names[] = {[AIM_WAITING] = "waiting",
                                        [AIM_TRACKING] = "tracking",
                                        [AIM_LOCKED] = "locked",
                                        [AIM_BEAMING] = "beaming"};
    const game_turret *turret = &session->game->turrets[session_selection(session)];
    const aim_action *action = &turret->action;
    if (action->phase == AIM_IDLE) return formatted("no target");
    if (action->phase == AIM_BEAMING || action->next_in >= AIM_HUGE ||
        !lists_a_volley(session->game->world, turret->shooter))
        return formatted("%s", names[action->phase]);
    return formatted("%s; %s in %.1f s", names[action->phase], *action->tag ? action->tag : "fires",
                     action->next_in);
}

/* ---- Shots ---- */

/* The selected turret's next fired shot before (-1) or after (1) the one with this serial. */
static const run_shot *shot_beyond(const play_session *session, uint64_t serial, int direction) {
    if (session->selected == NOTHING_SELECTED) return NULL;
    for (;;) {
        serial += (uint64_t)direction;
        const run_shot *shot = shot_log_find(&session->game->log, serial);
        if (!shot || (shot->aim.fire && (int)shot->shooter == session->selected)) return shot;
    }
}

/* Unless a shot is pinned, this is the newest that has its stages, and has an outcome or is a beam
 * that is on. */
const run_shot *session_shot(const play_session *session) {
    const run_shot *shot = shot_log_find(&session->game->log, session->pinned);
    if (shot) return shot;
    shot = shot_beyond(session, session->game->log.last_serial + 1, -1);
    while (shot && ((shot_is_open(shot) && !shot_is_beam(shot)) || !shot->why))
        shot = shot_beyond(session, shot->serial, -1);
    return shot;
}

void session_pin(play_session *session, const run_shot *shot) {
    session->selected = (int)shot->shooter;
    session->pinned = shot->serial;
}

void session_pin_next(play_session *session, int direction) {
    const run_shot *shown = session_shot(session);
    const run_shot *next = shown ? shot_beyond(session, shown->serial, direction) : NULL;
    if (shown) session_pin(session, next ? next : shown);
}

/* ---- Turns ---- */

/* The index of the shown turret, other than `except`, that most recently asked for a claim in the
 * last `seconds`; or -1. With `granted`, a claim that was refused does not count. */
static int last_to_claim(const play_session *session, double seconds, bool granted, int except) {
    const scene_game *game = session->game;
    const run_shot *shot = shot_log_find(&game->log, game->log.last_serial);
    for (; shot && shot->time > game_time(game) - seconds;
         shot = shot_log_find(&game->log, shot->serial - 1)) {
        aim_claim claim = shot->why ? shot->why->claim : AIM_CLAIM_NONE;
        if (claim == AIM_CLAIM_NONE || (granted && claim != AIM_CLAIM_GRANTED)) continue;
        int index = game_find_turret(game, (int)shot->shooter);
        if (index >= 0 && index != except && session_shows(session, index)) return index;
    }
    return -1;
}

int session_turn(const play_session *session) {
    int holder = last_to_claim(session, TURN_SECONDS, true, -1);
    return holder >= 0 && last_to_claim(session, RIVAL_SECONDS, false, holder) >= 0 ? holder : -1;
}

/* What shots.c offers: requests to a shooter's script, and the aiming of one shot. */
#ifndef AK_WORLD_SHOTS_H
#define AK_WORLD_SHOTS_H

#include "world/world.h"

/* ---- Engagements ---------------------------------------------------------------------------- */

/* The shooter's engagement with this target, however old, or NULL. Unless `remembers`, only the
 * present engagement is looked at. */
const ak_engagement *ak_engagement_with(const ak_shooter *shooter, uint64_t target, bool remembers);

/* Makes the engagement with this target the present engagement, or begins a new one if the shooter
 * has rested too long. If `remembers`, and memory allows, the engagement that it leaves is kept. */
void ak_engage(aim_world *world, ak_shooter *shooter, uint64_t target, bool remembers);

/* A shooter that fires at another target has kept its last one until now. */
void ak_note_turning_away(ak_shooter *shooter, aim_target next, double now);

/* ---- Requests to a script ------------------------------------------------------------------- */

/* All that is needed to call one of a shooter's methods about one target. It points into itself, so
 * it must not be moved or copied. */
typedef struct ak_request {
    aim_world *world;
    ak_shooter *shooter;
    ak_script *script; /* NULL if the shooter has no behaviour. */
    ak_level_callbacks callbacks;
    ak_call call; /* What the script is told, and what it answers. */
} ak_request;

/* The target must exist. It counts as visible unless the pose says that it is hidden. */
void ak_request_begin(ak_request *request, aim_world *world, ak_shooter *shooter, aim_target target,
                      const aim_pose *pose, const aim_weapon *weapon);

/* Seeds the random draws and the claims of :attack(), :choose() or :ended(). A call of :aim() gets
 * its seeds from its volley instead. */
void ak_request_seed(ak_request *request, uint64_t key);

/* Sets whether the target is visible and, if not, how long it has been hidden since `seen_at`. */
static inline void ak_request_set_visible(ak_request *request, bool visible, double seen_at) {
    ak_shot_context *ctx = &request->call.context;
    ctx->visible = visible;
    ctx->hidden_for = visible ? 0 : ak_min(ctx->now - seen_at, AIM_HUGE);
}

/* Makes the claims and the assignments to shared numbers of a call that succeeded take effect. */
void ak_request_commit(ak_request *request);

/* ---- A shot's aim --------------------------------------------------------------------------- */

/* Makes the request one for the shooter's next volley at the target or, with `continues`, for more
 * pellets of its last volley. Unless it is a preview, the volley counts toward the engagement. */
void ak_begin_volley(ak_request *request, bool remembers, bool continues, bool preview);

/* Decides the aim of one pellet, counted from 1, and describes it in *shot. Unless it is a preview,
 * the script's changes take effect, and if the shot is not held, *source is filled in and must in
 * the end be settled. `explanation` may be NULL. */
void ak_aim_shot(ak_request *request, int pellet, aim_explanation *explanation, aim_shot *shot,
                 ak_shot_source *source);

/* The direction of a full lead, with no script and no ray cast. */
aim_vec3 ak_plain_lead(aim_world *world, ak_shooter *shooter, aim_target target,
                       const aim_pose *pose, const aim_weapon *weapon);

static inline void ak_clear_explanation(aim_explanation *explanation) {
    if (!explanation) return;
    explanation->count = explanation->mark_count = 0;
    explanation->reason[0] = '\0';
    explanation->claim = AIM_CLAIM_NONE;
}

#endif

/* Calls to what the host knows of its level, with their answers made safe. */
#include "world/level.h"

static bool begin_callback(const ak_bound_level *bound) {
    if (bound->gun) ak_count_task(bound->gun->effort, AK_TASK_CALLBACK);
    return ak_locale_set(&bound->world->host.locale, false);
}

static double cast_hosts_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const ak_bound_level *bound = user;
    ak_host *host = &bound->world->host;
    if (!ak_sane_vec(from) || !ak_sane_vec(to)) return 1;
    bool entered = begin_callback(bound);
    double clear = host->def.ray_cast(host->def.user, from, to);
    ak_locale_set(&host->locale, entered);
    if (!(clear >= 0 && clear < 1)) clear = 1;
    if (bound->gun && bound->world->recorder.on)
        ak_recorder_add_ray(&bound->world->recorder, from, to, clear, bound->world->fight.up);
    return clear;
}

static bool follow_hosts_path(void *user, double seconds, aim_vec3 *position) {
    const ak_bound_level *bound = user;
    ak_host *host = &bound->world->host;
    if (!ak_sane(seconds)) return false;
    bool entered = begin_callback(bound);
    bool known =
        host->def.path(host->def.user, bound->target, bound->world->fight.now + seconds, position);
    ak_locale_set(&host->locale, entered);
    known = known && ak_sane_vec(*position);
    if (bound->gun) {
        AK_RECORD(&bound->world->recorder, known ? AK_R_ON_PATH : AK_R_OFF_PATH,
                  .target = bound->target,
                  .question = ak_path_question(bound->target, bound->world->fight.now + seconds),
                  .vector = known ? *position : ak_vec(0, 0, 0));
    }
    return known;
}

void ak_bind_level(ak_bound_level *bound, aim_world *world, aim_target target, const ak_gun *gun) {
    const aim_world_def *def = &world->host.def;
    ak_level level = {bound, def->ray_cast ? cast_hosts_ray : NULL,
                      def->path ? follow_hosts_path : NULL};
    *bound = (ak_bound_level){level, world, target, gun};
}

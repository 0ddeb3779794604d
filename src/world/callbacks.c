/* A world's use of its host's callbacks: it logs refusals and warnings, and asks about walls and
 * rails. */
#include <stdarg.h>
#include <stdio.h>

#include "world/world.h"

/* ---- Refusals and warnings ------------------------------------------------------------------ */

static void log_once(aim_world *world, aim_log_level level, const char *text) {
    ak_logged *logged = level == AIM_LOG_WARNING ? &world->warned : &world->logged;
    ak_message message;
    ak_message_begin(&message, level, NULL, 0);
    ak_message_add(&message, "%s", text);
    ak_host_log_once(&world->host, logged, &message, ak_message_key(&message));
}

aim_status ak_refuse(aim_world *world, aim_status status, const char *format, ...) {
    size_t used = (size_t)snprintf(world->error, sizeof world->error, "%s: ", world->busy);
    bool entered = ak_locale_set(&world->host.locale, true);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->error + used, sizeof world->error - used, format, arguments);
    va_end(arguments);
    ak_locale_set(&world->host.locale, entered);
    log_once(world, AIM_LOG_ERROR, world->error);
    return ak_leave(world, status);
}

aim_status ak_refuse_no_memory(aim_world *world) {
    return ak_refuse(world, AIM_NO_MEMORY, "not enough memory");
}

void ak_report_no_memory(aim_world *world, const char *lost) {
    const char *call = world->busy;
    ak_refuse(world, AIM_NO_MEMORY, "not enough memory for %s", lost);
    world->busy = call;
}

const char *aim_world_error(const aim_world *world) {
    return world && world->error[0] ? world->error : NULL;
}

void ak_world_warn(aim_world *world, const char *format, ...) {
    char text[sizeof world->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_once(world, AIM_LOG_WARNING, text);
}

void ak_check_defaults(aim_world *world, uint32_t from_defaults, const char *function,
                       const char *harm) {
    if (from_defaults == AK_FROM_DEFAULTS) return;
    const char *call = world->busy ? world->busy : "aim_world_create";
    ak_world_warn(world, "%s: start from %s(); without it, %s", call, function, harm);
}

/* ---- Walls and rails ------------------------------------------------------------------------ */

/* Counts the call and switches to the host's locale. Returns what to switch back to. */
static bool begin_callback(const ak_level_callbacks *callbacks) {
    if (callbacks->gun) ak_count_task(callbacks->gun->effort, AK_TASK_CALLBACK);
    return ak_locale_set(&callbacks->world->host.locale, false);
}

/* An answer that is not from 0 to 1 is taken to mean that the way is clear. */
static double cast_hosts_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const ak_level_callbacks *callbacks = user;
    ak_host *host = &callbacks->world->host;
    if (!ak_sane_vec(from) || !ak_sane_vec(to)) return 1;
    bool entered = begin_callback(callbacks);
    double clear = host->def.ray_cast(host->def.user, from, to);
    ak_locale_set(&host->locale, entered);
    clear =
        clear >= 0 && clear < 1 ? fabs(clear) : 1; /* A recording does not keep the sign of 0. */
    if (callbacks->gun)
        AK_RECORD(&callbacks->world->recorder, AK_R_RAY, .question = ak_ray_question(from, to),
                  .number = clear);
    return clear;
}

/* A position that is not finite is taken to mean that the target is not on rails. */
static bool follow_hosts_path(void *user, double seconds, aim_vec3 *position) {
    const ak_level_callbacks *callbacks = user;
    ak_host *host = &callbacks->world->host;
    if (!ak_sane(seconds)) return false;
    bool entered = begin_callback(callbacks);
    bool known = host->def.path(host->def.user, callbacks->target,
                                callbacks->world->state.now + seconds, position);
    ak_locale_set(&host->locale, entered);
    known = known && ak_sane_vec(*position);
    if (callbacks->gun) {
        AK_RECORD(&callbacks->world->recorder, known ? AK_R_ON_PATH : AK_R_OFF_PATH,
                  .target = callbacks->target,
                  .question =
                      ak_path_question(callbacks->target, callbacks->world->state.now + seconds),
                  .vector = known ? *position : ak_vec(0, 0, 0));
    }
    return known;
}

void ak_bind_callbacks(ak_level_callbacks *callbacks, aim_world *world, aim_target target,
                       const ak_gun *gun) {
    const aim_world_def *def = &world->host.def;
    ak_level level = {callbacks, def->ray_cast ? cast_hosts_ray : NULL,
                      def->path ? follow_hosts_path : NULL};
    *callbacks = (ak_level_callbacks){level, world, target, gun};
}

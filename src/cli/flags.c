/* Every flag of the command, and how its value is read. */
#include "cli/flags.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Readers of values: each read_ function is a flag_reader ---- */

enum { MAX_PELLETS = 1024 }; /* The most that the library allows in a volley. */

/* Reads the number that the text starts with, and returns the rest of the text. Returns NULL if
 * there is no number, or if the number is beyond AIM_HUGE. */
static const char *take_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && fabs(*value) <= AIM_HUGE ? end : NULL;
}

static bool is_number(const char *text, double *value) {
    const char *rest = take_number(text, value);
    return rest && !*rest;
}

static bool is_whole_number(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static const char *read_positive(const char *text, void *field) {
    double *value = field;
    return is_number(text, value) && *value >= 1 / AIM_HUGE ? NULL : "a number above 0";
}

static const char *read_not_negative(const char *text, void *field) {
    double *value = field;
    return is_number(text, value) && *value >= 0 ? NULL : "a number, 0 or more";
}

static const char *read_signed(const char *text, void *field) {
    return is_number(text, field) ? NULL : "a number";
}

static const char *read_rate(const char *text, void *field) {
    double *value = field;
    const char *rest = take_number(text, value);
    if (rest && strcmp(rest, "%") == 0) {
        *value /= 100;
        rest++;
    }
    if (rest && !*rest && *value >= 0 && *value <= 1) return NULL;
    return "a fraction from 0 to 1, or a percentage such as 30%";
}

static const char *read_seed(const char *text, void *field) {
    return is_whole_number(text, field) ? NULL : "a whole number from 0 to 2^64 - 1";
}

static const char *read_count(const char *text, void *field) {
    return is_whole_number(text, field) && *(uint64_t *)field > 0 ? NULL : "a whole number above 0";
}

static const char *read_pellets(const char *text, void *field) {
    uint64_t count;
    if (!is_whole_number(text, &count) || count < 1 || count > MAX_PELLETS)
        return "a whole number from 1 to 1024";
    *(int *)field = (int)count;
    return NULL;
}

static bool is_vector(const char *text, aim_vec3 *vector) {
    const char *rest = take_number(text, &vector->x);
    rest = rest && *rest == ',' ? take_number(rest + 1, &vector->y) : NULL;
    return rest && *rest == ',' && is_number(rest + 1, &vector->z);
}

static const char *read_vector(const char *text, void *field) {
    return is_vector(text, field) ? NULL : "a vector X,Y,Z";
}

static const char *read_gravity(const char *text, void *field) {
    aim_vec3 *gravity = field;
    double down;
    if (is_number(text, &down) && down >= 0) {
        *gravity = (aim_vec3){0, 0, 0 - down}; /* Plain -down would turn 0 into -0. */
        return NULL;
    }
    return is_vector(text, gravity) ? NULL : "a downward pull of 0 or more, or a vector X,Y,Z";
}

static const char *read_arc(const char *text, void *field) {
    bool high = strcmp(text, "high") == 0;
    *(aim_arc *)field = high ? AIM_ARC_HIGH : AIM_ARC_LOW;
    return high || strcmp(text, "low") == 0 ? NULL : "low or high";
}

static const char *read_integrator(const char *text, void *field) {
    static const char *const names[] = {[AIM_EXACT] = "exact",
                                        [AIM_EXPLICIT_EULER] = "explicit",
                                        [AIM_SEMI_IMPLICIT_EULER] = "semi-implicit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) != 0) continue;
        *(aim_integrator *)field = (aim_integrator)i;
        return NULL;
    }
    return "exact, explicit or semi-implicit";
}

static const char *read_columns(const char *text, void *field) {
    size_t names = 0;
    bool has_blank = false;
    for (const char *name = text; name; name = *name ? name + 1 : NULL, names++) {
        size_t size = strcspn(name, ",");
        has_blank |= size == 0;
        name += size;
    }
    *(const char **)field = text;
    return !has_blank && (names == 3 || names == 4) ? NULL : "three or four names, as in t,x,z,y";
}

static const char *read_time_unit(const char *text, void *field) {
    static const char *const names[] = {"s", "ms", "us", "ns"};
    double *per_second = field;
    *per_second = 1;
    for (size_t i = 0; i < COUNT_OF(names); i++, *per_second *= 1000)
        if (strcmp(text, names[i]) == 0) return NULL;
    return "s, ms, us or ns";
}

/* ---- The flags ---- */

#define AT(field) offsetof(command_line, field)

enum {
    FOR_RUNS = FOR_EVAL | FOR_TUNE,     /* These score runs, of any source. */
    FOR_DUELS = FOR_RUNS | PLAY_TRACE,  /* These can play the ring duel. */
    FOR_SCRIPTS = FOR_RUNS | FOR_CHECK, /* These are given behaviours on the command line. */
    FOR_ALL = FOR_SCRIPTS | FOR_TEST
};

/* The rows are in the order of the help. A new flag is a row here and a field of command_line.
 * weapon.inherit has no flag, because the duel's shooter stands still. */
static const flag flags[] = {
    {"The goal", "param", "NAME", read_text, AT(param), FOR_TUNE,
     "the param to vary, between its min and max"},
    {NULL, "hit-rate", "X", read_rate, AT(hit_rate), FOR_TUNE,
     "the hit rate to reach, such as 0.3 or 30%"},
    {NULL, "best", NULL, NULL, AT(best), FOR_TUNE, "find the highest hit rate instead"},
    {NULL, "time-to-kill", "SECONDS", read_positive, AT(time_to_kill), FOR_TUNE,
     "or the time in which a scene's player is killed"},
    {NULL, "damage-rate", "D", read_not_negative, AT(damage_rate), FOR_TUNE,
     "or the damage to deal each second"},
    {NULL, "most-damage", NULL, NULL, AT(most_damage), FOR_TUNE, "or the most damage a second"},
    {NULL, "write", NULL, NULL, AT(write), FOR_TUNE,
     "save the value in the preset, or as the default"},

    {"The behaviour", "set", "NAME=VALUE", read_setting, AT(settings), FOR_SCRIPTS,
     "a param, game.NAME, target.NAME or shooter.NAME"},
    {NULL, "preset", "NAME", read_text, AT(preset), FOR_SCRIPTS | PLAY_ANY,
     "one of its presets, such as hard"},
    {NULL, "each-preset", NULL, NULL, AT(each_preset), FOR_EVAL, "one table of all its presets"},
    {NULL, "seed", "N", read_seed, AT(seed), FOR_DUELS | PLAY_SCENE,
     "keys its random draws, on a trace or in a scene"},
    {NULL, "strict", NULL, NULL, AT(strict), FOR_CHECK, "fail on a warning too"},

    {"With a scene or a recording", "scene", "FILE", read_text, AT(scene), FOR_RUNS,
     "play this scene, with no one at the controls"},
    {NULL, "seconds", "SECONDS", read_positive, AT(seconds), FOR_RUNS | PLAY_SCENE,
     "of each run of the scene (60)"},
    {NULL, "seeds", "N", read_count, AT(seeds), FOR_DUELS | PLAY_SCENE,
     "runs of the scene (10; tune takes what it needs)"},
    {NULL, "in-place-of", "NAME", read_text, AT(in_place_of),
     FOR_RUNS | PLAY_SCENE | PLAY_RECORDING, "only the shooters of the behaviour NAME"},
    {NULL, "as-recorded", NULL, NULL, AT(as_recorded), FOR_EVAL,
     "replay the recorded scripts, and their reloads"},

    {"Reading a trace", "columns", "T,X,Y[,Z]", read_columns, AT(format.columns), FOR_DUELS,
     "the names of the time, the ground axes and the height"},
    {NULL, "by", "COLUMN", read_text, AT(format.by), FOR_DUELS,
     "make a trace of each value, such as each player"},
    {NULL, "time-unit", "UNIT", read_time_unit, AT(format.per_second), FOR_DUELS,
     "s, ms, us or ns (s)"},

    {"The duel, in the trace's units (* is inferred if left out)", "distance", "D", read_positive,
     AT(duel.distance), FOR_DUELS, "* from the shooter to the target"},
    {NULL, "speed", "S", read_positive, AT(duel.weapon.speed), FOR_DUELS, "* of a shot at launch"},
    {NULL, "radius", "R", read_positive, AT(duel.radius), FOR_DUELS, "* of the target"},
    {NULL, "teleport-speed", "T", read_positive, AT(duel.teleport_speed), FOR_DUELS,
     "a faster step is a teleport, such as a respawn"},
    {NULL, "max-speed", "M", read_not_negative, AT(duel.max_speed), FOR_DUELS,
     "its top speed, falls too, for shot:spare()"},
    {NULL, "interval", "SECONDS", read_positive, AT(duel.interval), FOR_DUELS,
     "between shots, if it has no attack (0.25)"},
    {NULL, "round", "STEP", read_not_negative, AT(duel.round), FOR_DUELS,
     "the shooter sees positions rounded to this"},
    {NULL, "flies", NULL, NULL, AT(duel.flies), FOR_DUELS,
     "the target flies, and is not bound to the ground"},
    {NULL, "flat", NULL, NULL, AT(duel.flat), FOR_DUELS, "predict it in x and y only"},
    {NULL, "height", "H", read_not_negative, AT(duel.height), FOR_DUELS,
     "the target is an upright capsule this tall"},

    {"Other weapons (the first four replace --speed)", "hitscan", NULL, NULL,
     AT(duel.weapon.hitscan), FOR_DUELS, "a shot that arrives at once"},
    {NULL, "flight-time", "SECONDS", read_positive, AT(duel.weapon.flight_time), FOR_DUELS,
     "a lob that always takes this long"},
    {NULL, "apex", "HEIGHT", read_positive, AT(duel.weapon.apex), FOR_DUELS,
     "a lob that peaks this high"},
    {NULL, "ground-speed", "S", read_positive, AT(duel.weapon.ground_speed), FOR_DUELS,
     "a lob with this speed over the ground"},
    {NULL, "gravity", "G", read_gravity, AT(duel.weapon.gravity), FOR_DUELS,
     "pulls shots down z; or a vector, X,Y,Z"},
    {NULL, "arc", "low|high", read_arc, AT(duel.weapon.arc), FOR_DUELS,
     "which way a lob goes (low)"},
    {NULL, "thrust", "A", read_not_negative, AT(duel.weapon.thrust), FOR_DUELS,
     "a rocket's acceleration"},
    {NULL, "top-speed", "S", read_not_negative, AT(duel.weapon.top_speed), FOR_DUELS,
     "where its thrust stops"},
    {NULL, "drag", "K", read_not_negative, AT(duel.weapon.drag), FOR_DUELS,
     "per second: dv/dt = gravity - K (v - wind)"},
    {NULL, "wind", "X,Y,Z", read_vector, AT(duel.weapon.wind), FOR_DUELS, "it acts through drag"},
    {NULL, "friction", "A", read_not_negative, AT(duel.weapon.friction), FOR_DUELS,
     "the speed lost each second, until the shot stops"},
    {NULL, "windup", "SECONDS", read_not_negative, AT(duel.weapon.windup), FOR_DUELS,
     "from the aim to the launch"},
    {NULL, "muzzle", "LENGTH", read_not_negative, AT(duel.weapon.muzzle), FOR_DUELS,
     "of the barrel"},
    {NULL, "muzzle-left", "D", read_signed, AT(duel.weapon.muzzle_left), FOR_DUELS,
     "the barrel sits this far left of its pivot"},
    {NULL, "muzzle-up", "D", read_signed, AT(duel.weapon.muzzle_up), FOR_DUELS,
     "and this far above it"},
    {NULL, "lifetime", "SECONDS", read_positive, AT(duel.weapon.lifetime), FOR_DUELS,
     "the longest that a shot can fly"},
    {NULL, "shot-radius", "R", read_not_negative, AT(duel.weapon.radius), FOR_DUELS,
     "a shot's size"},
    {NULL, "damage", "D", read_not_negative, AT(duel.weapon.damage), FOR_DUELS,
     "of a shot that touches the target (1)"},
    {NULL, "blast", "R", read_not_negative, AT(duel.weapon.blast), FOR_DUELS,
     "a shot hurts this far from where it stops"},
    {NULL, "bursts-at-aim", NULL, NULL, AT(duel.weapon.bursts_at_aim), FOR_DUELS,
     "a shot stops at its aim point, like flak"},
    {NULL, "integrator", "KIND", read_integrator, AT(duel.weapon.integrator), FOR_DUELS,
     "exact, or explicit or semi-implicit Euler"},
    {NULL, "step", "SECONDS", read_positive, AT(duel.weapon.step), FOR_DUELS, "of that integrator"},
    {NULL, "pellets", "N", read_pellets, AT(duel.pellets), FOR_DUELS, "shots in each volley (1)"},

    {"Output", "json", NULL, NULL, AT(json), FOR_RUNS, "print one JSON object instead"},
    {NULL, "shots", "FILE", read_text, AT(shots_path), FOR_EVAL,
     "write a CSV row for each shot fired"},
    {NULL, "plot", "FILE.svg", read_text, AT(plot_path), FOR_EVAL,
     "draw the hits, and how near the misses came"},

    {"Help", "help", NULL, NULL, AT(help), FOR_ALL, "show this page"},
};

_Static_assert(COUNT_OF(flags) <= MAX_FLAGS, "options_read has room for every flag");

static bool take_file(void *out, const char *word, message_text *why) {
    (void)why;
    command_line *call = out;
    call->files[call->file_count++] = word;
    return true;
}

/* Remembers the flags that a call with another kind of source must refuse. */
static void note_flag(void *out, const flag *given) {
    command_line *call = out;
    if ((given->subcommands & PLAY_ANY) == PLAY_TRACE) call->trace_flag = given->name;
    call->has_seed |= given->offset == AT(seed);
}

command_syntax flags_of(flag_use use, const char *subcommand_name) {
    return (command_syntax){flags, COUNT_OF(flags), take_file, use, subcommand_name, note_flag};
}

bool flags_agree(const duel_setup *duel, const char *dashes, message_text *why) {
    if (duel->weapon.step > 0 && duel->weapon.integrator == AIM_EXACT)
        return fail(why, "%sstep needs %sintegrator", dashes, dashes);
    if (duel->flat && duel->flies)
        return fail(why, "%sflat and %sflies do not go together", dashes, dashes);
    return true;
}

/* ---- What a call asked for ---- */

command_line command_line_default(void) {
    return (command_line){.seed = aim_default_world_def().seed,
                          .duel = duel_default_setup(),
                          .hit_rate = -1,
                          .damage_rate = -1};
}

solo_world_def command_line_world(const command_line *call, const char *behaviour) {
    solo_world_def def = solo_world_default_def(behaviour);
    def.settings = &call->settings;
    def.preset = call->preset;
    def.world.seed = call->seed;
    return def;
}

/* Every flag, in the order of the help. A new flag is a row here and a field of `options`. */
#include "cli/flags.h"

#include "cli/values.h"

#define AT(field) offsetof(options, field)

enum {
    FOR_DUELS = FOR_EVAL | FOR_TUNE,
    FOR_SCRIPTS = FOR_DUELS | FOR_CHECK,
    FOR_ALL = FOR_SCRIPTS | FOR_TEST
};

/* weapon.inherit has no flag, because the duel's shooter stands still. */
static const flag flags[] = {
    {"The goal", "param", "NAME", read_text, AT(param), FOR_TUNE,
     "the param to vary, between its min and max"},
    {NULL, "hit-rate", "X", read_rate, AT(hit_rate), FOR_TUNE,
     "the hit rate to reach, such as 0.3 or 30%"},
    {NULL, "best", NULL, NULL, AT(best), FOR_TUNE, "find the highest hit rate instead"},

    {"The behaviour", "set", "NAME=VALUE", read_setting, AT(settings), FOR_SCRIPTS,
     "a param, game.NAME, target.NAME or shooter.NAME"},
    {NULL, "preset", "NAME", read_text, AT(preset), FOR_SCRIPTS,
     "one of its presets, such as hard"},
    {NULL, "seed", "N", read_seed, AT(seed), FOR_DUELS, "keys its random draws, on a trace"},
    {NULL, "strict", NULL, NULL, AT(strict), FOR_CHECK, "fail on a warning too"},

    {"With a recording", "in-place-of", "NAME", read_text, AT(in_place_of), FOR_DUELS,
     "only the shooters of the game's behaviour NAME"},
    {NULL, "as-recorded", NULL, NULL, AT(as_recorded), FOR_EVAL,
     "replay the recorded scripts, and their reloads"},

    {"The duel, in the trace's units (* is inferred if left out)", "distance", "D", read_positive,
     AT(duel.distance), FOR_DUELS, "* from the shooter to the target"},
    {NULL, "speed", "S", read_positive, AT(duel.weapon.speed), FOR_DUELS, "* of a shot at launch"},
    {NULL, "radius", "R", read_positive, AT(duel.radius), FOR_DUELS, "* of the target"},
    {NULL, "teleport-speed", "T", read_positive, AT(duel.teleport_speed), FOR_DUELS,
     "a faster step is a jump, such as a respawn"},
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
     "a shot's size or splash"},
    {NULL, "integrator", "KIND", read_integrator, AT(duel.weapon.integrator), FOR_DUELS,
     "exact, or explicit or semi-implicit Euler"},
    {NULL, "step", "SECONDS", read_positive, AT(duel.weapon.step), FOR_DUELS, "of that integrator"},
    {NULL, "pellets", "N", read_pellets, AT(duel.pellets), FOR_DUELS, "shots in each volley (1)"},

    {"Output", "json", NULL, NULL, AT(json), FOR_DUELS, "print one JSON object instead"},
    {NULL, "shots", "FILE", read_text, AT(shots_path), FOR_EVAL,
     "write a CSV row for each shot fired"},
    {NULL, "plot", "FILE.svg", read_text, AT(plot_path), FOR_EVAL,
     "draw the hits, and how near the misses came"},

    {"Help", "help", NULL, NULL, AT(help), FOR_ALL, "show this page"},
};

static bool take_file(void *out, const char *word, Message *why) {
    (void)why;
    options *call = out;
    call->files[call->file_count++] = word;
    return true;
}

bool flag_is_of_duel(const flag *f) {
    return f->offset >= AT(duel) && f->offset < AT(duel) + sizeof(duel_setup);
}

bool flags_agree(const duel_setup *duel, const char *dashes, Message *why) {
    if (duel->weapon.step > 0 && duel->weapon.integrator == AIM_EXACT)
        return fail(why, "%sstep needs %sintegrator", dashes, dashes);
    if (duel->flat && duel->flies)
        return fail(why, "%sflat and %sflies do not go together", dashes, dashes);
    return true;
}

static void note_flag(void *out, const flag *given) {
    options *call = out;
    if (flag_is_of_duel(given) || given->offset == AT(seed)) call->duel_flag = given->name;
}

command_syntax flags_of(subcommand_id id, const char *name) {
    return (command_syntax){flags, COUNT_OF(flags), take_file, id, name, note_flag};
}

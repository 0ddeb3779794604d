/* Readers for the kinds of value that a flag can take. */
#include "cli/values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PELLETS = 1000 };

/* Returns what follows the number, or NULL if the text does not start with a usable one. */
static const char *take_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && fabs(*value) <= AIM_HUGE ? end : NULL;
}

static bool is_number(const char *text, double *value) {
    const char *rest = take_number(text, value);
    return rest && !*rest;
}

static bool is_whole(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

const char *read_positive(const char *text, void *field) {
    double *value = field;
    return is_number(text, value) && *value >= 1 / AIM_HUGE ? NULL : "a number above 0";
}

const char *read_not_negative(const char *text, void *field) {
    double *value = field;
    return is_number(text, value) && *value >= 0 ? NULL : "a number, 0 or more";
}

const char *read_signed(const char *text, void *field) {
    return is_number(text, field) ? NULL : "a number";
}

const char *read_rate(const char *text, void *field) {
    double *value = field;
    const char *rest = take_number(text, value);
    if (rest && strcmp(rest, "%") == 0) {
        *value /= 100;
        rest++;
    }
    if (rest && !*rest && *value >= 0 && *value <= 1) return NULL;
    return "a fraction from 0 to 1, or a percentage such as 30%";
}

const char *read_seed(const char *text, void *field) {
    return is_whole(text, field) ? NULL : "a whole number from 0 to 2^64 - 1";
}

const char *read_pellets(const char *text, void *field) {
    uint64_t count;
    if (!is_whole(text, &count) || count < 1 || count > MAX_PELLETS)
        return "a whole number from 1 to 1000";
    *(int *)field = (int)count;
    return NULL;
}

static bool is_vector(const char *text, aim_vec3 *vector) {
    const char *rest = take_number(text, &vector->x);
    rest = rest && *rest == ',' ? take_number(rest + 1, &vector->y) : NULL;
    return rest && *rest == ',' && is_number(rest + 1, &vector->z);
}

const char *read_vector(const char *text, void *field) {
    return is_vector(text, field) ? NULL : "a vector X,Y,Z";
}

const char *read_gravity(const char *text, void *field) {
    aim_vec3 *gravity = field;
    double down;
    if (is_number(text, &down) && down >= 0) {
        *gravity = (aim_vec3){0, 0, 0 - down};
        return NULL;
    }
    return is_vector(text, gravity) ? NULL : "a downward pull of 0 or more, or a vector X,Y,Z";
}

const char *read_arc(const char *text, void *field) {
    bool high = strcmp(text, "high") == 0;
    *(aim_arc *)field = high ? AIM_ARC_HIGH : AIM_ARC_LOW;
    return high || strcmp(text, "low") == 0 ? NULL : "low or high";
}

const char *read_integrator(const char *text, void *field) {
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

static setting_kind take_owner(const char **text) {
    static const char *const owners[] = {
        [SET_GAME] = "game.", [SET_TARGET] = "target.", [SET_SHOOTER] = "shooter."};
    for (size_t kind = SET_GAME; kind < COUNT_OF(owners); kind++) {
        if (strncmp(*text, owners[kind], strlen(owners[kind])) != 0) continue;
        *text += strlen(owners[kind]);
        return (setting_kind)kind;
    }
    return SET_PARAM;
}

const char *read_setting(const char *text, void *field) {
    setting_list *list = field;
    setting item = {.kind = take_owner(&text)};
    size_t size = strcspn(text, "=");
    if (size == 0 || !text[size]) return "NAME=VALUE";
    item.text = text + size + 1;
    if (!is_number(item.text, &item.value)) item.value = NAN;
    if (item.kind != SET_PARAM && isnan(item.value)) return "NAME=NUMBER";
    if (memchr(text, '.', size)) return "a param, game.NAME, target.NAME or shooter.NAME";
    if (size >= sizeof item.name) return "a name of up to 31 bytes";
    memcpy(item.name, text, size);

    /* A later value for the same name replaces the earlier one. */
    const setting *earlier = settings_find(list, item.kind, item.name);
    size_t slot = earlier ? (size_t)(earlier - list->items) : list->count;
    if (slot == MAX_SETTINGS) return "one of at most 64 names";
    if (slot == list->count) list->count++;
    list->items[slot] = item;
    return NULL;
}

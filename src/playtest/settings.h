/* Settings: the NAME=VALUE pairs of --set, and of `set` in a test. A setting overrides a param, or
 * stands in for a number that a game would set on its world, a target or a shooter. */
#ifndef PLAYTEST_SETTINGS_H
#define PLAYTEST_SETTINGS_H

#include "aimkit.h"
#include "playtest/text.h"

typedef enum setting_kind { SET_PARAM, SET_GAME, SET_TARGET, SET_SHOOTER } setting_kind;

typedef struct setting {
    setting_kind kind;
    char name[32];    /* Has room for the longest name that the library allows. */
    double value;     /* NaN if the typed value is not a number. */
    const char *text; /* The value as typed, which a boolean or a string needs. It may be NULL. */
} setting;

enum { MAX_SETTINGS = 64 };

typedef struct setting_list {
    setting items[MAX_SETTINGS];
    size_t count;
} setting_list;

setting setting_of_param(const char *name, double value, const char *text);

/* Returns NULL if there is no such setting, or if `list` is NULL. */
const setting *settings_find(const setting_list *list, setting_kind kind, const char *name);

/* A flag_reader whose field is a setting_list. It adds a pair such as "gap=2" or "game.level=3",
 * and refuses a name that the list already has. The setting points into `text`. */
const char *read_setting(const char *text, void *field);

/* Sets a number of the game's, or of the target or the shooter that has this id. False if the
 * library refuses it, as it does a number that has the name of a built-in field. */
bool setting_set_number(const setting *item, aim_world *world, uint64_t id, message_text *why);

/* Gives one shooter the setting's value for `param`, which is the param that the setting names. */
bool setting_override(const setting *item, const aim_any_param *param, aim_world *world,
                      aim_shooter shooter, message_text *why);

#endif

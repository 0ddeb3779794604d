/* What --set and its like ask for: values for params, and numbers that a game would set. */
#ifndef PLAYTEST_SETTINGS_H
#define PLAYTEST_SETTINGS_H

#include "aimkit.h"
#include "playtest/message.h"

typedef enum setting_kind { SET_PARAM, SET_GAME, SET_TARGET, SET_SHOOTER } setting_kind;

/* A value for a param, or one of the numbers that a game would set. */
typedef struct setting {
    setting_kind kind;
    char name[32];    /* As long as the library allows. */
    double value;     /* NaN if the text is not a number. */
    const char *text; /* As it was typed, for a boolean or a string. Or NULL. */
} setting;

enum { MAX_SETTINGS = 64 };

typedef struct setting_list {
    setting items[MAX_SETTINGS];
    size_t count;
} setting_list;

setting setting_of_param(const char *name, double value, const char *text);

/* NULL if the list has none, or is NULL itself. */
const setting *settings_find(const setting_list *list, setting_kind kind, const char *name);

/* Overrides `param`, which has the setting's name, for one shooter. */
bool setting_override(const setting *item, const aim_any_param *param, aim_world *world,
                      aim_shooter shooter, Message *why);

#endif

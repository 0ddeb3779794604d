/* Params' values of every kind, as plain data. */
#ifndef SCENE_VALUES_H
#define SCENE_VALUES_H

#include "aimkit.h"

enum { MAX_PARAMS = 32, MAX_PRESETS = 32, NAME_SIZE = 32, STRING_SIZE = 64 };

typedef struct Datum {
    aim_param_kind kind;
    double number; /* 0 or 1 for a boolean. */
    char string[STRING_SIZE];
} Datum;

typedef struct Value {
    char name[NAME_SIZE];
    Datum datum;
    Datum base; /* For a tuned value, the script's own when it was tuned. */
} Value;

typedef struct Values {
    int count;
    Value at[MAX_PARAMS];
} Values;

typedef struct DatumText {
    char text[STRING_SIZE];
} DatumText;

Datum number_datum(double number);
Datum boolean_datum(bool truth);
Datum string_datum(const char *string); /* Cut short to fit. */
Datum param_datum(const aim_any_param *param);
bool datum_same(Datum a, Datum b);
DatumText datum_text(Datum datum); /* For people to read. */

const Value *values_find(const Values *values, const char *name);
Value *values_set(Values *values, const char *name, Datum datum); /* NULL if it does not fit. */

#endif

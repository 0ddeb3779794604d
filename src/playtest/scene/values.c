/* Makes, compares and lists values. */
#include "playtest/scene/values.h"

#include <string.h>

#include "playtest/message.h"

Datum number_datum(double number) {
    return (Datum){.kind = AIM_NUMBER, .number = number};
}

Datum boolean_datum(bool truth) {
    return (Datum){.kind = AIM_BOOLEAN, .number = truth};
}

Datum string_datum(const char *string) {
    Datum datum = {.kind = AIM_STRING};
    print_to(datum.string, sizeof datum.string, "%s", string);
    return datum;
}

Datum param_datum(const aim_any_param *param) {
    if (param->kind == AIM_STRING) return string_datum(param->string);
    return (Datum){.kind = param->kind, .number = param->value};
}

bool datum_same(Datum a, Datum b) {
    return a.kind == b.kind && a.number == b.number && strcmp(a.string, b.string) == 0;
}

DatumText datum_text(Datum datum) {
    DatumText out;
    const char *truth = datum.number != 0 ? "true" : "false";
    if (datum.kind == AIM_NUMBER)
        print_to(out.text, sizeof out.text, "%g", datum.number);
    else
        print_to(out.text, sizeof out.text, "%s", datum.kind == AIM_STRING ? datum.string : truth);
    return out;
}

const Value *values_find(const Values *values, const char *name) {
    for (int i = 0; i < values->count; i++)
        if (strcmp(values->at[i].name, name) == 0) return &values->at[i];
    return NULL;
}

Value *values_set(Values *values, const char *name, Datum datum) {
    const Value *found = values_find(values, name);
    int index = found ? (int)(found - values->at) : values->count;
    if (index == MAX_PARAMS || strlen(name) >= NAME_SIZE) return NULL;
    if (!found) print_to(values->at[values->count++].name, NAME_SIZE, "%s", name);
    values->at[index].datum = datum;
    return &values->at[index];
}

/* Words that several parts of the screen share. */
#include "names.h"

#include <string.h>

Path scene_name(const char *path) {
    return *path ? path_stem(path) : path_of("your scripts");
}

static void append_value(Path *name, const Value *value) {
    size_t used = strlen(name->text);
    print_to(name->text + used, sizeof name->text - used, " · %s %s", value->name,
             datum_text(value->datum).text);
}

Path turret_name(const TurretDef *def) {
    Path name = path_stem(def->script.text);
    for (const Value *value = def->params.at; value < def->params.at + def->params.count; value++)
        if (!values_find(&def->tuned, value->name)) append_value(&name, value);
    for (const Value *value = def->tuned.at; value < def->tuned.at + def->tuned.count; value++)
        if (!datum_same(value->datum, value->base) || values_find(&def->params, value->name))
            append_value(&name, value);
    return name;
}

Path rate_text(Tally tally) {
    return tally.shots ? path_of("%.0f%%", 100 * tally_rate(tally)) : path_of("–");
}

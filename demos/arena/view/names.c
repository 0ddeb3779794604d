/* Words that several parts of the screen share. */
#include "names.h"

Path scene_name(const char *path) {
    return *path ? path_stem(path) : path_of("your scripts");
}

Path turret_params(const TurretDef *def, const char *equals, const char *comma) {
    const Value *shown[2 * MAX_PARAMS];
    int count = 0;
    for (const Value *value = def->params.at; value < def->params.at + def->params.count; value++)
        if (!values_find(&def->tuned, value->name)) shown[count++] = value;
    for (const Value *value = def->tuned.at; value < def->tuned.at + def->tuned.count; value++)
        if (!datum_same(value->datum, value->base) || values_find(&def->params, value->name))
            shown[count++] = value;
    Path list = {""};
    for (int i = 0; i < count; i++)
        list = path_of("%s%s%s%s%s", list.text, i ? comma : "", shown[i]->name, equals,
                       datum_text(shown[i]->datum).text);
    return list;
}

Path turret_name(const TurretDef *def) {
    Path params = turret_params(def, " ", " · ");
    return path_of("%s%s%s", path_stem(def->script.text).text, params.text[0] ? " · " : "",
                   params.text);
}

Path rate_text(Tally tally) {
    return tally.shots ? path_of("%.0f%%", 100 * tally_rate(tally)) : path_of("–");
}

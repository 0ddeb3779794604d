/* What the forms of a report share: scores, and the numbers of the duel. */
#include "cli/report/report.h"

#include <stdlib.h>

void report_free(behaviour_results *results) {
    for (size_t i = 0; i < results->count; i++) {
        duel_result_free(&results->results[i]);
        if (results->fights) fight_results_free(&results->fights[i]);
    }
    free(results->results);
    free(results->fights);
    free(results->whole_path);
}

bool report_has_shots(const score *played, const score *now) {
    return played->fired + played->held > 0 || (now && now->fired + now->held > 0);
}

score report_score(const duel_result *results, size_t count) {
    score s;
    if (!score_duels(results, count, &s)) cli_out_of_memory();
    return s;
}

duel_number report_number(const duel_setup *duel, int which) {
    const duel_number numbers[DUEL_NUMBERS] = {
        {"distance", "distance", duel->distance, duel->inferred.distance},
        {"speed", "speed", duel->weapon.speed, duel->inferred.speed},
        {"radius", "radius", duel->radius, duel->inferred.radius},
        {"teleport-speed", "teleport_speed", duel->teleport_speed, duel->inferred.teleport_speed},
    };
    return numbers[which];
}

bool report_inferred(FILE *out, const duel_setup *duel) {
    bool any = false;
    for (int i = 0; i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(duel, i);
        if (!number.inferred) continue;
        fprintf(out, "%s --%s=%g", any ? "" : "Not given, so inferred:", number.flag, number.value);
        any = true;
    }
    if (any) fputc('\n', out);
    return any;
}

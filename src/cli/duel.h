/* The ring duel: one behaviour fires at recorded movement from all round. */
#ifndef CLI_DUEL_H
#define CLI_DUEL_H

#include "cli/referee.h"

typedef struct duel_shot {
    double time; /* Of its launch. */
    aim_vec3 origin, velocity;
    uint64_t id;
    int pellet;
    aim_status status;
    verdict verdict;
} duel_shot;

/* One behaviour against one trace. */
typedef struct bout {
    const input *behaviour, *trace;
    duel_shot *shots; /* Those that were fired, in order. */
    size_t fired, held;
} bout;

/* Fills in a bout for each trace, with `trial` (or NULL) overriding one param. Stops at the first
 * error, and prints it. Either way, free the bouts with duel_free. */
cli_exit duel_run(const rules *duel, const input *behaviour, const aim_param *trial,
                  const input_list *traces, bout *bouts);

/* Frees the shots, and the array itself. */
void duel_free(bout *bouts, size_t count);

#endif

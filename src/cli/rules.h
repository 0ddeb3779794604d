/* The settings of a ring duel: those that the call gave, and the rest inferred from the traces. */
#ifndef CLI_RULES_H
#define CLI_RULES_H

#include <stdio.h>

#include "cli/inputs.h"

/* One of the four numbers that can be inferred. */
typedef struct rule {
    const char *flag, *key; /* On the command line, and in JSON. */
    double value;           /* 0 if it does not apply. */
    bool inferred;
} rule;

enum { RULE_DISTANCE, RULE_SPEED, RULE_RADIUS, RULE_TELEPORT_SPEED, RULE_COUNT };

typedef struct rules {
    const options *call;
    rule numbers[RULE_COUNT];
    aim_weapon weapon;
    double life; /* Seconds after its launch in which a shot can hit. */
} rules;

/* Complains of an unsound weapon, of nothing to infer from, or of a duel that is too long. */
cli_exit rules_settle(rules *out, const options *call, const input_list *traces);

/* Prints what was inferred, if anything, as flags that would give the same duel. */
bool rules_print_inferred(FILE *out, const rules *duel);

/* Whether the step from `row` to the next is a jump. */
bool rules_is_jump(const rules *duel, const trace_row *row);

/* No fewer than the shots that the duel can fire on a trace. */
double rules_most_shots(const rules *duel, const trace *recording);

#endif

/* Counts the steps that aiming takes, for a caller that has a budget to keep. */
#ifndef AK_EFFORT_H
#define AK_EFFORT_H

#include <stddef.h>

typedef enum ak_task {
    AK_TASK_SHORTCUT,     /* A try at an intercept by the short way. */
    AK_TASK_EQUATION,     /* Setting up the long way. */
    AK_TASK_ROOT_STEP,    /* One step along it. */
    AK_TASK_COURSE_POINT, /* Where a target will be at one time. */
    AK_TASK_TOUCH_TEST,   /* Whether a target could reach a shot. */
    AK_TASK_FIT,          /* Fitting a target's history afresh. */
    AK_TASK_GUESS,        /* One answer from a learner. */
    AK_TASK_CALLBACK,     /* A ray cast or a path, from the host. */
    AK_TASK_COUNT
} ak_task;

typedef struct ak_effort {
    size_t counts[AK_TASK_COUNT];
} ak_effort;

/* `effort` may be NULL, when no one is counting. */
static inline void ak_count_task(ak_effort *effort, ak_task task) {
    if (effort) effort->counts[task]++;
}

#endif

/* What work done in C costs a script, in instructions. */
#ifndef AK_PRICES_H
#define AK_PRICES_H

#include "predict/solve/effort.h"

static inline size_t ak_price_of_effort(const ak_effort *effort) {
    static const size_t prices[AK_TASK_COUNT] = {
        [AK_TASK_SHORTCUT] = 20,     [AK_TASK_EQUATION] = 30,   [AK_TASK_ROOT_STEP] = 8,
        [AK_TASK_COURSE_POINT] = 12, [AK_TASK_TOUCH_TEST] = 15, [AK_TASK_FIT] = 500,
        [AK_TASK_GUESS] = 4000,      [AK_TASK_CALLBACK] = 100};
    size_t price = 0;
    for (int task = 0; task < AK_TASK_COUNT; task++) price += prices[task] * effort->counts[task];
    return price;
}

#endif

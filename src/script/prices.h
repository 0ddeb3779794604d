/* What work done in C costs a script, in instructions. */
#ifndef AK_PRICES_H
#define AK_PRICES_H

#include "predict/solve/roots.h"

enum {
    AK_PRICE_OBJECT = 4,           /* A new table, function, vec or long string... */
    AK_BYTES_PER_INSTRUCTION = 16, /* ...and the bytes of the last two. */
    AK_PRICE_PLAN_READ = 10,
    AK_PRICE_NAME = 20,
    AK_PRICE_TERRAIN = 500, /* A prediction that asks the host for floors. */
    AK_PRICE_WOBBLE = 30,
    AK_PRICE_OPTIONS = 100,
    AK_PRICE_TRACKER_FIT = 200,
    AK_PRICE_TRACKER_SAMPLE = 10,
    AK_PRICE_PCALL = 20,
    AK_PRICE_TEXT = 30,
    AK_PRICE_PRINT = 2000,
    AK_PRICE_FORMAT = 300, /* For each argument: "%.99f" of a huge number takes microseconds. */
    AK_PRICE_ELEMENT = 2,  /* That a table function moves. */
    AK_PRICE_KEY = 4,      /* One comparison, to put keys in order. */
    AK_BYTES_PER_COMPARISON = 128, /* Of the longest string: any instruction might compare it. */
    AK_BYTES_PER_EMPTY_STEP = 128, /* Of the largest table, which a walk might have to pass. */
    AK_PRICE_READ = 2000,          /* A file... */
    AK_SOURCE_BYTES_PER_INSTRUCTION = 4, /* ...and compiling it. */
    AK_PRICE_SLIP_TEST = 50,             /* Whether a name is nearly one of a few. */
    AK_PRICE_SUGGESTION = 500,           /* The nearest of many names... */
    AK_PRICE_CANDIDATE = 20              /* ...and each of them, if a script chooses how many. */
};

static inline size_t ak_price_of_effort(const ak_task_counts *effort) {
    static const size_t prices[AK_TASK_COUNT] = {
        [AK_TASK_SHORTCUT] = 20,     [AK_TASK_EQUATION] = 30,   [AK_TASK_ROOT_STEP] = 8,
        [AK_TASK_COURSE_POINT] = 12, [AK_TASK_TOUCH_TEST] = 15, [AK_TASK_FIT] = 500,
        [AK_TASK_GUESS] = 4000,      [AK_TASK_CALLBACK] = 100};
    size_t price = 0;
    for (int task = 0; task < AK_TASK_COUNT; task++) price += prices[task] * effort->counts[task];
    return price;
}

#endif

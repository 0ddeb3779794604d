/* The full lead on a course: at the body's centre if a shot can meet that, or else at its edge. */
#ifndef AK_REACH_H
#define AK_REACH_H

#include "aim/situation.h"

static inline void ak_reach_course(const ak_situation *s, const ak_course *course, ak_aim *aim) {
    ak_course_intercept(&s->gun, course, aim);
}

#endif

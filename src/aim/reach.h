/* The full lead on a course: at the body's centre if a shot can meet that, or else at its edge. */
#ifndef AK_REACH_H
#define AK_REACH_H

#include "aim/situation.h"

/* Betters an aim whose status says that it cannot meet the centre. */
void ak_reach_edge(const ak_situation *situation, const ak_gun *gun, const ak_course *course,
                   ak_aim *aim);

static inline void ak_reach_course(const ak_situation *s, const ak_course *course, ak_aim *aim) {
    ak_course_intercept(&s->gun, course, aim);
    if (aim->status != AIM_OK) ak_reach_edge(s, &s->gun, course, aim);
}

/* The same for a body that stood at this point. */
ak_aim ak_reach_point(const ak_situation *situation, const ak_gun *gun, aim_vec3 point);

#endif

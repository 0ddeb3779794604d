/* Lays a body's course over the floors that it has stood on. */
#ifndef AK_ROUTE_H
#define AK_ROUTE_H

#include "predict/solve/course.h"
#include "predict/track/floors.h"

/* Gives a course that is level, and has no legs, the rises and falls that follow from a stance. */
void ak_lay_route(ak_course *course, const ak_stance *stance, const ak_floors *floors);

/* Lays the rest of a course from this leg on, by the stance alone. Its `hop_in` is from there. */
void ak_extend_route(ak_course *course, const ak_stance *stance, ak_leg leg);

#endif

/* What the picture must know of a whole fight: how far each level reaches, and who is an enemy's
 * body. It keeps up with a growing fight by looking only at what is new. */
#ifndef VIEWER_SURVEY_H
#define VIEWER_SURVEY_H

#include "ground.h"
#include "playtest/replay/fight.h"

/* A box round all who were in a level, as seen from above: z is height. */
typedef struct Extent {
    Vec low, high;
    double radius; /* Of its largest target. */
    bool known;
} Extent;

typedef struct TrailSurvey {
    uint32_t seen, level;
    bool is_body; /* A target that is some shooter's. */
} TrailSurvey;

typedef struct Survey {
    LIST(Extent) levels;
    LIST(TrailSurvey) targets, shooters;
    uint32_t weapons_seen;
    double longest_flight; /* From a call to the end of its shot's life. */
} Survey;

bool survey_update(Survey *survey, const Fight *fight); /* False if memory runs out. */
void survey_free(Survey *survey);

Extent survey_level(const Survey *survey, uint32_t level);
void extent_add(Extent *extent, Vec place);
bool extent_has_heights(Extent extent); /* They differ by enough to decide a shot. */

#endif

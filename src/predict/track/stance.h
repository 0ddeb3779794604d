/* Reads how a body is moving along `up`, and whether it is on stairs or hopping. */
#ifndef AK_STANCE_H
#define AK_STANCE_H

#include "predict/solve/course.h"
#include "predict/track/footing.h"

/* At the newest sample of this sighting, which may be an old one. */
ak_stance ak_body_stance(const ak_body *body, const ak_sighting *sighting);

#endif

/* Learns what makes moments alike for one target. */
#ifndef AK_LEARN_REHEARSE_H
#define AK_LEARN_REHEARSE_H

#include "predict/learn/knowledge.h"

/* Predicts a recent moment again, and shifts the factors toward the futures that came true. */
void ak_learner_rehearse(ak_learner *learner);

#endif

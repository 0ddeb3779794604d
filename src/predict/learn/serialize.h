/* Saves and restores a learner. */
#ifndef AK_LEARN_SERIALIZE_H
#define AK_LEARN_SERIALIZE_H

#include "base/serializer.h"
#include "predict/learn/knowledge.h"

void ak_learner_serialize(ak_learner *learner, ak_serializer *io);

#endif

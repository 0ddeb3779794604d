#include "predict/learn/learner.h"

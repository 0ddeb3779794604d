#include "predict/track/tracker.h"

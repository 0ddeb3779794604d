#include "predict/track/walker.h"

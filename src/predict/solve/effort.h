#include "predict/solve/roots.h"

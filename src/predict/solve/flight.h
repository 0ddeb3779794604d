#include "predict/solve/trajectory.h"

#include "predict/solve/solver.h"

#include "aim/plan.h"

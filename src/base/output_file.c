#include "base/platform.h"

#include "aim/claims.h"

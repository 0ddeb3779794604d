#include "aim/named_values.h"

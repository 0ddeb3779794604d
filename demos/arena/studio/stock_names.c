/* The arena waits for a missing file, so it needs a path even where the stock has none. */
#include "stock_names.h"

#include <stdlib.h>
#include <string.h>

Path stock_or_path(const Stock *stock, stock_kind kind, const char *name) {
    if (strpbrk(name, PATH_SEPARATORS ".")) return path_of("%s", name);
    char *found = stock_path(stock, kind, name);
    if (!found) found = stock_find(stock, kind, name);
    Path path = found ? path_of("%s", found) : path_of("%s/%s.lua", stock->folders[kind], name);
    free(found);
    return path;
}

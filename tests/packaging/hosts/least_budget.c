/* Prints the least budget of instructions under which each script loads, or 0 if none will do.
 * Usage: least_budget SCRIPT_TEXT... */
#include <aimkit.h>
#include <stdio.h>
#include <string.h>

enum { AMPLE = 1 << 20 };

static bool loads(const char *text, size_t budget) {
    aim_world_def def = aim_default_world_def();
    def.budgets.instructions = budget;
    aim_world *world = aim_world_create(&def);
    aim_behaviour behaviour = aim_behaviour_load_source(world, "loop.lua", text, strlen(text));
    bool loaded = !aim_behaviour_error(world, behaviour);
    aim_world_destroy(world);
    return loaded;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        size_t low = 1, high = loads(argv[i], AMPLE) ? AMPLE : 0;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (loads(argv[i], middle))
                high = middle;
            else
                low = middle + 1;
        }
        printf("%zu\n", high);
    }
    return 0;
}

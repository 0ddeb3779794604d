/* Prints the fight's hash. Usage: golden SAVE_TO_WRITE SAVE_TO_RESTORE BEHAVIOUR... */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fight.h"

static const char *to_write, *to_restore;

static void fail(const char *what, const char *path) {
    fprintf(stderr, "golden: %s %s\n", what, path);
    exit(1);
}

static void exchange(unsigned char *save, size_t size) {
    FILE *file = fopen(to_write, "wb");
    if (!file || fwrite(save, 1, size, file) != size || fclose(file) != 0) {
        fail("cannot write", to_write);
    }
    file = fopen(to_restore, "rb");
    if (!file || fread(save, 1, size, file) != size || fgetc(file) != EOF) {
        fail("no save of the same size in", to_restore);
    }
    fclose(file);
}

/* The order of a shell's glob depends on the locale. */
static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    to_write = argv[1];
    to_restore = argv[2];
    qsort(argv + 3, (size_t)argc - 3, sizeof *argv, by_name);
    uint64_t hash = fight_run((fight_def){argv + 3, argc - 3, 120, 1, exchange});
    printf("%08lx%08lx\n", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffff));
    return 0;
}

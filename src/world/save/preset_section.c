/* The section of a saved game that names the preset. */
#include "world/save/preset_section.h"

#include <string.h>

void ak_preset_serialize(char name[AK_NAME_SIZE], ak_serializer *io) {
    static const char heading[] = "PRST";
    bool present = name[0] != '\0';
    if (io->in) {
        present = !io->sectionless && io->size - io->at >= strlen(heading) &&
                  memcmp(io->in + io->at, heading, strlen(heading)) == 0;
    }
    if (!present || !ak_serializer_ok(io)) return;
    ak_section section = ak_section_begin(io, heading, 1);
    const char *text = name;
    size_t size = strlen(name);
    ak_serialize_span(io, &text, &size);
    if (io->in && ak_serializer_require(io, size < AK_NAME_SIZE)) memcpy(name, text, size);
    ak_section_end(io, section);
}

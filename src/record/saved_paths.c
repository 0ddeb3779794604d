/* Copies a saved game with other paths for its scripts, and seals it with a new checksum. */
#include "record/saved_paths.h"

#include "math/random.h"

enum { SAVED_FORMAT_AT = 8, SAVED_BODY_AT = SAVED_FORMAT_AT + 4, SAVED_CHECKSUM_SIZE = 8 };

/* From format 2 on, four hashes take turns at the words, so that the processor can work on all
 * four at once. */
uint64_t ak_save_checksum(uint32_t format, const void *save, size_t size) {
    const unsigned char *bytes = save;
    if (format == 1) return ak_hash(0, bytes, size);
    uint64_t a = 0, b = 0, c = 0, d = 0;
    for (; size >= 32; bytes += 32, size -= 32) {
        a = ak_key(a, ak_word_at(bytes));
        b = ak_key(b, ak_word_at(bytes + 8));
        c = ak_key(c, ak_word_at(bytes + 16));
        d = ak_key(d, ak_word_at(bytes + 24));
    }
    return ak_hash(ak_key(ak_key(ak_key(a, b), c), d), bytes, size);
}

/* Copies one section, or one behaviour of a save that has no sections. */
static bool copy_section(const ak_renaming *job, ak_serializer *in, ak_serializer *out) {
    char name[] = "SELF";
    if (!in->sectionless && in->size - in->at >= strlen(name))
        memcpy(name, in->in + in->at, strlen(name));
    ak_section read = ak_section_begin(in, name, UINT16_MAX);
    ak_section written = ak_section_begin(out, name, read.version);
    if (strcmp(name, "SELF") == 0) {
        uint64_t id = 0;
        const char *text = NULL;
        size_t size = 0;
        ak_serialize_u64(in, &id);
        ak_serialize_span(in, &text, &size);
        if (!ak_serializer_ok(in) || !job->rename(job->user, id, &text, &size)) return false;
        ak_serialize_u64(out, &id);
        ak_serialize_span(out, &text, &size);
        ak_serialize_span(in, &text, &size); /* The selves. */
        ak_serialize_span(out, &text, &size);
    }
    if (!in->sectionless) {
        ak_write_bytes(out, in->in + in->at, in->size - in->at);
        in->at = in->size;
    }
    ak_section_end(in, read);
    ak_section_end(out, written);
    return ak_serializer_ok(in);
}

/* If out->out is NULL, this only measures the copy. */
static bool copy_save(const ak_renaming *job, uint32_t format, ak_serializer *out) {
    ak_serializer in = {.in = job->save, .size = job->size - SAVED_CHECKSUM_SIZE};
    in.sectionless = out->sectionless = format == 1;
    in.at = in.sectionless ? job->selves_at : SAVED_BODY_AT;
    if (in.at == 0) return false;
    ak_write_bytes(out, in.in, in.at);
    while (in.at < in.size) {
        if (!copy_section(job, &in, out)) return false;
    }
    uint64_t checksum = out->out ? ak_save_checksum(format, out->out, out->at) : 0;
    ak_serialize_u64(out, &checksum);
    return true;
}

void *ak_rename_saved_scripts(const ak_renaming *job, const aim_allocator *allocator,
                              size_t *size) {
    if (job->size < SAVED_BODY_AT + SAVED_CHECKSUM_SIZE) return NULL;
    size_t end = job->size - SAVED_CHECKSUM_SIZE;
    uint32_t format = 0;
    uint64_t checksum = 0;
    ak_serialize_u32(&(ak_serializer){.in = job->save, .size = end, .at = SAVED_FORMAT_AT}, &format,
                     UINT32_MAX);
    ak_serialize_u64(&(ak_serializer){.in = job->save, .size = job->size, .at = end}, &checksum);
    ak_serializer measure = {0};
    if (checksum != ak_save_checksum(format, job->save, end) || !copy_save(job, format, &measure))
        return NULL;
    *size = measure.at;
    ak_serializer copy = {.out = ak_resize(allocator, NULL, 0, *size), .size = *size};
    if (copy.out && copy_save(job, format, &copy)) return copy.out;
    ak_free(allocator, copy.out, *size);
    return NULL;
}

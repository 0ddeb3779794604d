/* Asks the processor for memory that will soon be read: an army does not fit its cache. */
#ifndef AK_PREFETCH_H
#define AK_PREFETCH_H

/* Of up to 192 bytes, which may lie in four cache lines. It is a macro, since gcc drops a function
 * that does nothing else. */
#ifdef __GNUC__
#define AK_PREFETCH_AT(start, offset) __builtin_prefetch((const char *)(start) + (offset))
#define AK_PREFETCH(start, size)                                                                   \
    (AK_PREFETCH_AT(start, 0), AK_PREFETCH_AT(start, (size) / 3),                                  \
     AK_PREFETCH_AT(start, 2 * (size) / 3), AK_PREFETCH_AT(start, (size)-1))
#else
#define AK_PREFETCH(start, size) ((void)(start))
#endif

#endif

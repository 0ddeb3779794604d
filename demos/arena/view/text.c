/* Renders strings with SDL_ttf at the canvas's own resolution, and keeps the recent ones. */
#include "text.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

#include "fonts.h"

/* The finer one came with SDL_ttf 2.0.18. */
#ifdef TTF_HINTING_LIGHT_SUBPIXEL
#define HINTING TTF_HINTING_LIGHT_SUBPIXEL
#else
#define HINTING TTF_HINTING_LIGHT
#endif

enum { CACHE_SIZE = 4096, LINE_SIZE = 400 };
#define LINE_SPACING 1.4

static const struct {
    Face face;
    double size;
} STYLES[STYLE_COUNT] = {
    [TEXT_SMALL] = {FACE_PLAIN, 12}, [TEXT_BODY] = {FACE_PLAIN, 13}, [TEXT_BOLD] = {FACE_BOLD, 13},
    [TEXT_LARGE] = {FACE_BOLD, 18},  [TEXT_CODE] = {FACE_MONO, 13},
};

typedef struct Entry {
    uint64_t hash;
    int width;
    SDL_Surface *mask; /* Made when it is first drawn: most are only measured. */
} Entry;

struct Text {
    Canvas *canvas;
    Font faces[FACE_COUNT];
    double scale; /* That the fonts were opened at. */
    TTF_Font *fonts[STYLE_COUNT];
    Entry cache[CACHE_SIZE];
};

Text *text_create(Canvas *canvas, Message *why) {
    if (TTF_Init() != 0) {
        fail(why, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    Text *text = calloc(1, sizeof *text);
    if (!text) fail(why, "out of memory");
    if (text && fonts_find(text->faces, why)) {
        text->canvas = canvas;
        return text;
    }
    free(text);
    TTF_Quit();
    return NULL;
}

static void forget(Text *text) {
    for (int i = 0; i < CACHE_SIZE; i++) SDL_FreeSurface(text->cache[i].mask);
    for (int i = 0; i < STYLE_COUNT; i++)
        if (text->fonts[i]) TTF_CloseFont(text->fonts[i]);
    memset(text->cache, 0, sizeof text->cache);
    memset(text->fonts, 0, sizeof text->fonts);
}

void text_destroy(Text *text) {
    if (!text) return;
    forget(text);
    free(text);
    TTF_Quit();
}

static void follow_scale(Text *text) {
    if (text->scale == text->canvas->scale) return;
    forget(text);
    text->scale = text->canvas->scale;
    for (int i = 0; i < STYLE_COUNT; i++) {
        int size = (int)lround(STYLES[i].size * text->scale);
        const Font *font = &text->faces[STYLES[i].face];
        text->fonts[i] = TTF_OpenFontIndex(font->file.text, size, font->index);
        if (text->fonts[i]) TTF_SetFontHinting(text->fonts[i], HINTING);
    }
}

static Entry *look_up(Text *text, Style style, const char *string) {
    follow_scale(text);
    uint64_t hash = 0xCBF29CE484222325u + (uint64_t)style * 256; /* FNV-1a. */
    for (const char *c = string; *c; c++) hash = (hash ^ (uint8_t)*c) * 0x100000001B3u;
    Entry *entry = &text->cache[(hash ^ hash >> 32) % CACHE_SIZE];
    if (entry->hash == hash) return entry;
    SDL_FreeSurface(entry->mask);
    *entry = (Entry){.hash = hash};
    if (text->fonts[style]) TTF_SizeUTF8(text->fonts[style], string, &entry->width, NULL);
    return entry;
}

double text_width(Text *text, Style style, const char *string) {
    int pixels = look_up(text, style, string)->width;
    return pixels / text->scale;
}

/* The start of the character that holds this byte. */
static size_t character_start(const char *string, size_t at) {
    while (at > 0 && (string[at] & 0xC0) == 0x80) at--;
    return at;
}

static void shorten(Text *text, Style style, double width, char *line) {
    static const char ellipsis[] = "…";
    size_t length = strlen(line);
    for (double now; length > 0 && (now = text_width(text, style, line)) > width + 0.5;) {
        size_t guess = (size_t)((double)length * fmax(width, 0) / now);
        length = character_start(line, guess < length ? guess : length - 1);
        memcpy(line + length, ellipsis, sizeof ellipsis);
    }
}

void text_draw(Text *text, Rect box, Style style, Align align, Colour colour, const char *string) {
    char line[LINE_SIZE + sizeof "…"];
    print_to(line, LINE_SIZE, "%s", string);
    shorten(text, style, box.w, line);
    Entry *entry = look_up(text, style, line);
    if (!entry->mask && entry->width > 0)
        entry->mask = TTF_RenderUTF8_Shaded(
            text->fonts[style], line, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    const SDL_Surface *mask = entry->mask;
    if (!mask || !(fabs(box.x) + fabs(box.y) < 1e6)) return;

    double k = text->scale;
    int left = (int)lround(box.x * k + (box.w * k - mask->w) * (int)align / 2);
    int top = (int)lround(box.y * k + (box.h * k - TTF_FontHeight(text->fonts[style])) / 2);
    draw_mask(text->canvas, (Pixels){left, top, left + mask->w, top + mask->h}, mask->pixels,
              mask->pitch, colour);
}

/* How many bytes of whole words fit in the width; one word, at the least. */
static int words_that_fit(Text *text, Style style, double width, const char *string) {
    int fits = (int)strcspn(string, " ");
    while (string[fits]) {
        int next = fits + 1 + (int)strcspn(string + fits + 1, " ");
        if (text_width(text, style, path_of("%.*s", next, string).text) > width) break;
        fits = next;
    }
    return fits;
}

double text_wrap(Text *text, Rect box, Style style, int most_lines, Colour colour,
                 const char *string) {
    double height = round(STYLES[style].size * LINE_SPACING);
    int lines = 0;
    while (*string && lines++ < most_lines) {
        int length =
            lines < most_lines ? words_that_fit(text, style, box.w, string) : (int)strlen(string);
        Rect row = cut_top(&box, height);
        if (colour.alpha > 0)
            text_draw(text, row, style, LEFT, colour, path_of("%.*s", length, string).text);
        string += length;
        string += strspn(string, " ");
    }
    return lines * height;
}

/* Draws text with SDL_ttf: finds the fonts, keeps recently drawn lines, and wraps paragraphs. */
#include "ui/ui.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <fontconfig/fontconfig.h>
#endif

/* Subpixel hinting is finer, but SDL_ttf has it only from version 2.0.18. */
#ifdef TTF_HINTING_LIGHT_SUBPIXEL
#define HINTING TTF_HINTING_LIGHT_SUBPIXEL
#else
#define HINTING TTF_HINTING_LIGHT
#endif

enum { CACHED_LINES = 4096, LONGEST_LINE = 400 /* bytes */ };
#define LINE_SPACING 1.4 /* Times the size of the font. */

typedef enum font_face { FACE_PLAIN, FACE_BOLD, FACE_MONO, FACE_COUNT } font_face;

static const struct {
    font_face face;
    double size;
} STYLES[STYLE_COUNT] = {
    [TEXT_SMALL] = {FACE_PLAIN, 12}, [TEXT_BODY] = {FACE_PLAIN, 13}, [TEXT_BOLD] = {FACE_BOLD, 13},
    [TEXT_LARGE] = {FACE_BOLD, 18},  [TEXT_CODE] = {FACE_MONO, 13},
};

typedef struct font_file {
    file_path path;
    int index; /* Which of the faces in that file. */
} font_file;

typedef struct cached_line {
    uint64_t hash;     /* Of the line's text and style. */
    int width;         /* Pixels. */
    SDL_Surface *mask; /* NULL until the line is first drawn, since most are only measured. */
} cached_line;

typedef struct ui_fonts {
    font_file files[FACE_COUNT];
    double scale; /* The canvas's scale when the fonts were opened. */
    TTF_Font *opened[STYLE_COUNT];
    cached_line cache[CACHED_LINES];
} ui_fonts;

/* ---- Finding the fonts ---- */

static bool is_font(const font_file *file) {
    TTF_Font *opened = TTF_OpenFontIndex(file->path.text, 12, file->index);
    if (opened) TTF_CloseFont(opened);
    return opened != NULL;
}

#ifdef _WIN32

/* The layout was made for DejaVu, which ships in the zip. Every Windows has the fallbacks. */
static bool find_system_fonts(font_file files[FACE_COUNT], message_text *why) {
    static const char *const shipped_names[FACE_COUNT] = {"DejaVuSans", "DejaVuSans-Bold",
                                                          "DejaVuSansMono"};
    static const char *const fallback_names[FACE_COUNT] = {"verdana", "verdanab", "consola"};
    char *program = path_of_program("");
    file_path folder = path_folder(program ? program : "");
    free(program);
    const char *windows = getenv("WINDIR");
    for (int i = 0; i < FACE_COUNT; i++) {
        font_file shipped = {.path = formatted("%s/fonts/%s.ttf", folder.text, shipped_names[i])};
        font_file fallback = {
            .path = formatted("%s/Fonts/%s.ttf", windows ? windows : "", fallback_names[i])};
        files[i] = is_font(&shipped) ? shipped : fallback;
        if (!is_font(&files[i]))
            return fail(why, "cannot read %s; unpack the whole zip, or set AIMKIT_FONT to a font",
                        shipped.path.text);
    }
    return true;
}

#else

static bool match_font(const char *pattern, font_file *file) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
    if (!wanted) return false;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *best = FcFontMatch(NULL, wanted, &result);
    FcPatternDestroy(wanted);
    if (!best) return false;
    FcChar8 *path;
    if (FcPatternGetString(best, FC_FILE, 0, &path) == FcResultMatch)
        file->path = formatted("%s", (const char *)path);
    FcPatternGetInteger(best, FC_INDEX, 0, &file->index);
    FcPatternDestroy(best);
    return is_font(file);
}

/* The layout was made for DejaVu. If that is not installed, fontconfig gives the nearest font. */
static bool find_system_fonts(font_file files[FACE_COUNT], message_text *why) {
    static const char *const patterns[FACE_COUNT] = {
        "DejaVu Sans,sans-serif", "DejaVu Sans,sans-serif:bold", "DejaVu Sans Mono,monospace"};
    bool found = true;
    for (int i = 0; found && i < FACE_COUNT; i++) found = match_font(patterns[i], &files[i]);
    FcFini();
    return found || fail(why, "fontconfig found no font; install DejaVu Sans (fonts-dejavu-core on "
                              "Debian), or set AIMKIT_FONT to a .ttf file");
}

#endif

bool fonts_open(ui_state *ui, message_text *why) {
    if (TTF_Init() != 0) return fail(why, "cannot start SDL_ttf: %s", TTF_GetError());
    ui->fonts = calloc(1, sizeof *ui->fonts);
    if (!ui->fonts) return fail(why, "out of memory");
    font_file *files = ui->fonts->files;
    const char *chosen = getenv("AIMKIT_FONT");
    if (!chosen || !*chosen) return find_system_fonts(files, why);
    for (int i = 0; i < FACE_COUNT; i++) files[i].path = formatted("%s", chosen);
    return is_font(files) || fail(why, "AIMKIT_FONT is %s, which is not a font file", chosen);
}

/* ---- The cache of lines ---- */

static void empty_cache(ui_fonts *fonts) {
    for (int i = 0; i < CACHED_LINES; i++) SDL_FreeSurface(fonts->cache[i].mask);
    for (int i = 0; i < STYLE_COUNT; i++)
        if (fonts->opened[i]) TTF_CloseFont(fonts->opened[i]);
    memset(fonts->cache, 0, sizeof fonts->cache);
    memset((void *)fonts->opened, 0, sizeof fonts->opened);
}

void fonts_close(ui_state *ui) {
    if (ui->fonts) empty_cache(ui->fonts);
    free(ui->fonts);
    ui->fonts = NULL;
    if (TTF_WasInit()) TTF_Quit();
}

/* Text is rendered at the canvas's own resolution, so a new scale needs new fonts. */
static void follow_scale(ui_fonts *fonts, double scale) {
    if (fonts->scale == scale) return;
    empty_cache(fonts);
    fonts->scale = scale;
    for (int i = 0; i < STYLE_COUNT; i++) {
        const font_file *file = &fonts->files[STYLES[i].face];
        fonts->opened[i] =
            TTF_OpenFontIndex(file->path.text, (int)lround(STYLES[i].size * scale), file->index);
        if (fonts->opened[i]) TTF_SetFontHinting(fonts->opened[i], HINTING);
    }
}

/* Each hash has one slot, so a new line evicts whichever line was there. The hash is FNV-1a. */
static cached_line *look_up(ui_state *ui, text_style style, const char *text) {
    ui_fonts *fonts = ui->fonts;
    follow_scale(fonts, ui->canvas.scale);
    uint64_t hash = 0xCBF29CE484222325u + (uint64_t)style * 256;
    for (const char *c = text; *c; c++) hash = (hash ^ (uint8_t)*c) * 0x100000001B3u;
    cached_line *line = &fonts->cache[(hash ^ hash >> 32) % CACHED_LINES];
    if (line->hash == hash) return line;
    SDL_FreeSurface(line->mask);
    *line = (cached_line){.hash = hash};
    if (fonts->opened[style])
        TTF_SizeUTF8(fonts->opened[style], printable(text).text, &line->width, NULL);
    return line;
}

/* ---- Single lines ---- */

double text_width(ui_state *ui, text_style style, const char *text) {
    return look_up(ui, style, text)->width / ui->canvas.scale;
}

/* Steps back to the first byte of the UTF-8 character that the byte at `at` belongs to. */
static size_t character_start(const char *text, size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) at--;
    return at;
}

static void shorten(ui_state *ui, text_style style, double width, char *line) {
    static const char ellipsis[] = "…";
    size_t size = strlen(line);
    for (double now; size > 0 && (now = text_width(ui, style, line)) > width + 0.5;) {
        size_t guess = (size_t)((double)size * fmax(width, 0) / now);
        size = character_start(line, guess < size ? guess : size - 1);
        memcpy(line + size, ellipsis, sizeof ellipsis);
    }
}

void draw_text(ui_state *ui, ui_rect box, text_style style, text_align align, ui_colour colour,
               const char *text) {
    char shown[LONGEST_LINE + sizeof "…"];
    print_to(shown, LONGEST_LINE + 1, "%s", text);
    shorten(ui, style, box.w, shown);
    cached_line *line = look_up(ui, style, shown);
    TTF_Font *font = ui->fonts->opened[style];
    if (!line->mask && line->width > 0)
        line->mask =
            TTF_RenderUTF8_Shaded(font, printable(shown).text, (SDL_Color){255, 255, 255, 255},
                                  (SDL_Color){0, 0, 0, 255});
    const SDL_Surface *mask = line->mask;
    bool fits_an_int = fabs(box.x) + fabs(box.y) < 1e6;
    if (!mask || !fits_an_int) return;
    double scale = ui->canvas.scale;
    int left = (int)lround(box.x * scale + (box.w * scale - mask->w) * (int)align / 2);
    int top = (int)lround(box.y * scale + (box.h * scale - TTF_FontHeight(font)) / 2);
    draw_mask(&ui->canvas, (pixel_area){left, top, left + mask->w, top + mask->h}, mask->pixels,
              mask->pitch, colour);
}

void draw_formatted(ui_state *ui, ui_rect box, text_style style, text_align align, ui_colour colour,
                    const char *format, ...) {
    short_text line;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    draw_text(ui, box, style, align, colour, line.text);
}

/* ---- Wrapping ---- */

/* How many bytes of the text go on its first line: at least one. A line ends at a space if it can.
 * A longer word, such as a path, is broken after a slash, or else wherever the line is full. */
static size_t first_line_size(ui_state *ui, text_style style, double width, const char *text) {
    size_t all = strlen(text), fits = 1, too_many = SDL_min(all, LONGEST_LINE) + 1;
    while (fits + 1 < too_many) {
        size_t middle = (fits + too_many) / 2;
        short_text start = formatted("%.*s", (int)character_start(text, middle), text);
        *(text_width(ui, style, start.text) <= width ? &fits : &too_many) = middle;
    }
    if (fits == all) return all;
    for (size_t end = fits; end > 0; end--)
        if (text[end] == ' ') return end;
    for (size_t end = fits; end > fits / 2; end--)
        if (text[end - 1] == '/' || text[end - 1] == '\\') return end;
    return character_start(text, fits) > 0 ? character_start(text, fits) : fits;
}

void draw_wrapped(ui_state *ui, ui_rect *room, text_style style, int most_lines, ui_colour colour,
                  const char *text) {
    message_text plain = printable(text);
    const char *rest = plain.text;
    for (int line = 1; *rest; line++) {
        size_t size = line < most_lines ? first_line_size(ui, style, room->w, rest) : strlen(rest);
        ui_rect row = cut_top(room, round(STYLES[style].size * LINE_SPACING));
        if (colour.alpha > 0) draw_formatted(ui, row, style, LEFT, colour, "%.*s", (int)size, rest);
        rest += size;
        rest += strspn(rest, " ");
    }
}

double wrapped_height(ui_state *ui, double width, text_style style, int most_lines,
                      const char *text) {
    ui_rect room = {.w = width};
    draw_wrapped(ui, &room, style, most_lines, fade(INK, 0), text);
    return room.y;
}

void draw_note(ui_state *ui, ui_rect *room, ui_colour colour, const char *format, ...) {
    message_text note;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    draw_wrapped(ui, room, TEXT_SMALL, ALL_LINES, colour, note.text);
    cut_top(room, 3);
}

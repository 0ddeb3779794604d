/* Takes the font that AIMKIT_FONT names, or else the system's. */
#include "fonts.h"

#include <SDL_ttf.h>
#include <stdlib.h>

static bool opens(const Font *font) {
    TTF_Font *opened = TTF_OpenFontIndex(font->file.text, 12, font->index);
    if (opened) TTF_CloseFont(opened);
    return opened != NULL;
}

#ifdef _WIN32
/* The layout was made with DejaVu, which the zip holds. Every Windows has the others. */
static const struct {
    const char *shipped, *installed;
} FILES[FACE_COUNT] = {
    [FACE_PLAIN] = {"DejaVuSans", "verdana"},
    [FACE_BOLD] = {"DejaVuSans-Bold", "verdanab"},
    [FACE_MONO] = {"DejaVuSansMono", "consola"},
};

static bool find_usual(Font fonts[FACE_COUNT], Message *why) {
    char *program = path_of_program("");
    Path folder = path_folder(program ? program : "");
    free(program);
    const char *windows = getenv("WINDIR");
    for (int i = 0; i < FACE_COUNT; i++) {
        Font shipped = {.file = path_of("%s/fonts/%s.ttf", folder.text, FILES[i].shipped)};
        Font installed = {
            .file = path_of("%s/Fonts/%s.ttf", windows ? windows : "", FILES[i].installed)};
        fonts[i] = opens(&shipped) ? shipped : installed;
        if (!opens(&fonts[i]))
            return fail(why, "cannot read %s; unpack the whole zip, or set AIMKIT_FONT to a font",
                        shipped.file.text);
    }
    return true;
}

#else
#include <fontconfig/fontconfig.h>

/* The layout was made with DejaVu. Without it, fontconfig gives the nearest that there is. */
static const char *const PATTERNS[FACE_COUNT] = {
    [FACE_PLAIN] = "DejaVu Sans,sans-serif",
    [FACE_BOLD] = "DejaVu Sans,sans-serif:bold",
    [FACE_MONO] = "DejaVu Sans Mono,monospace",
};

static bool match(const char *name, Font *font) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    if (!wanted) return false;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *best = FcFontMatch(NULL, wanted, &result);
    FcPatternDestroy(wanted);
    if (!best) return false;

    FcChar8 *file;
    *font = (Font){0};
    if (FcPatternGetString(best, FC_FILE, 0, &file) == FcResultMatch)
        font->file = path_of("%s", (const char *)file);
    FcPatternGetInteger(best, FC_INDEX, 0, &font->index);
    FcPatternDestroy(best);
    return opens(font);
}

static bool find_usual(Font fonts[FACE_COUNT], Message *why) {
    bool found = true;
    for (int i = 0; found && i < FACE_COUNT; i++) found = match(PATTERNS[i], &fonts[i]);
    FcFini();
    return found || fail(why, "fontconfig found no font; install DejaVu Sans (fonts-dejavu-core on "
                              "Debian), or set AIMKIT_FONT to a .ttf file");
}
#endif

bool fonts_find(Font fonts[FACE_COUNT], Message *why) {
    const char *chosen = getenv("AIMKIT_FONT");
    if (chosen && *chosen) {
        for (int i = 0; i < FACE_COUNT; i++) fonts[i] = (Font){.file = path_of("%s", chosen)};
        return opens(fonts) || fail(why, "AIMKIT_FONT is %s, which is not a font file", chosen);
    }
    return find_usual(fonts, why);
}

/* Finds fonts: the user's choice, then well-known files, then whatever fontconfig suggests. */
#include <SDL_ttf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

/* Debian, Fedora, Arch, Alpine, openSUSE, FreeBSD and macOS. */
static const char *const FOLDERS[] = {
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-sans-mono-fonts",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/truetype",
    "/usr/local/share/fonts/dejavu",
    "/usr/share/fonts/truetype/liberation",
    "/System/Library/Fonts/Supplemental",
};

static const struct {
    const char *files[3], *pattern;
} FACES[FACE_COUNT] = {
    {{"DejaVuSans.ttf", "LiberationSans-Regular.ttf", "Arial.ttf"}, "sans-serif"},
    {{"DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "Arial Bold.ttf"}, "sans-serif:bold"},
    {{"DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "Andale Mono.ttf"}, "monospace"},
};

static bool opens(const Path *path) {
    TTF_Font *font = path_exists(path->text) ? TTF_OpenFont(path->text, 12) : NULL;
    if (font) TTF_CloseFont(font);
    return font != NULL;
}

static bool ask_fontconfig(const char *pattern, Path *found) {
    FILE *pipe = popen(path_of("fc-match -f '%%{file}' %s 2>/dev/null", pattern).text, "r");
    if (!pipe) return false;
    bool answered = fgets(found->text, sizeof found->text, pipe) != NULL;
    pclose(pipe);
    return answered && opens(found);
}

static bool find_face(Face face, Path *found) {
    for (int file = 0; file < COUNT(FACES[face].files); file++)
        for (int folder = 0; folder < COUNT(FOLDERS); folder++) {
            *found = path_of("%s/%s", FOLDERS[folder], FACES[face].files[file]);
            if (opens(found)) return true;
        }
    return ask_fontconfig(FACES[face].pattern, found);
}

bool fonts_find(Path faces[FACE_COUNT], Message *why) {
    const char *chosen = getenv("AIMKIT_FONT");
    if (chosen && *chosen) {
        faces[FACE_PLAIN] = faces[FACE_BOLD] = faces[FACE_MONO] = path_of("%s", chosen);
        return opens(&faces[FACE_PLAIN]) ||
               fail(why, "AIMKIT_FONT is %s, which is not a font file", chosen);
    }
    if (!find_face(FACE_PLAIN, &faces[FACE_PLAIN]))
        return fail(why, "found no font; install DejaVu Sans (fonts-dejavu-core on Debian), or set "
                         "AIMKIT_FONT to a .ttf file");
    for (Face face = FACE_BOLD; face < FACE_COUNT; face++)
        if (!find_face(face, &faces[face])) faces[face] = faces[FACE_PLAIN];
    return true;
}

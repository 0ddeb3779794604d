/* Takes the live game's errors, warnings and prints, for the screen and for the terminal. */
#include "play/play_session.h"

#include <string.h>

#define PREVIEW_INTERVAL 1. /* Seconds between showings: time to read a line before it scrolls. */
#define PREVIEW_MARK "preview: "

/* ---- Errors ---- */

message_text headline(const char *file, int line, const char *what) {
    /* A missing file is named with its folder, since the folder may be the mistake. */
    const char *name = file && path_exists(file) ? path_name(file) : file;
    short_text place = !name      ? (short_text){""}
                       : line > 0 ? formatted("%s:%d: ", name, line)
                                  : formatted("%s: ", name);
    message_text message;
    fail(&message, "%s%.*s", place.text, (int)strcspn(what, "\n"), what);
    return message;
}

/* A tab becomes two spaces. */
static void copy_line(char *to, const char *from) {
    size_t size = 0;
    for (; *from && *from != '\r' && *from != '\n' && size + 2 < ERROR_COLUMNS; from++) {
        if (*from == '\t') to[size++] = ' ';
        to[size++] = (char)(*from == '\t' ? ' ' : *from);
    }
    to[size] = '\0';
}

shown_error error_at(const char *file, int line, const char *what) {
    if (!what || !*what) return (shown_error){0};
    shown_error error = {.what = headline(file, line, what), .line = line};
    if (!file || line <= 0) return error;

    file_bytes source = file_read(file);
    const char *text = source.data ? source.data + bytes_bom(source) : NULL;
    error.first_line = line > 1 ? line - 1 : 1;
    for (int number = 1; text && error.line_count < ERROR_LINES; number++) {
        if (number >= error.first_line) copy_line(error.lines[error.line_count++], text);
        text = strchr(text, '\n');
        if (text) text++;
    }
    bytes_free(&source);
    return error;
}

/* ---- Warnings ---- */

/* Returns whether the warning is news. Two behaviours that require one file are each warned of that
 * file's mistakes, and the designer needs to be told only once. */
static bool add_warning(script_log *log, const aim_message *message) {
    shown_warning added = {.behaviour = message->behaviour,
                           .headline = headline(message->file, message->line, message->what)};
    fail(&added.text, "%s", message->text);
    bool is_news = true;
    for (int i = 0; i < log->warning_count; i++) {
        if (strcmp(log->warnings[i].text.text, added.text.text) != 0) continue;
        if (log->warnings[i].behaviour.id == added.behaviour.id) return false;
        is_news = false;
    }
    if (log->warning_count < MAX_WARNINGS) log->warnings[log->warning_count++] = added;
    return is_news;
}

static void drop_warnings(script_log *log, aim_behaviour behaviour) {
    int kept = 0;
    for (int i = 0; i < log->warning_count; i++)
        if (log->warnings[i].behaviour.id != behaviour.id) log->warnings[kept++] = log->warnings[i];
    log->warning_count = kept;
}

/* A warning that is about no behaviour always applies. */
static bool warning_applies(const shown_warning *warning, const scene_game *game) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].behaviour.id == warning->behaviour.id) return true;
    return warning->behaviour.id == 0;
}

int script_log_warnings(const script_log *log, const scene_game *game,
                        const shown_warning *list[MAX_WARNINGS]) {
    int count = 0;
    if (log->scene_warning.text.text[0]) list[count++] = &log->scene_warning;
    for (int next = 0; next < log->warning_count && count < MAX_WARNINGS; next++) {
        const shown_warning *warning = &log->warnings[next];
        bool wanted = warning_applies(warning, game);
        for (int i = 0; wanted && i < count; i++)
            wanted = strcmp(list[i]->text.text, warning->text.text) != 0;
        if (wanted) list[count++] = warning;
    }
    return count;
}

/* ---- Prints from previews, which run in every frame ---- */

static void add_preview_print(printed_lines *lines, const char *text) {
    char line[sizeof lines->text];
    int longest = (int)(sizeof line - sizeof(PREVIEW_MARK "\n"));
    print_to(line, sizeof line, PREVIEW_MARK "%.*s\n", longest, text);
    if (strstr(lines->text, line)) return; /* Turrets that share a script often print the same. */
    size_t used = strlen(lines->text), size = strlen(line);
    bool fits = used + size < sizeof lines->text;
    if (fits) memcpy(lines->text + used, line, size + 1);
    if (!fits || strlen(text) > (size_t)longest) lines->cut = true;
}

/* The terminal gets the lines of the last frame that printed anything: at most once a second, and
 * only if they differ from the lines that it got last. */
void script_log_preview(script_log *log, scene_game *game) {
    log->this_preview = (printed_lines){0};
    log->in_preview = true;
    game_preview(game);
    log->in_preview = false;
    if (log->this_preview.text[0]) log->last_preview = log->this_preview;

    double now = log->notices->clock;
    if (now < log->next_preview_at || strcmp(log->last_preview.text, log->shown_preview.text) == 0)
        return;
    log->shown_preview = log->last_preview;
    log->next_preview_at = now + PREVIEW_INTERVAL;
    if (log->notices->out)
        fprintf(log->notices->out, "%s%s", log->shown_preview.text,
                log->shown_preview.cut ? PREVIEW_MARK "(more is left out)\n" : "");
}

/* ---- Taking the library's messages ---- */

static void take_message(void *user, const aim_message *message) {
    script_log *log = user;
    FILE *out = log->notices->out, *err = log->notices->err;
    switch (message->level) {
    case AIM_LOG_ERROR:
    case AIM_LOG_WARNING:
        if ((message->level == AIM_LOG_ERROR || add_warning(log, message)) && err)
            fprintf(err, "arena: %s\n", message->text);
        break;
    case AIM_LOG_INFO: /* The library logs at this level only to say that it has reloaded a file. */
        drop_warnings(log, message->behaviour);
        path_list_add(&log->reloaded, message->file);
        break;
    case AIM_LOG_PRINT:
        if (log->in_preview)
            add_preview_print(&log->this_preview, message->text);
        else if (out)
            fprintf(out, "%s\n", message->text);
        break;
    }
}

game_options script_log_start(script_log *log) {
    log->warning_count = 0;
    return (game_options){.user = log, .log = take_message};
}

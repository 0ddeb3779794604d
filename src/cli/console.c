/* Prints complaints, and what scripts print and warn of, on stderr. */
#include "cli/console.h"

#include <stdlib.h>
#include <string.h>

#include "cli/escape.h"
#include "playtest/system.h"

/* ---- Complaints ---- */

void cli_complain(const char *format, ...) {
    (void)fflush(stdout); /* Keeps lines in order when stdout and stderr go to one file. */
    va_list arguments;
    va_start(arguments, format);
    char text[4 * sizeof(message_text)];
    vprint_to(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs("aimkit: ", stderr);
    escape_lines(stderr, text);
}

cli_exit complain_of_setting(const char *why) {
    cli_complain("--set: %s", why);
    return CLI_WRONG_CALL;
}

cli_exit complain_of_world(const solo_world *solo) {
    aim_message error = solo_world_error(solo);
    if (solo->bad_setting) return complain_of_setting(error.text);
    fprintf(stderr, "%s%s\n", error.file ? "" : "aimkit: ", error.text);
    return CLI_FAULT;
}

/* The cursor is left at the start of the line. A line that wrapped could not be overwritten. */
void cli_progress(const char *text) {
    enum { WIDTH = 72 };
    if (stream_is_terminal(stderr)) fprintf(stderr, "%-*.*s\r", WIDTH, WIDTH, text);
}

/* ---- Memory ---- */

_Noreturn void cli_out_of_memory(void) {
    cli_complain("out of memory");
    exit(CLI_FAULT);
}

void *cli_need(void *block) {
    if (!block) cli_out_of_memory();
    return block;
}

void *cli_allocate(size_t count, size_t size) {
    return cli_need(calloc(count > 0 ? count : 1, size));
}

/* ---- Warnings ---- */

struct warning {
    warning *next;
    char *text;
    size_t unread_in; /* If the warning is of an unread number, how many worlds gave it. */
};

/* The link that points to the warning with this text, or else the NULL link that ends the list. */
static warning **find(warning_log *log, const char *text) {
    warning **link = &log->first;
    while (*link && strcmp((*link)->text, text) != 0) link = &(*link)->next;
    return link;
}

/* A number that one world leaves unread may be read in the next world, so a warning of an unread
 * number waits for warnings_finish. Such a warning is known by coming while its world is being
 * cleared, and by naming no script. */
static void take_warning(warning_log *log, const aim_message *message) {
    bool of_unread_number = log->clearing && !message->file && !message->behaviour.id;
    warning **link = find(log, message->text);
    if (!*link) {
        *link = cli_allocate(1, sizeof **link);
        (*link)->text = cli_need(print_new("%s", message->text));
        if (!of_unread_number) escape_lines(stderr, message->text);
    }
    if (of_unread_number) {
        (*link)->unread_in++;
    } else {
        log->heard++;
    }
}

void warnings_add(warning_log *log, const char *text) {
    take_warning(log, &(aim_message){.text = text});
}

/* Errors are not printed here, since complain_of_world prints the error that ended the run. */
static void take_message(void *user, const aim_message *message) {
    if (message->level == AIM_LOG_PRINT) fprintf(stderr, "%s\n", message->text);
    if (message->level == AIM_LOG_WARNING) take_warning(user, message);
}

bool warnings_open_world(warning_log *log, solo_world *solo, solo_world_def def) {
    def.world.user = log;
    def.world.log_message = take_message;
    log->worlds++;
    return solo_world_open(solo, &def);
}

void warnings_clear_world(warning_log *log, const solo_world *solo) {
    log->clearing = true;
    aim_world_clear(solo->world);
    log->clearing = false;
}

bool warnings_finish(warning_log *log, bool all_played) {
    bool any = false;
    while (log->first) {
        warning *first = log->first;
        if (all_played && first->unread_in > 0 && first->unread_in == log->worlds) {
            cli_complain("%s", first->text);
            any = true;
        }
        log->first = first->next;
        free(first->text);
        free(first);
    }
    return any;
}

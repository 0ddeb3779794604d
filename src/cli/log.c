/* Shows what a call's worlds have to say: what scripts print, and each warning once. */
#include "cli/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/report/escape.h"
#include "playtest/message.h"

struct warning {
    warning *next;
    char *text;
    size_t unread_in; /* Of a number that went unread: in how many worlds. Otherwise 0. */
};

/* The link to the warning with this text, which is NULL and the list's end if there is none. */
static warning **find(call_log *log, const char *text) {
    warning **link = &log->warnings;
    while (*link && strcmp((*link)->text, text) != 0) link = &(*link)->next;
    return link;
}

/* A number that one world leaves unread may be read in the next, so that warning has to wait. */
static void take_warning(call_log *log, const aim_message *message) {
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

void log_once(call_log *log, const char *text) {
    take_warning(log, &(aim_message){.text = text});
}

/* Errors are left out: log_error shows the one that ended the run. */
static void take_message(void *user, const aim_message *message) {
    if (message->level == AIM_LOG_PRINT) fprintf(stderr, "%s\n", message->text);
    if (message->level == AIM_LOG_WARNING) take_warning(user, message);
}

bool log_open_world(call_log *log, test_world *test, test_world_def def) {
    def.world.user = log;
    def.world.log_message = take_message;
    log->worlds++;
    return test_world_open(test, &def);
}

void log_clear_world(call_log *log, const test_world *test) {
    log->clearing = true;
    aim_world_clear(test->world);
    log->clearing = false;
}

bool log_finish(call_log *log, bool all_played) {
    bool any = false;
    while (log->warnings) {
        warning *first = log->warnings;
        if (all_played && first->unread_in == log->worlds) {
            cli_complain("%s", first->text);
            any = true;
        }
        log->warnings = first->next;
        free(first->text);
        free(first);
    }
    return any;
}

/* A refusal starts with the name of a C function, which means nothing on the command line. */
static const char *cause_of(const char *refusal) {
    const char *colon = strstr(refusal, ": ");
    return colon && strncmp(refusal, "aim_", strlen("aim_")) == 0 ? colon + strlen(": ") : refusal;
}

cli_exit log_bad_setting(const char *refusal) {
    cli_complain("--set: %s", cause_of(refusal));
    return CLI_WRONG_CALL;
}

cli_exit log_error(const test_world *test) {
    aim_message error = test_world_error(test);
    if (test->bad_setting) return log_bad_setting(error.text);
    fprintf(stderr, "%s%s\n", error.file ? "" : "aimkit: ", error.text);
    return CLI_FAULT;
}

/* Sends each message on by its level. */
#include "script_log.h"

static void complain(const ScriptLog *log, const aim_message *message) {
    if (log->err) fprintf(log->err, "arena: %s\n", message->text);
}

static void hear(void *user, const aim_message *message) {
    ScriptLog *log = user;
    switch (message->level) {
    case AIM_LOG_ERROR:
        complain(log, message);
        break;
    case AIM_LOG_WARNING:
        if (warnings_add(&log->warnings, message)) complain(log, message);
        break;
    case AIM_LOG_INFO:
        warnings_drop(&log->warnings, message->behaviour);
        list_add(&log->reloaded, message->file);
        break;
    case AIM_LOG_PRINT:
        if (log->previews.open)
            preview_prints_add(&log->previews, message->text);
        else if (log->out)
            fprintf(log->out, "%s\n", message->text);
        break;
    }
}

GameHooks script_log_start(ScriptLog *log) {
    log->warnings.count = 0;
    return (GameHooks){.user = log, .log = hear};
}

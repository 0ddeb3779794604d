/* What a call names: behaviours, the traces, scene or recordings to run them on, params and
 * presets. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/flags.h"
#include "playtest/replay/recording.h"

/* ---- Files ---- */

typedef struct named_file {
    char *path;
    const char *label; /* For reports: the file's name, or its path if two files have that name. */
    char *value, *own_label; /* Under --by: a trace's value, and a label with it. Or else NULL. */
} named_file;

typedef struct file_list {
    named_file *items;
    size_t count;
} file_list;

typedef struct arguments {
    file_list behaviours;
    file_list sources; /* The sources of a call's runs are traces, recordings or one scene. */

    /* At most one of these has the content of each source. A scene is read anew for each seed. */
    trace *traces;
    recorded_game **recordings;
    const char *scene; /* The scene's path, or NULL. */
} arguments;

/* Sorts the call's files into behaviours and sources, finds them, and reads the sources. Complains
 * if it fails. Call arguments_free either way. */
cli_exit arguments_load(arguments *given, const command_line *call);

/* As arguments_load, for a call whose files are all behaviours. After a failure, the behaviours
 * that do exist are still listed. */
cli_exit arguments_find_behaviours(arguments *given, const command_line *call);

/* As trace_file_read, but also prints any warning that the file may be misread. */
bool read_traces(const char *path, const command_line *call, trace_file *out, message_text *why);

void arguments_free(arguments *given);

/* Prints the names of the stock files of one kind as a paragraph, if there are any. */
void list_stock(FILE *out, const stock_folders *stock, stock_kind kind);

/* ---- Params and presets ---- */

/* Lists a behaviour's params or presets by name, ending with NULL. The caller frees the list, and
 * the names belong to the world. */
typedef const char **name_lister(aim_world *world, aim_behaviour behaviour);
name_lister list_params, list_presets;

typedef struct loaded_behaviour {
    const char *label;
    aim_world *world;
    aim_behaviour handle;
} loaded_behaviour;

/* Whether any of the behaviours has a param, or a preset, of this name. If none has, these complain
 * and list the names that each behaviour does have. */
bool require_param(const char *name, const loaded_behaviour *behaviours, size_t count);
bool require_preset(const char *name, const loaded_behaviour *behaviours, size_t count);

/* Requires each name that --set, --preset and --param give, but not a preset that --write may add.
 */
bool require_names(const command_line *call, const loaded_behaviour *behaviours, size_t count);

/* Loads the behaviours, and requires the call's names. If a behaviour fails to load, the names are
 * not checked, since its error is the one to show. */
bool names_exist(const command_line *call, const file_list *behaviours);

#endif

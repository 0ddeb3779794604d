/* Keeps the tuned values that are out of sight, and saves them to a file of their own. */
#include "tuning/shelf.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/lua_source.h"
#include "ui/new_files.h"

/* ---- Putting values away, and taking them back ---- */

slider_owner slider_owner_of(const char *script, const char *preset, int turret) {
    slider_owner owner = {.script = formatted("%s", script), .turret = turret};
    print_to(owner.preset, sizeof owner.preset, "%s", preset);
    return owner;
}

void shelf_put(slider_shelf *shelf, const slider_owner *owner, override_list *values,
               bool unsaved) {
    if (values->count > 0) (void)LIST_ADD(*shelf, (shelved_values){*owner, *values, unsaved});
    values->count = 0;
}

static bool is_same_owner(const slider_owner *a, const slider_owner *b) {
    return a->turret == b->turret && a->is_scenes == b->is_scenes &&
           strcmp(a->preset, b->preset) == 0 && path_same(a->script.text, b->script.text);
}

bool shelf_take(slider_shelf *shelf, const slider_owner *owner, override_list *values) {
    for (uint32_t i = shelf->count; i-- > 0;) {
        shelved_values *item = &shelf->items[i];
        if (!is_same_owner(&item->owner, owner)) continue;
        *values = item->values;
        memmove(item, item + 1, (--shelf->count - i) * sizeof *item);
        return true;
    }
    return false;
}

void shelf_clear(slider_shelf *shelf) {
    free(shelf->items);
    *shelf = (slider_shelf){0};
}

/* ---- Saving them ---- */

short_text shelf_unsaved_text(const slider_shelf *shelf) {
    short_text list = {""};
    for (uint32_t i = 0; i < shelf->count; i++) {
        const slider_owner *owner = &shelf->items[i].owner;
        short_text item =
            formatted("%s for %s%s%s", tuned_text(&shelf->items[i].values).text, owner->preset,
                      *owner->preset ? " in " : "", path_name(owner->script.text));
        if (shelf->items[i].unsaved) append_item(&list, "; ", item.text);
    }
    return list;
}

/* Frees `text`, and gives a copy with the line added. NULL if memory has run out. */
static char *add_line(char *text, const char *line) {
    char *longer = text ? print_new("%s%s\n", text, line) : NULL;
    free(text);
    return longer;
}

/* The values are spelt as Lua, so that they can be pasted into a script. */
static char *add_values(char *text, const shelved_values *item) {
    const slider_owner *owner = &item->owner;
    text = add_line(text,
                    formatted("\n%s, %s%s:", printable(owner->script.text).text,
                              *owner->preset ? "in the preset " : "as its defaults", owner->preset)
                        .text);
    for (int i = 0; i < item->values.count; i++) {
        const param_override *entry = &item->values.at[i];
        text = add_line(text, formatted("  %s = %s,", source_key(entry->name).text,
                                        source_literal(entry->value, '"').text)
                                  .text);
    }
    return text;
}

static numbered_name name_in(const char *folder) {
    return (numbered_name){formatted("%s", folder), {"sliders"}, 1, ".txt"};
}

file_path shelf_save_path(void) {
    numbered_name name = name_in(spare_folder(0));
    return first_free_path(&name);
}

bool shelf_save(slider_shelf *shelf, ui_notices *notices) {
    short_text unsaved = shelf_unsaved_text(shelf);
    if (!unsaved.text[0]) return true;
    char *text = print_new("Sliders that were moved in the arena, and not written to a script.\n");
    for (uint32_t i = 0; i < shelf->count; i++)
        if (shelf->items[i].unsaved) text = add_values(text, &shelf->items[i]);

    message_text why = {"out of memory"};
    file_path path;
    bool saved = false;
    for (int i = 0; text && !saved && spare_folder(i); i++) {
        numbered_name name = name_in(spare_folder(i));
        saved = write_new_file(&name, text, &path, &why);
    }
    free(text);
    if (!saved) return complain(notices, "cannot save %s: %s", unsaved.text, why.text);
    for (uint32_t i = 0; i < shelf->count; i++) shelf->items[i].unsaved = false;
    notify(notices, "Saved the sliders to %s: %s", path.text, unsaved.text);
    return true;
}

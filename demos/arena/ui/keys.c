/* Turns a screen's table of commands into keys on any keyboard layout, gamepad buttons, the bar of
 * keys at the foot of the window, and lines of help. */
#include "ui/ui.h"

#include <string.h>

/* ---- Giving each command a key of its own ---- */

static bool is_digit_key(SDL_Keycode key) {
    return key >= SDLK_1 && key <= SDLK_9;
}

/* Where a US keyboard has the key. */
static SDL_Scancode us_place(SDL_Keycode key) {
    if (key >= SDLK_a && key <= SDLK_z) return (SDL_Scancode)(SDL_SCANCODE_A + (key - SDLK_a));
    if (is_digit_key(key)) return (SDL_Scancode)(SDL_SCANCODE_1 + (key - SDLK_1));
    if (key == SDLK_COMMA) return SDL_SCANCODE_COMMA;
    if (key == SDLK_PERIOD) return SDL_SCANCODE_PERIOD;
    if (key == SDLK_MINUS) return SDL_SCANCODE_MINUS;
    return key == SDLK_PLUS ? SDL_SCANCODE_EQUALS : SDL_SCANCODE_UNKNOWN;
}

/* Where this layout has the key. A digit is always in its US place, since some layouts give digits
 * only with Shift. */
static SDL_Scancode own_place(keyboard_layout *layout, SDL_Keycode key) {
    if (is_digit_key(key)) return us_place(key);
    for (int place = SDL_SCANCODE_A; place < SDL_NUM_SCANCODES; place++)
        if (layout((SDL_Scancode)place) == key) return (SDL_Scancode)place;
    return SDL_SCANCODE_UNKNOWN;
}

static SDL_Scancode free_letter(const bool *taken) {
    for (int place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++)
        if (!taken[place]) return (SDL_Scancode)place;
    return SDL_SCANCODE_UNKNOWN;
}

/* Movement goes by place, so that its four keys are the same square on every layout. Commands go by
 * letter, and give way to movement. Three rounds offer each command its own letter, then the place
 * that a US keyboard has for that letter, then any letter that is still free. */
key_places keys_place(const ui_screen *screen, keyboard_layout *layout) {
    bool taken[SDL_NUM_SCANCODES] = {[SDL_SCANCODE_UNKNOWN] = true};
    taken[SDL_SCANCODE_W] = taken[SDL_SCANCODE_A] = screen->uses_wasd;
    taken[SDL_SCANCODE_S] = taken[SDL_SCANCODE_D] = screen->uses_wasd;
    key_places places = {0};
    for (int round = 0; round < 3; round++)
        for (int i = 0; i < 2 * screen->command_count; i++) {
            const ui_command *command = &screen->commands[i / 2];
            SDL_Keycode key = i % 2 ? command->back_key : command->key;
            SDL_Scancode *place = &places.of[i / 2][i % 2];
            if (!key || command->with_ctrl || *place != SDL_SCANCODE_UNKNOWN) continue;
            SDL_Scancode offer = round == 0   ? own_place(layout, key)
                                 : round == 1 ? us_place(key)
                                              : free_letter(taken);
            if (!taken[offer]) *place = offer;
            taken[offer] = true;
        }
    return places;
}

short_text key_name(SDL_Scancode place) {
    SDL_Keycode key = SDL_GetKeyFromScancode(place);
    return formatted("%s", key ? SDL_GetKeyName(key) : SDL_GetScancodeName(place));
}

SDL_Keycode keys_shortcut(SDL_Keysym key) {
    bool on_a_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    bool is_ascii = key.sym <= SDLK_DELETE;
    return on_a_letter && !is_ascii ? SDLK_a + (int)(key.scancode - SDL_SCANCODE_A) : key.sym;
}

/* ---- Running commands ---- */

/* Some keys stand in for a command's key: the keypad's, = for +, and Backspace, which is a Mac's
 * only Del. Returns the key that is meant, or 0 for any other key. */
static SDL_Keycode stands_for(SDL_Keycode key) {
    if (key == SDLK_EQUALS || key == SDLK_KP_PLUS) return SDLK_PLUS;
    if (key == SDLK_KP_MINUS) return SDLK_MINUS;
    if (key == SDLK_KP_ENTER) return SDLK_RETURN;
    return key == SDLK_BACKSPACE ? SDLK_DELETE : 0;
}

void keys_press(const ui_screen *screen, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool with_ctrl = key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT);
    SDL_Keycode meant = with_ctrl ? keys_shortcut(key) : stands_for(key.sym);
    key_places places = keys_place(screen, SDL_GetKeyFromScancode);
    int size = key.mod & KMOD_SHIFT ? 10 : 1;
    for (int i = 0; i < screen->command_count; i++) {
        const ui_command *command = &screen->commands[i];
        if (command->with_ctrl != with_ctrl || (event->repeat && !command->repeats)) continue;
        for (int back = 0; back < 2; back++) {
            bool by_name = meant && meant == (back ? command->back_key : command->key);
            bool by_place = key.scancode && key.scancode == places.of[i][back];
            if (by_name || by_place) screen->run(screen->self, i, back ? -size : size);
        }
    }
}

void keys_press_button(const ui_screen *screen, int button) {
    static const char *const names[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = "A",
        [SDL_CONTROLLER_BUTTON_B] = "B",
        [SDL_CONTROLLER_BUTTON_X] = "X",
        [SDL_CONTROLLER_BUTTON_Y] = "Y",
        [SDL_CONTROLLER_BUTTON_BACK] = "Back",
        [SDL_CONTROLLER_BUTTON_START] = "Start",
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB"};
    if (button >= COUNT(names) || !names[button]) return;
    for (int i = 0; i < screen->command_count; i++)
        if (screen->commands[i].button && strcmp(screen->commands[i].button, names[button]) == 0)
            screen->run(screen->self, i, 1);
}

SDL_GameController *gamepad_at(int device) {
    return SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

int gamepad_count(void) {
    int count = 0;
    for (int i = 0; i < SDL_NumJoysticks(); i++) count += gamepad_at(i) != NULL;
    return count;
}

/* ---- Listing the keys ---- */

typedef struct bar_entry {
    key_hint hint;
    int command; /* -1 for a hint, which does nothing when it is clicked. */
    bool lit;
    ui_rect place;
} bar_entry;

static key_hint hint_of(const ui_command *command, const SDL_Scancode places[2]) {
    short_text cap = {""};
    if (!command->cap && command->back_key) cap = key_name(places[1]);
    append_item(&cap, " ", command->cap ? command->cap : key_name(places[0]).text);
    if (command->button && gamepad_count() > 0) append_item(&cap, " · ", command->button);
    key_hint hint = {.label = command->label};
    print_to(hint.cap, sizeof hint.cap, "%s", cap.text);
    return hint;
}

static double cap_width(ui_state *ui, const key_hint *hint) {
    return fmax(text_width(ui, TEXT_SMALL, hint->cap) + 10, 19);
}

static void draw_entry(ui_state *ui, const bar_entry *entry) {
    bool hovered = ui_hovers(ui, entry->place);
    ui_rect rest = inset(entry->place, 0, entry->place.h / 2 - 9.5);
    ui_rect cap = cut_left(&rest, cap_width(ui, &entry->hint));
    draw_box(&ui->canvas, cap, 4, entry->lit ? ACCENT : hovered ? HOVER : CONTROL);
    draw_text(ui, cap, TEXT_SMALL, CENTRE, entry->lit ? BACKDROP : INK, entry->hint.cap);
    cut_left(&rest, 6);
    draw_text(ui, rest, TEXT_SMALL, LEFT, entry->lit || hovered ? INK : SOFT, entry->hint.label);
    ui_name(ui, formatted("key %s", entry->hint.label).text, entry->place);
}

void keys_bar(ui_state *ui, ui_rect *room, const ui_screen *screen, int first, int last,
              const key_hint *hints, int hint_count, ui_colour background) {
    bar_entry entries[2 * MAX_COMMANDS];
    int count = 0;
    for (int i = 0; i < hint_count; i++) entries[count++] = (bar_entry){hints[i], .command = -1};
    key_places places = keys_place(screen, SDL_GetKeyFromScancode);
    for (int i = first; i <= last; i++) {
        command_state state = screen->state_of(screen->self, i);
        if (screen->commands[i].label && state != COMMAND_HIDDEN)
            entries[count++] = (bar_entry){hint_of(&screen->commands[i], places.of[i]), i,
                                           .lit = state == COMMAND_LIT};
    }

    ui_flow flow = {.area = {room->x + 14, 0, room->w - 28, 0}, .row_height = 23, .gap = 14};
    for (bar_entry *entry = entries; entry < entries + count; entry++)
        entry->place = flow_place(&flow, cap_width(ui, &entry->hint) + 6 +
                                             text_width(ui, TEXT_SMALL, entry->hint.label));
    ui_rect bar = cut_bottom(room, flow_height(&flow) + 10);
    draw_box(&ui->canvas, bar, 0, background);
    for (bar_entry *entry = entries; entry < entries + count; entry++) {
        entry->place.y += bar.y + 5;
        draw_entry(ui, entry);
        if (ui_clicks(ui, entry->place) && entry->command >= 0)
            screen->run(screen->self, entry->command, 1);
    }
}

void keys_help(const ui_command *commands, int count, FILE *out) {
    for (int i = 0; i < count; i++)
        fprintf(out, "  %-22s %s\n", commands[i].help_keys, commands[i].help);
    fprintf(out, "  %-22s %s\n", "F11", "fill the screen");
}

/* Explains one shot: in the panel, what came of it and each stage of its aim; on the map, where
 * each of those stages put the aim. */
#include "tuning/tuning.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/scene/game.h"

#define ROW 19.

/* The panel keeps at least this many rows for a shot, so that what is below them does not jump up
 * and down as one shot follows another. */
enum { LEAST_ROWS = 4 };

/* A stage that moves the aim by less than this many radii is said to have kept it. */
#define LEAST_MOVE 0.05

/* ---- In the panel ---- */

static const char *side_text(const run_shot *shot) {
    bool was_measured = shot->pass.reach > 0; /* Only a scene knows which way a target faced. */
    if (!was_measured) return "";
    aim_vec3 side = shot_side(shot);
    if (fabs(side.y) >= fabs(side.x)) return side.y > 0 ? ", ahead of you" : ", behind you";
    return side.x > 0 ? ", to your right" : ", to your left";
}

/* A beam that misses may have ended on a wall for part of its time, so no cause is given. */
static short_text beam_text(const run_shot *shot) {
    if (shot_is_open(shot)) return formatted("The beam is on");
    if (shot->outcome == AIM_HIT) return formatted("The beam burnt for %.3g damage", shot->damage);
    bool has_gap = shot->gap > 0 && shot->gap < AIM_HUGE;
    return has_gap ? formatted("The beam missed by %.1f radii", shot->gap)
                   : formatted("The beam never touched");
}

short_text outcome_text(const run_shot *shot, bool fell_short) {
    static const char *const causes[] = {[MISS_WIDE] = "Missed",
                                         [MISS_WALL] = "Stopped by a wall",
                                         [MISS_OTHER_BODY] = "Hit someone else",
                                         [MISS_TARGET_DIED] = "Wasted: its target died first"};
    if (!shot->aim.fire)
        return formatted("Held its fire%s%s", shot->reason[0] ? ": " : "", shot->reason);
    if (shot_is_beam(shot)) return beam_text(shot);
    if (shot_is_open(shot)) return formatted("In flight");
    if (shot_has_split(shot)) return formatted("Split; its pieces count instead");
    if (shot->outcome == AIM_HIT && !shot->direct)
        return formatted("Hit by its blast, for %.3g damage", shot->damage);
    if (shot->outcome == AIM_HIT) return formatted("Hit");
    if (shot->outcome == AIM_VOID) return formatted("Not counted, as after a teleport");
    bool has_gap = shot->cause == MISS_WIDE && shot->gap > 0 && shot->gap < AIM_HUGE;
    if (shot->cause == MISS_WIDE && fell_short)
        return has_gap ? formatted("Fell short by %.1f radii", shot->gap) : formatted("Fell short");
    return has_gap ? formatted("Missed by %.1f radii%s", shot->gap, side_text(shot))
                   : formatted("%s", causes[shot->cause]);
}

/* What a stage did if it left the aim where it was. Some verbs act on the flight instead. */
static const char *unmoved_text(const char *verb) {
    static const char *const texts[][2] = {{"home", "steers after its target"},
                                           {"curve", "turns as it flies"},
                                           {"split", "splits in the air"},
                                           {"arrive", "sets its time of flight"}};
    for (int i = 0; i < COUNT(texts); i++)
        if (strcmp(verb, texts[i][0]) == 0) return texts[i][1];
    return "kept the aim";
}

static void stage_row(ui_state *ui, ui_rect row, const shot_story *story, int index) {
    const aim_stage *stage = &story->why.stages[index];
    short_text call = stage->amount != 0 ? formatted("%s %.3g", stage->verb, stage->amount)
                                         : formatted("%s", stage->verb);
    ui_name(ui, formatted("stage %s", stage->verb).text, row);
    draw_text(ui, cut_left(&row, text_width(ui, TEXT_CODE, call.text) + 6), TEXT_CODE, LEFT,
              story->colour, call.text);
    double moved = index ? ak_distance(stage->point, stage[-1].point) / story->target_radius : 0;
    if (moved >= LEAST_MOVE)
        draw_formatted(ui, row, TEXT_SMALL, RIGHT, SOFT, "moved the aim %.1f radii", moved);
    else
        draw_text(ui, row, TEXT_SMALL, RIGHT, SOFT,
                  index ? unmoved_text(stage->verb) : "where it was seen");
}

/* The length of the string, the word or the other character with which the text begins. */
static size_t token_length(const char *text) {
    size_t length = 0;
    if (*text == '"') {
        for (length = 1; text[length] && text[length] != '"'; length++)
            length += text[length] == '\\' && text[length + 1];
        return length + (text[length] != '\0');
    }
    while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
    return length > 0 ? length : 1;
}

message_text self_text(const char *self) {
    message_text text = {"self = "};
    for (size_t used = strlen(text.text); *self && used + 1 < sizeof text.text;) {
        char *out = text.text + used, *end;
        size_t length = token_length(self), room = sizeof text.text - used;
        if (isdigit((unsigned char)*self)) {
            double number = strtod(self, &end);
            bool is_whole = number >= 100 && number < 1e15;
            print_to(out, room, is_whole ? "%.0f" : "%.3g", number);
            length = (size_t)(end - self);
        } else {
            print_to(out, room, "%.*s", (int)length, self);
        }
        self += length;
        used += strlen(out);
    }
    return text;
}

static void self_box(ui_state *ui, ui_rect *room, const char *self) {
    message_text text = self_text(self);
    cut_top(room, 4);
    ui_rect box =
        cut_top(room, wrapped_height(ui, room->w - 16, TEXT_CODE, ALL_LINES, text.text) + 10);
    draw_box(&ui->canvas, box, 5, WELL);
    box = inset(box, 8, 5);
    draw_wrapped(ui, &box, TEXT_CODE, ALL_LINES, SOFT, text.text);
}

static void tell_story(ui_state *ui, ui_rect *room, const shot_story *story) {
    if (story->about.text[0]) draw_note(ui, room, FAINT, "%s", story->about.text);
    draw_wrapped(ui, room, TEXT_BOLD, ALL_LINES, INK,
                 outcome_text(story->shot, story->fell_short).text);
    if (story->other_fate.text[0]) draw_note(ui, room, ACCENT, "%s", story->other_fate.text);
    if (story->lack) draw_note(ui, room, story->lack_is_fault ? CAUTION : FAINT, "%s", story->lack);
    for (int i = 0; i < story->why.count; i++) stage_row(ui, cut_top(room, ROW), story, i);
    if (story->status != AIM_OK) draw_note(ui, room, CAUTION, "%s", aim_status_text(story->status));
    if (story->self) self_box(ui, room, story->self);
}

static bool heading_button(ui_state *ui, ui_rect *row, const char *label) {
    ui_rect place = cut_right(row, fmax(text_width(ui, TEXT_BODY, label) + 16, 24));
    cut_right(row, 4);
    return ui_button(ui, place, TONE_PLAIN, label);
}

shot_click panel_shot(ui_state *ui, ui_rect *room, const shot_story *story) {
    ui_rect buttons = ui_heading(ui, cut_top(room, 28), story->title);
    shot_click click = SHOT_STAYS;
    cut_top(&buttons, 1);
    if (heading_button(ui, &buttons, "›")) click = SHOT_NEWER;
    if (heading_button(ui, &buttons, "‹")) click = SHOT_OLDER;
    if (story->close_label && heading_button(ui, &buttons, story->close_label)) click = SHOT_CLOSED;

    double least_bottom = room->y + LEAST_ROWS * ROW;
    if (story->shot)
        tell_story(ui, room, story);
    else
        draw_note(ui, room, FAINT, "No shot has ended yet.");
    cut_top(room, fmax(least_bottom - room->y, 0) + 6);
    return click;
}

/* ---- On the map ---- */

/* Stages often share a point, so every ring is placed before any label looks for a free place. */
void draw_stages(ui_state *ui, const ui_camera *camera, const aim_explanation *why, double radius,
                 ui_colour colour) {
    for (int i = 0; i < why->count; i++) {
        aim_vec3 at = to_screen(camera, why->stages[i].point);
        if (i > 0)
            draw_line(&ui->canvas, to_screen(camera, why->stages[i - 1].point), at, 1.3, colour);
        draw_ring(&ui->canvas, at, radius, 1.4, i == 0 ? SOFT : colour);
        labels_avoid(ui, at, radius);
    }
    for (int i = 0; i < why->count; i++)
        draw_label(ui, to_screen(camera, why->stages[i].point), radius + 3, i == 0 ? SOFT : colour,
                   i == 0 ? "seen" : why->stages[i].verb);
}

void draw_marks(ui_state *ui, const ui_camera *camera, const aim_explanation *why) {
    for (const aim_mark *mark = why->marks; mark < why->marks + why->mark_count; mark++) {
        aim_vec3 at = to_screen(camera, mark->point);
        draw_polygon(&ui->canvas, at, 6, 4, 0, CAUTION);
        if (mark->label[0]) draw_label(ui, at, 8, CAUTION, mark->label);
    }
}

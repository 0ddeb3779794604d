/* The panel's two answers: what did my change do, and why did that shot go there? */
#include "cards.h"

#include "names.h"

#define ROW 19.
#define LEAST_STAGES 3 /* Rows kept free, so that what is below does not jump with each shot. */

static void score_row(Ui *ui, Rect row, const char *name, Tally tally, Colour colour) {
    text_draw(ui->text, cut_left(&row, 48), TEXT_BODY, LEFT, SOFT, name);
    text_draw(ui->text, cut_right(&row, 46), TEXT_BOLD, RIGHT, INK, rate_text(tally).text);
    ui_label(ui, cut_right(&row, 58), TEXT_SMALL, RIGHT, FAINT, "%d/%d", tally.hits, tally.shots);
    ui_bar(ui, inset(row, 2, row.h / 2 - 4), tally_rate(tally), colour);
}

void comparison_card(App *app, Rect *room) {
    Ui *ui = &app->ui;
    const Comparison *comparison = &app->studio->comparison;
    int id = app->studio->selected;
    Rect heading = cut_top(room, 28), body = cut_top(room, 2 * ROW + 8);
    ui_heading(ui, heading, "Before and after");
    if (!comparison->scored) {
        text_wrap(ui->text, body, TEXT_SMALL, 2, FAINT,
                  "Drag a slider or reload a script: both ways are scored on your last 20 s.");
        return;
    }

    cut_top(&heading, 5);
    if (comparison->after.faulty || comparison->before.faulty)
        text_draw(ui->text, heading, TEXT_SMALL, RIGHT, DANGER,
                  comparison->after.faulty ? "with a script error" : "the old one failed");
    else
        ui_label(ui, heading, TEXT_SMALL, RIGHT, FAINT, "on the same %.0f s", comparison->seconds);
    Colour colour = id == NOBODY ? ACCENT : turret_colour(id);
    Tally after = score_of(&comparison->after, id);
    if (comparison->paired)
        score_row(ui, cut_top(&body, ROW), "before", score_of(&comparison->before, id), FAINT);
    score_row(ui, cut_top(&body, ROW), comparison->paired ? "after" : "now", after, colour);
    if (!comparison->paired)
        text_draw(ui->text, cut_top(&body, ROW), TEXT_SMALL, LEFT, FAINT,
                  "Drag a slider or reload a script to compare.");
}

static Path stage_effect(const aim_explanation *why, int index, double radius) {
    const aim_stage *stage = &why->stages[index];
    if (index == 0) return path_of("where it saw you");
    double moved = distance(stage->point, stage[-1].point) / radius;
    return moved < 0.05 ? path_of("kept the aim") : path_of("moved the aim %.1f radii", moved);
}

static Path verdict_text(const Shot *shot) {
    static const char *const plain[] = {[SHOT_OPEN] = "In flight",
                                        [SHOT_HIT] = "Hit",
                                        [SHOT_WALLED] = "Stopped by a wall",
                                        [SHOT_BLOCKED] = "Hit someone else",
                                        [SHOT_WASTED] = "Wasted: its target died first",
                                        [SHOT_VOID] = "Not counted: a jump, or too many shots"};
    if (shot->outcome != SHOT_MISSED) return path_of("%s", plain[shot->outcome]);
    Vec side = shot_side(shot);
    const char *where = fabs(side.y) >= fabs(side.x) ? side.y > 0 ? "ahead of you" : "behind you"
                        : side.x > 0                 ? "to your right"
                                                     : "to your left";
    return path_of("Missed by %.1f radii, %s", shot->verdict.gap, where);
}

static void stage_rows(Ui *ui, Rect *room, const Shot *shot, double radius) {
    for (int i = 0; i < shot->why.count; i++) {
        const aim_stage *stage = &shot->why.stages[i];
        Rect row = cut_top(room, ROW);
        Path call = stage->amount != 0 ? path_of("%s %.3g", stage->verb, stage->amount)
                                       : path_of("%s", stage->verb);
        Rect column = cut_left(&row, text_width(ui->text, TEXT_CODE, call.text) + 6);
        text_draw(ui->text, column, TEXT_CODE, LEFT, turret_colour(shot->turret), call.text);
        text_draw(ui->text, row, TEXT_SMALL, RIGHT, SOFT, stage_effect(&shot->why, i, radius).text);
    }
    if (shot->why.count == 0)
        text_draw(ui->text, cut_top(room, ROW), TEXT_SMALL, LEFT, FAINT,
                  "Only a volley's first pellet has its stages kept.");
    if (shot->aim.status != AIM_OK)
        cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, 2, YELLOW,
                                aim_status_text(shot->aim.status)));
    text_draw(ui->text, cut_top(room, ROW), TEXT_BODY, LEFT, INK, verdict_text(shot).text);
}

void shot_card(App *app, Rect *room) {
    Ui *ui = &app->ui;
    Studio *studio = app->studio;
    const Shot *shot = studio_shot(studio);
    bool pinned = shot && shot->serial == studio->pinned;
    Rect heading = cut_top(room, 28);
    ui_heading(ui, heading, pinned ? "Why this shot" : "Why the last shot");
    cut_top(&heading, 6);
    if (ui_button(ui, cut_right(&heading, 24), TONE_PLAIN, "›")) studio_pin_next(studio, 1);
    cut_right(&heading, 4);
    if (ui_button(ui, cut_right(&heading, 24), TONE_PLAIN, "‹")) studio_pin_next(studio, -1);
    cut_right(&heading, 4);
    if (pinned && ui_button(ui, cut_right(&heading, 56), TONE_PLAIN, "latest")) studio->pinned = 0;

    double least_bottom = room->y + (LEAST_STAGES + 1) * ROW;
    if (shot)
        stage_rows(ui, room, shot, studio->game->scene.bodies[shot->body].radius);
    else
        text_draw(ui->text, cut_top(room, ROW), TEXT_SMALL, LEFT, FAINT, "No shot has ended yet.");
    cut_top(room, fmax(least_bottom - room->y, 0) + 6);
}

/* Labels each turret with its script, its hit rate, its own params, and whether it has the turn. */
#include "tags.h"

#include "names.h"
#include "studio/standings.h"
#include "studio/turns.h"

#define LINE 17.
#define PADDING 7.
#define SMALL_FIELD 500. /* On a narrower one, hit rates are left to the panel. */
#define WIDEST 220.
enum { CROWD = 24 }; /* Among more turrets, only those that are pointed at or selected have one. */

typedef struct Tag {
    Path name, rate, params;
    bool faulty;
} Tag;

static Tag tag_of(const App *app, int index) {
    const Studio *studio = app->studio;
    const Game *game = studio->game;
    const TurretDef *def = &game->scene.turrets[index];
    Tally tally = studio_tally(studio, index);
    Tag tag = {path_stem(def->script.text),
               {""},
               turret_params(def, " = ", ", "),
               aim_behaviour_error(game->world, game->turrets[index].behaviour) != NULL};
    if (tally.shots > 0 && !studio->laying_out && app->camera.field.w >= SMALL_FIELD)
        tag.rate = path_of("hits %s", rate_text(tally).text);
    if (tag.faulty) tag.rate = path_of("error");
    return tag;
}

static double turret_reach(const App *app, int index) {
    return turret_size(&app->camera, &app->studio->game->scene.turrets[index]) * 1.4;
}

static Vec place_of(const App *app, int index) {
    return turret_place(&app->camera, &app->studio->game->turrets[index]);
}

/* On the side away from the middle of the field, where the shots are, if there is room. */
static Rect place_tag(App *app, int index) {
    Text *text = app->ui.text;
    Tag tag = tag_of(app, index);
    Vec at = app->studio->game->scene.turrets[index].position;
    double rate = tag.rate.text[0] ? text_width(text, TEXT_BOLD, tag.rate.text) + 6 : 0;
    double width = fmax(text_width(text, TEXT_BODY, tag.name.text) + rate,
                        text_width(text, TEXT_SMALL, tag.params.text));
    Vec size = xy(fmin(width + 2 * PADDING + 1, WIDEST), (tag.params.text[0] ? 2 : 1) * LINE + 3);
    return labels_place(&app->labels, place_of(app, index), turret_reach(app, index) + 7,
                        at.y > 0 ? -PI / 2 : PI / 2, size);
}

void place_tags(App *app) {
    const Game *game = app->studio->game;
    int count = 0;
    for (int i = 0; i < game->scene.turret_count; i++) count += studio_shows(app->studio, i);
    for (int i = 0; i < game->scene.turret_count && count <= CROWD; i++)
        if (studio_shows(app->studio, i))
            labels_avoid(&app->labels, place_of(app, i), turret_reach(app, i));
    for (int i = 0; i < game->scene.turret_count; i++) {
        int id = game->turrets[i].id;
        bool named = count <= CROWD || id == app->hovered || id == app->studio->selected;
        app->tags[i] = named && studio_shows(app->studio, i) ? place_tag(app, i) : (Rect){0};
    }
}

static void draw_tag(App *app, int index) {
    Ui *ui = &app->ui;
    Tag tag = tag_of(app, index);
    Colour colour = turret_colour(app->studio->game->turrets[index].id);
    draw_box(&ui->canvas, app->tags[index], 8, fade(BACKDROP, 0.75));
    Rect inside = inset(app->tags[index], PADDING, 1.5), line = cut_top(&inside, LINE);
    text_draw(ui->text, cut_right(&line, text_width(ui->text, TEXT_BOLD, tag.rate.text)), TEXT_BOLD,
              RIGHT, tag.faulty ? DANGER : colour, tag.rate.text);
    text_draw(ui->text, line, TEXT_BODY, LEFT, INK, tag.name.text);
    text_draw(ui->text, inside, TEXT_SMALL, LEFT, SOFT, tag.params.text);
}

static void draw_turn(App *app, int index) {
    static const char words[] = "its turn";
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    Vec at = place_of(app, index);
    Colour colour = turret_colour(game->turrets[index].id);
    draw_ring(&ui->canvas, at, turret_reach(app, index) + 1, 3, colour);
    Rect box = labels_place(&app->labels, at, turret_reach(app, index) + 7, PI / 2,
                            xy(text_width(ui->text, TEXT_BOLD, words) + 2 * PADDING, LINE + 2));
    if (box.w == 0) return;
    draw_box(&ui->canvas, box, 8, colour);
    text_draw(ui->text, box, TEXT_BOLD, CENTRE, BACKDROP, words);
}

void draw_tags(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (app->tags[i].w > 0) draw_tag(app, i);
    int turn = studio_turn(app->studio);
    if (turn >= 0) draw_turn(app, turn);
}

/* Draws a standing error with its source, warnings, and passing notices. */
#include "banners.h"

#define NOTICE_SECONDS 3.5
#define COMPLAINT_SECONDS 8.
#define CODE_ROW 19.
#define PADDING 10.
#define LEAST_ROOM 150.    /* With less field in view, good news is not shown. */
#define WARNINGS_SHARE 0.3 /* Of the room: the most that warnings may cover, but for the first. */
#define WARNING_MARK 22.   /* The width of the column that its triangle is in. */
#define NOTICE_ROOM 80.
#define SOURCE_ROOM 330. /* With less room, an error shows only its own line. */

static void draw_source(Ui *ui, Rect *box, const Fault *fault) {
    for (int i = 0; i < fault->line_count; i++) {
        int line = fault->first_line + i;
        bool marked = line == fault->line;
        Rect row = cut_top(box, CODE_ROW);
        if (marked) draw_box(&ui->canvas, row, 3, fade(DANGER, 0.25));
        Vec arrow = centre_of(cut_left(&row, 16));
        if (marked) draw_polygon(&ui->canvas, arrow, 5, 3, 0, DANGER);
        ui_label(ui, cut_left(&row, 32), TEXT_CODE, RIGHT, marked ? INK : FAINT, "%d", line);
        cut_left(&row, 12);
        text_draw(ui->text, row, TEXT_CODE, LEFT, marked ? INK : SOFT, fault->lines[i]);
    }
}

static Rect card_column(Rect room) {
    return inset(room, fmax((room.w - 720) / 2, 0), 0);
}

static Fault marked_line_only(const Fault *whole) {
    Fault fault = *whole;
    if (whole->line_count == 0) return fault;
    int marked = (int)clamp(whole->line - whole->first_line, 0, whole->line_count - 1);
    print_to(fault.lines[0], FAULT_COLUMNS, "%s", whole->lines[marked]);
    fault.first_line += marked;
    fault.line_count = 1;
    return fault;
}

static void draw_fault(Ui *ui, Rect *room, const Fault *whole) {
    const Fault shown = room->h < SOURCE_ROOM ? marked_line_only(whole) : *whole, *fault = &shown;
    Rect column = card_column(*room);
    double height =
        text_wrap(ui->text, inset(column, PADDING, 0), TEXT_BOLD, 3, UNSEEN, fault->what.text);
    Rect card = cut_bottom(&column, height + fault->line_count * CODE_ROW + 24 + 2 * PADDING);
    cut_bottom(room, card.h + 6);
    draw_framed_box(&ui->canvas, card, 8, (Colour){0x1E1416, 1}, DANGER);

    Rect box = inset(card, PADDING, PADDING);
    text_wrap(ui->text, cut_top(&box, height + 4), TEXT_BOLD, 3, DANGER, fault->what.text);
    draw_source(ui, &box, fault);
    text_draw(ui->text, cut_bottom(&box, 16), TEXT_SMALL, LEFT, FAINT,
              "Play goes on. Mend the file, and it reloads.");
}

static double warning_height(Ui *ui, Rect words, const Warning *warning) {
    return text_wrap(ui->text, words, TEXT_BODY, 3, UNSEEN, warning->headline.text) + 3;
}

static void draw_warning(Ui *ui, Rect row, const Warning *warning) {
    Rect mark = cut_left(&row, WARNING_MARK);
    draw_polygon(&ui->canvas, xy(mark.x + 7, mark.y + 11), 8, 3, -PI / 2, CAUTION);
    text_wrap(ui->text, row, TEXT_BODY, 3, INK, warning->headline.text);
}

static void draw_warnings(Ui *ui, Rect *room, const Studio *studio) {
    const Warning *list[MAX_WARNINGS];
    int count = warnings_in_play(&studio->log.warnings, studio->game, list), shown = 0;
    if (count == 0) return;
    Rect column = card_column(*room), words = inset(column, PADDING, 0);
    cut_left(&words, WARNING_MARK);
    double height = 0;
    for (; shown < count; shown++) {
        double with_next = height + warning_height(ui, words, list[shown]);
        if (shown > 0 && with_next > WARNINGS_SHARE * room->h) break;
        height = with_next;
    }
    Rect card = cut_bottom(&column, height + 20 + 2 * PADDING);
    cut_bottom(room, card.h + 6);
    draw_framed_box(&ui->canvas, card, 8, (Colour){0x1B1B14, 1}, CAUTION);

    Rect box = inset(card, PADDING, PADDING), title = cut_top(&box, 20);
    title.h = 16;
    ui_label(ui, title, TEXT_BOLD, LEFT, CAUTION, "%d warning%s", count, count > 1 ? "s" : "");
    text_draw(ui->text, title, TEXT_SMALL, RIGHT, FAINT,
              shown < count ? "The terminal lists them all." : "Shown until the script reloads.");
    for (int i = 0; i < shown; i++)
        draw_warning(ui, cut_top(&box, warning_height(ui, words, list[i])), list[i]);
}

static void notice_card(Ui *ui, Rect room, bool high, const Notice *notice, double age) {
    const char *text = notice->message.text;
    double alpha = 3 * ((notice->bad ? COMPLAINT_SECONDS : NOTICE_SECONDS) - age);
    if (!*text || alpha <= 0) return;
    double width = fmin(text_width(ui->text, TEXT_BODY, text) + 2 * PADDING + 6, room.w);
    room = inset(room, (room.w - width) / 2, 0);
    double height = text_wrap(ui->text, inset(room, PADDING + 2, 0), TEXT_BODY, 3, UNSEEN, text);
    Rect card = (high ? cut_top : cut_bottom)(&room, height + 14);
    draw_framed_box(&ui->canvas, card, 8, fade(CONTROL, alpha),
                    fade(notice->bad ? DANGER : WALL_EDGE, alpha));
    text_wrap(ui->text, inset(card, PADDING + 2, 7), TEXT_BODY, 3, fade(INK, alpha), text);
}

void draw_faults(App *app, Rect *room) {
    const Studio *studio = app->studio;
    if (studio->fault.what.text[0]) draw_fault(&app->ui, room, &studio->fault);
    draw_warnings(&app->ui, room, studio);
}

/* At the foot of the field, or at its head while you are down there. */
void draw_notice(App *app, Rect room) {
    const Studio *studio = app->studio;
    if (room.h < LEAST_ROOM && !studio->notice.bad) return;
    Vec you = to_screen(&app->camera, studio->game->bodies[YOU].position);
    bool high = you.y > room.y + room.h - NOTICE_ROOM;
    notice_card(&app->ui, inset(room, 8, 8), high, &studio->notice,
                studio->clock - studio->notice.at);
}

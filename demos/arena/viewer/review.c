/* Opens a recording, follows it as it is written, and acts on what the user chooses. */
#include "review.h"

#include <string.h>

#include "shots.h"
#include "wording.h"

#define POLL_EVERY 0.05   /* Seconds between looks at the recording... */
#define WATCH_EVERY 0.25  /* ...and at the scripts... */
#define COUNT_EVERY 0.1   /* ...and between counts of the rates, while a replay runs. */
#define STILL_GROWING 1.5 /* Seconds after its last write that a game is taken to be running. */

void review_say(Review *review, bool bad, const char *format, ...) {
    Message said;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    review->notice = (Notice){.message = printable(said.text), .bad = bad, .at = review->clock};
    FILE *stream = bad ? review->err : review->out;
    if (stream) fprintf(stream, "%s\n", review->notice.message.text);
}

void review_close(Review *review) {
    takes_close(&review->takes);
    tunings_free(&review->tunings);
    survey_free(&review->survey);
    rates_free(&review->rates);
    fight_close(review->fight);
    review->fight = NULL;
}

static void count_rates(Review *review) {
    rates_count(&review->rates, &review->takes);
    review->uncounted = false;
    review->counted++;
}

/* A restarted game has the same scripts, and the designer is still at work on them. */
static uint32_t carry_sliders(Review *review, const Fight *fight, Tunings *tunings) {
    uint32_t chosen = NOWHERE;
    for (uint32_t old = 0; review->fight && old < review->tunings.of.count; old++) {
        const char *path = review->fight->cast.behaviours.items[old].path;
        uint32_t now = cast_behaviour_at(&fight->cast, path);
        if (now == NOWHERE) continue;
        if (old == review->behaviour) chosen = now;
        tunings->of.items[now] = review->tunings.of.items[old];
        review->tunings.of.items[old] = (Tuning){0};
    }
    tunings->texts = review->tunings.texts;
    review->tunings.texts = (Reasons){0};
    return chosen;
}

bool review_open(Review *review, const char *path, Message *why) {
    Fight *fight = fight_open(path, why);
    if (!fight) return false;
    Survey survey = {0};
    Tunings tunings = {0};
    if (!survey_update(&survey, fight) || !tunings_grow(&tunings, fight->cast.behaviours.count)) {
        survey_free(&survey);
        tunings_free(&tunings);
        fight_close(fight);
        return fail(why, "%s: out of memory", path);
    }
    bool restarted = review->lost && strcmp(path, review->fight->recording.path) == 0;
    review->behaviour = restarted ? carry_sliders(review, fight, &tunings) : NOWHERE;
    if (fight->cast.behaviours.count == 2) review->behaviour = 1; /* It has only one script. */
    review_close(review);
    review->fight = fight;
    review->survey = survey;
    review->tunings = tunings;
    review->opened++;
    review->grew_at = -AIM_HUGE;
    review->lost = false;
    review->damage.text[0] = '\0';
    review->head = (Playhead){0};
    review->pick.shot = NOWHERE;
    takes_open(&review->takes, fight, &review->tunings, review->preset);
    count_rates(review);
    return true;
}

static void tell_news(Review *review, uint32_t first_mark) {
    for (uint32_t i = first_mark; i < review->fight->marks.count; i++) {
        const fight_mark *mark = &review->fight->marks.items[i];
        if (mark->kind == MARK_RELOAD || mark->kind == MARK_ERROR)
            review_say(review, mark->kind == MARK_ERROR, "The game says: %s",
                       first_line(mark->text).text);
    }
}

static void read_on(Review *review) {
    Fight *fight = review->fight;
    uint32_t marks = fight->marks.count;
    Message why;
    growth result = fight_grow(fight, &why);
    if (result == GROWTH_NONE) return;
    if (!survey_update(&review->survey, fight) ||
        !tunings_grow(&review->tunings, fight->cast.behaviours.count)) {
        fail(&why, "%s: out of memory", fight->recording.path);
        result = GROWTH_FAILED;
    }
    review->lost = result != GROWTH_MORE;
    review->tried = result == GROWTH_FAILED ? path_look_up(fight->recording.path) : (path_facts){0};
    if (result == GROWTH_FAILED) {
        review->damage = why;
        review_say(review, true, "%s", why.text);
    }
    if (review->lost) return;
    review->grew_at = review->clock;
    review->uncounted = true;
    takes_wake(&review->takes);
    tell_news(review, marks);
}

/* A game that starts again moves its old recording aside, and takes a moment to begin the new. */
static void look_for_new_fight(Review *review) {
    const char *path = review->fight->recording.path;
    path_facts facts = path_look_up(path), tried = review->tried;
    bool same_file = facts.number == tried.number && facts.volume == tried.volume;
    bool no_better = review->damage.text[0] ? facts.size >= tried.size : facts.size == tried.size;
    if (facts.kind != PATH_FILE || facts.size == 0 || (same_file && no_better)) return;
    review->tried = facts;
    Message why;
    if (review_open(review, path, &why))
        review_say(review, false, "The game has begun a new recording");
    else
        review_say(review, true, "Still waiting: %s", why.text);
}

static bool is_due(const Review *review, double *last, double every) {
    if (review->clock - *last < every) return false;
    *last = review->clock;
    return true;
}

void review_advance(Review *review, double seconds) {
    review->clock += seconds;
    if (is_due(review, &review->polled_at, POLL_EVERY))
        (review->lost ? look_for_new_fight : read_on)(review);
    if (is_due(review, &review->watched_at, WATCH_EVERY) && takes_watch_disk(&review->takes))
        review_say(review, false, "A script has changed on disk: replaying the fight with it");
    playhead_advance(&review->head, seconds, review_length(review), review_is_growing(review));
}

bool review_work(Review *review) {
    unsigned edition = review->takes.edition;
    bool scoring = takes_reached(&review->takes) < AIM_HUGE, worked = takes_work(&review->takes);
    review->uncounted |= scoring || edition != review->takes.edition;
    return worked;
}

void review_count(Review *review) {
    bool finished = takes_reached(&review->takes) == AIM_HUGE;
    if (!review->uncounted || !(finished || is_due(review, &review->counted_at, COUNT_EVERY)))
        return;
    count_rates(review);
}

bool review_is_growing(const Review *review) {
    return !review->lost && review->clock - review->grew_at < STILL_GROWING;
}

double review_length(const Review *review) {
    return review->fight->cast.time;
}

void review_seek(Review *review, double time) {
    playhead_seek(&review->head, time, review_length(review));
}

const fight_shot *review_picked(const Review *review) {
    const fight_shots *shots = takes_shots(&review->takes, review->pick.take);
    bool stale = review->pick.take != AS_PLAYED && review->pick_edition != review->takes.edition;
    return stale || review->pick.shot >= shots->count ? NULL : &shots->items[review->pick.shot];
}

void review_pick(Review *review, Pick pick) {
    review->pick = pick;
    review->pick_edition = review->takes.edition;
    const fight_shot *shot = review_picked(review);
    if (!shot) return;
    review->behaviour = shot->behaviour;
    playhead_pause(&review->head);
}

void review_go_to_shot(Review *review, uint32_t shot) {
    review_pick(review, (Pick){AS_PLAYED, shot});
    review_seek(review, course_of(review->fight, &review->fight->shots.items[shot]).end);
}

void review_pick_next(Review *review, int direction) {
    const fight_shots *shots = &review->fight->shots;
    const fight_shot *picked = review_picked(review);
    bool from_pick = picked && review->pick.take == AS_PLAYED &&
                     review->head.time >= picked->time &&
                     review->head.time <= course_of(review->fight, picked).end;
    uint32_t step = (uint32_t)direction, at = review->pick.shot + step;
    if (!from_pick) at = shots_from(shots, review->head.time) - (direction < 0);
    while (at < shots->count && review->behaviour != NOWHERE &&
           shots->items[at].behaviour != review->behaviour)
        at += step;
    if (at < shots->count) review_go_to_shot(review, at);
}

Tuning *review_tuning(Review *review) {
    Tunings *tunings = &review->tunings;
    return review->behaviour < tunings->of.count ? &tunings->of.items[review->behaviour] : NULL;
}

bool review_write(Review *review) {
    const Tuning *tuning = review_tuning(review);
    Values moved = tuning ? tuning_moved(tuning) : (Values){0};
    Message why;
    if (moved.count == 0) {
        review_say(review, false, "Nothing to write: choose a behaviour and drag a slider first");
        return false;
    }
    if (!tuning_write(tuning, &why)) {
        review_say(review, true, "%s", why.text);
        return false;
    }
    Path list = values_text(&moved);
    bool outweighed = false;
    for (const Value *value = moved.at; value < moved.at + moved.count; value++)
        outweighed |= tunings_is_overridden(&review->tunings, review->behaviour, value->name);
    review_say(review, false, "Wrote %s to %s%s%s%s", list.text, tuning->preset,
               tuning->preset[0] ? " in " : "", tuning->file,
               outweighed ? "; the game still sets its own for some shooters" : "");
    takes_watch_disk(&review->takes);
    count_rates(review); /* Those of the script as it was must not pass for the new one's. */
    return true;
}

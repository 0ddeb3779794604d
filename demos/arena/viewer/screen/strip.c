/* Counts only when the strip or the fight has changed, so that scrubbing an hour counts nothing. */
#include "strip.h"

#include <string.h>

#include "viewer/shots.h"

#define LEAST_SPAN 1.
#define LEAST_BAR 2.5 /* Points. */

double strip_x(const Strip *strip, double time) {
    return strip->place.x + (time - strip->start) / strip->span * strip->place.w;
}

double strip_time(const Strip *strip, double x) {
    return strip->start + (x - strip->place.x) / strip->place.w * strip->span;
}

double strip_round_step(const Strip *strip, double points) {
    static const double steps[] = {0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,   2,   5,
                                   10,    15,   30,   60,   120, 300, 600, 900, 1800};
    double least = points / strip->place.w * strip->span;
    for (int i = 0; i < COUNT(steps); i++)
        if (steps[i] >= least) return steps[i];
    return 3600 * ceil(least / 3600);
}

static void count_take(Strip *strip, const Takes *takes, Take take) {
    const fight_shots *shots = takes_shots(takes, take);
    for (uint32_t i = shots_from(shots, strip->first_bar); i < shots->count; i++) {
        const fight_shot *shot = &shots->items[i];
        double place = (shot->time - strip->first_bar) / strip->bar_seconds;
        if (!(place < strip->bar_count)) break;
        Bar *bar = &strip->bars[(int)place];
        *(take == AS_PLAYED ? &bar->hits : &bar->hits_now) += shot->outcome == AIM_HIT;
        if (take == AS_PLAYED) ++*(shot->shot.fire ? &bar->shots : &bar->holds);
        strip->tallest = (int)fmax(strip->tallest, fmax(bar->shots, bar->hits_now));
    }
}

static void count_bars(Strip *strip, const Review *review) {
    double seconds = strip_round_step(strip, fmax(LEAST_BAR, strip->place.w / (MOST_BARS - 2)));
    double first = floor(strip->start / seconds) * seconds;
    int count = (int)fmin(strip->span / seconds + 2, MOST_BARS);
    if (seconds == strip->bar_seconds && first == strip->first_bar && count == strip->bar_count &&
        strip->counted == review->counted)
        return;
    memset(strip->bars, 0, sizeof strip->bars);
    strip->bar_seconds = seconds;
    strip->first_bar = first;
    strip->bar_count = count;
    strip->counted = review->counted;
    strip->tallest = 1;
    count_take(strip, &review->takes, AS_PLAYED);
    count_take(strip, &review->takes, takes_now(&review->takes));
}

void strip_lay(Strip *strip, Rect place, const Review *review) {
    double length = fmax(review_length(review), LEAST_SPAN), time = review->head.time;
    strip->place = place;
    strip->place.w = fmax(place.w, 1);
    strip->zoomed = strip->zoomed && strip->span < length;
    if (!strip->zoomed) strip->span = length;
    if (time != strip->followed) strip->start = clamp(strip->start, time - strip->span, time);
    strip->followed = time;
    strip->start = clamp(strip->start, 0, length - strip->span);
    count_bars(strip, review);
}

void strip_zoom(Strip *strip, double about_x, double factor) {
    double time = strip_time(strip, about_x);
    strip->span = fmax(strip->span / factor, LEAST_SPAN);
    strip->start += time - strip_time(strip, about_x);
    strip->zoomed = true;
}

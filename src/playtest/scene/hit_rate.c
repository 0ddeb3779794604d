/* Counts hits, and samples the recent rate for the chart. */
#include "playtest/scene/hit_rate.h"

double tally_rate(Tally tally) {
    return tally.shots > 0 ? (double)tally.hits / tally.shots : 0;
}

HitRate hit_rate_empty(void) {
    HitRate rate = {0};
    for (int i = 0; i < RATE_SAMPLES; i++) rate.rates[i] = -1;
    return rate;
}

void hit_rate_restart(HitRate *rate, double now) {
    rate->tally = (Tally){0};
    rate->changed_at = now;
}

void hit_rate_count(HitRate *rate, double fired_at, bool hit) {
    if (fired_at <= rate->changed_at) return;
    rate->tally.shots++;
    rate->tally.hits += hit;
    rate->recent = rate->recent << 1 | hit;
    if (rate->recent_count < RATE_WINDOW) rate->recent_count++;
}

void hit_rate_sample(HitRate *rate, long step) {
    int hits = 0;
    for (int i = 0; i < rate->recent_count; i++) hits += (int)(rate->recent >> i & 1);
    rate->rates[step / RATE_STEPS % RATE_SAMPLES] =
        rate->recent_count > 0 ? (double)hits / rate->recent_count : -1;
}

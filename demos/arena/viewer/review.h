/* One recording under review, with no screen: the fight, its replays, and what is chosen in it. */
#ifndef VIEWER_REVIEW_H
#define VIEWER_REVIEW_H

#include "playhead.h"
#include "rates.h"
#include "survey.h"

typedef struct Pick {
    Take take;
    uint32_t shot; /* NOWHERE if none is picked. */
} Pick;

typedef struct Review {
    FILE *out, *err; /* Notices are echoed to these. Either may be NULL. */
    const char *preset;
    double clock; /* Real seconds. */
    Notice notice;

    Fight *fight;
    unsigned opened; /* How many fights it has had. */
    Survey survey;
    Tunings tunings;
    Takes takes;
    Rates rates;
    unsigned counted; /* Goes up each time that the rates are counted. */
    bool uncounted;
    double counted_at, polled_at, watched_at;

    double grew_at;
    bool lost;        /* The path no longer leads to this fight, and another is awaited there. */
    Message damage;   /* Why the fight could not be read on, or "". */
    path_facts tried; /* The file that last failed to open there. */

    Playhead head;
    uint32_t behaviour; /* Whose sliders are out, or NOWHERE. */
    Pick pick;
    unsigned pick_edition;
} Review;

/* Starts from all zero but the streams and the preset. If it fails, an earlier fight stays. */
bool review_open(Review *review, const char *path, Message *why);
void review_close(Review *review);

/* Lets real time pass: plays on, and looks at the recording and the scripts on disk. */
void review_advance(Review *review, double seconds);

/* Replays for a moment. False if there is nothing left to replay. Then call review_count. */
bool review_work(Review *review);
void review_count(Review *review);

bool review_is_growing(const Review *review);
double review_length(const Review *review);
void review_seek(Review *review, double time);

const fight_shot *review_picked(const Review *review); /* Or NULL. */
void review_pick(Review *review, Pick pick);           /* Pauses, and brings out its sliders. */

/* The played shot after (1) or before (-1) the picked one, or the playhead. Seeks to its end. */
void review_pick_next(Review *review, int direction);
void review_go_to_shot(Review *review, uint32_t shot);

Tuning *review_tuning(Review *review); /* The sliders that are out, or NULL. */
bool review_write(Review *review);     /* Those, to their script. The notice says how it went. */
void review_say(Review *review, bool bad, const char *format, ...) LIKE_PRINTF(3);

#endif

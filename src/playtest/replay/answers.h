/* Stands in for the game's ray cast and paths. A question that the game was asked gets its answer
 * to the bit. Any other gets the best that the recording knows. */
#ifndef PLAYTEST_REPLAY_ANSWERS_H
#define PLAYTEST_REPLAY_ANSWERS_H

#include "playtest/replay/fight.h"

typedef struct answer {
    ak_record_kind kind;
    uint32_t question;
    bool is_floor;
    double share;
    aim_vec3 at;
} answer;

typedef struct sight_line {
    aim_target target; /* Null if it is not in use. */
    aim_shooter shooter;
    aim_vec3 from, wall;
    bool blocked;
} sight_line;

typedef struct Answers {
    const Fight *fight;
    const Cast *cast;
    LIST(answer) given; /* During the call that is being replayed. */
    uint32_t next;      /* The one most likely to be asked for. */
    Table by_question;  /* Filled once another is. */
    double floor_share; /* Of the last ray that met the floor. */
    sight_line lines[AK_SIGHT_LINES];
    uint32_t line_count;
    Table was_blocked; /* By shooter and target, when their last line ended. */
    Table on_rails;    /* By target. */
} Answers;

/* Takes every event. False if memory runs out. */
bool answers_follow(Answers *answers, const ak_record *record);
void answers_end_call(Answers *answers);

/* As the callbacks of aim_world_def. */
double answers_ray_cast(Answers *answers, aim_vec3 from, aim_vec3 to);
bool answers_path(Answers *answers, aim_target target, double time, aim_vec3 *position);

/* Whether a wall now stands between the target and `from`, where this shooter has been. */
bool answers_is_hidden(const Answers *answers, aim_shooter shooter, aim_vec3 from,
                       aim_target target);
void answers_free(Answers *answers);

#endif

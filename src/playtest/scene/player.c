/* Moves the player by one step. */
#include "playtest/scene/player.h"

const char *const MOVEMENT_NAMES[MOVEMENT_COUNT] = {"strafe", "steer"};
const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT] = {"any way at once", "A and D turn"};
const char *const PILOT_NAMES[PILOT_COUNT] = {"you", "straight", "circle", "zigzag", "dodge"};

/* Each of these turns the player and returns the share of top speed to go at. */
static double strafe(Player *player, Vec stick) {
    if (length(stick) > 0) player->heading = angle_of(stick);
    return fmin(length(stick), 1);
}

static double steer(Player *player, Vec stick) {
    double turn = -clamp(stick.x, -1, 1) * PLAYER_TURN_RATE * STEP;
    player->heading = remainder(player->heading + turn, 2 * PI);
    /* Turning also drives, so that one key, or a stick pushed sideways, runs a circle. */
    double throttle = fmin(length(stick), 1);
    return stick.y < -0.5 ? -throttle / 2 : throttle;
}

void player_move(Player *player, Vec stick, const Walls *walls) {
    double throttle = player->movement == MOVE_STEER ? steer(player, stick) : strafe(player, stick);
    Vec step = polar(player->heading, throttle * PLAYER_SPEED * STEP);
    player->previous = player->position;
    player->position = field_confine(walls, plus(player->position, step), PLAYER_RADIUS);
}

void player_place(Player *player, Vec position) {
    Vec step = minus(position, player->position);
    if (length(step) > 0) player->heading = angle_of(step);
    player->previous = player->position;
    player->position = position;
}

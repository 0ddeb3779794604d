/* Records one of the small games: game_host GAME SECONDS FILE SCRIPT...
 * With "live" for SECONDS, the game runs in real time, and prints the bearing of each shot. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "small_games.h"

enum { FIRST_SCRIPT = 4, LONGEST_LIVE = 300 };

static void print_bearing(const aim_shot *shot) {
    printf("fired at %ld degrees\n",
           (lround(atan2(shot->direction.y, shot->direction.x) * 45 / atan(1)) + 360) % 360);
    fflush(stdout);
}

static void play_live(small_game *game) {
    game->on_shot = print_bearing;
    for (int i = 0; i < LONGEST_LIVE * TICKS_A_SECOND; i++) {
        small_game_play(game, 1. / TICKS_A_SECOND);
        nanosleep(&(struct timespec){0, 1000000000 / TICKS_A_SECOND}, NULL);
    }
}

int main(int argc, char **argv) {
    const small_game_def *def = argc > FIRST_SCRIPT ? small_game_named(argv[1]) : NULL;
    if (!def || argc - FIRST_SCRIPT > MOST_ENEMIES) return 2;
    small_game game;
    bool records = small_game_open(&game, def, argv[3], (const char *const *)argv + FIRST_SCRIPT,
                                   argc - FIRST_SCRIPT);
    if (records && strcmp(argv[2], "live") == 0) play_live(&game);
    if (records) small_game_play(&game, strtod(argv[2], NULL));
    small_game_close(&game);
    return !records;
}

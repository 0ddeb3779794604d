/* A whole top-down game to copy from. Run with the arrows or WASD, and hold the mouse button to
 * fire. Tab shows what the enemies believe. Edit a script in enemies/ while you play, and
 * afterwards open fight.aimrec in the arena. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_test_font.h>
#include <aimkit.h>

#ifndef ENEMIES
#define ENEMIES "enemies/"
#endif

enum { WIDTH = 960, HEIGHT = 600, TICKS_A_SECOND = 60, RADIUS = 14, RUN_SPEED = 240 };
enum { PLAYER = 0, ACTOR_COUNT = 4, WALL_COUNT = 4, FULL_HEALTH = 100 };

typedef struct actor {
    const char *script; /* NULL for the player. */
    aim_vec3 home, at;
    SDL_Color colour;
    double health;
    double back_at; /* When the actor respawns, once it is dead. */
    aim_target body;
    aim_shooter gun;
} actor;

typedef struct game {
    SDL_Renderer *renderer;
    aim_world *world;
    actor actors[ACTOR_COUNT];
    int tick;
    bool shows_beliefs;
} game;

static const SDL_Rect walls[WALL_COUNT] = {
    {250, 120, 30, 130}, {420, 400, 160, 30}, {660, 170, 30, 130}, {140, 420, 110, 30}};

/* ---- Walls ---- */

/* Narrows [*enter, *leave] to the part of a line that is between two sides of a wall. */
static void clip(double from, double to, double low, double high, double *enter, double *leave) {
    if (from == to) {
        if (from < low || from > high) *leave = -1;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    *enter = SDL_max(*enter, SDL_min(a, b));
    *leave = SDL_min(*leave, SDL_max(a, b));
}

/* How far along a line the first wall is, from 0 to 1. This is all that aimkit knows of the level.
 */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    double nearest = 1;
    for (const SDL_Rect *wall = walls; wall < walls + WALL_COUNT; wall++) {
        double enter = 0, leave = 1;
        clip(from.x, to.x, wall->x, wall->x + wall->w, &enter, &leave);
        clip(from.y, to.y, wall->y, wall->y + wall->h, &enter, &leave);
        if (enter <= leave) nearest = SDL_min(nearest, enter);
    }
    return nearest;
}

static bool has_room(double x, double y) {
    SDL_Rect body = {(int)x - RADIUS, (int)y - RADIUS, 2 * RADIUS, 2 * RADIUS};
    for (int i = 0; i < WALL_COUNT; i++) {
        if (SDL_HasIntersection(&body, &walls[i])) return false;
    }
    return x > RADIUS && x < WIDTH - RADIUS && y > RADIUS && y < HEIGHT - RADIUS;
}

/* ---- Drawing ---- */

static void set_colour(game *g, SDL_Color colour) {
    SDL_SetRenderDrawColor(g->renderer, colour.r, colour.g, colour.b, 255);
}

/* These three also serve aimkit's debug drawing, which names a layer for each. */
static void draw_line(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    (void)layer;
    SDL_RenderDrawLineF(((game *)user)->renderer, (float)from.x, (float)from.y, (float)to.x,
                        (float)to.y);
}

static void draw_circle(void *user, aim_layer layer, aim_vec3 centre, double radius) {
    enum { SIDES = 24 };
    aim_vec3 from = {centre.x + radius, centre.y, 0};
    for (int i = 1; i <= SIDES; i++) {
        double angle = 2 * SDL_acos(-1) * i / SIDES;
        aim_vec3 to = {centre.x + radius * SDL_cos(angle), centre.y + radius * SDL_sin(angle), 0};
        draw_line(user, layer, from, to);
        from = to;
    }
}

static void draw_text(void *user, aim_layer layer, aim_vec3 at, const char *text) {
    (void)layer;
    for (int x = (int)at.x, y = (int)at.y; *text; text++) {
        if (*text != '\n')
            SDLTest_DrawCharacter(((game *)user)->renderer, x, y, (unsigned char)*text);
        x += FONT_CHARACTER_SIZE;
        if (*text != '\n' && x <= WIDTH - FONT_CHARACTER_SIZE) continue;
        x = (int)at.x;
        y += 2 * FONT_CHARACTER_SIZE;
    }
}

static void draw_ray(game *g, aim_vec3 from, aim_vec3 direction, double length) {
    aim_vec3 to = {from.x + length * direction.x, from.y + length * direction.y, 0};
    length *= cast_ray(NULL, from, to);
    draw_line(g, 0, from,
              (aim_vec3){from.x + length * direction.x, from.y + length * direction.y, 0});
}

static void draw_actor(game *g, const actor *a, const aim_action *action) {
    aim_vec3 bar = {a->at.x - RADIUS, a->at.y - RADIUS - 6, 0};
    bool has_laser = action->phase == AIM_TRACKING || action->phase == AIM_LOCKED;
    set_colour(g, action->phase == AIM_LOCKED ? (SDL_Color){255, 255, 255, 255} : a->colour);
    draw_circle(g, 0, a->at, RADIUS);
    draw_line(g, 0, bar, (aim_vec3){bar.x + 2 * RADIUS * a->health / FULL_HEALTH, bar.y, 0});
    draw_ray(g, a->at, action->direction, has_laser ? WIDTH : 1.6 * RADIUS);
}

static void draw_overlays(game *g) {
    set_colour(g, (SDL_Color){110, 115, 130, 255});
    SDL_RenderFillRects(g->renderer, walls, WALL_COUNT);
    draw_text(g, 0, (aim_vec3){8, HEIGHT - 16, 0},
              "Arrows or WASD: run   Mouse: fire   Tab: what they believe");
    set_colour(g, (SDL_Color){90, 220, 220, 255});
    if (g->shows_beliefs)
        aim_world_draw(g->world, &(aim_draw){AIM_LAYER_ALL, g, draw_line, draw_circle, draw_text});
    set_colour(g, (SDL_Color){255, 110, 110, 255});
    const char *error = aim_world_script_error(g->world);
    if (error) draw_text(g, 0, (aim_vec3){8, 8, 0}, error);
}

/* ---- Setting up ---- */

static void print_message(void *user, aim_log_level level, const char *message) {
    (void)user, (void)level;
    SDL_Log("%s", message);
}

static aim_world *create_world(void) {
    aim_world_def def = aim_default_world_def();
    def.ray_cast = cast_ray;
    def.log = print_message;
    def.flies_shots = true;
    return aim_world_create(&def);
}

/* Each actor has a body that shots can hit. An enemy has a gun too, which its script arms. */
static void add_actor(game *g, actor *a) {
    aim_target_def body = aim_default_target_def();
    body.radius = RADIUS;
    body.max_speed = RUN_SPEED;
    body.team = a->script ? 1 : 0;
    a->body = aim_target_create(g->world, &body);
    if (!a->script) return;
    aim_shooter_def gun = aim_default_shooter_def();
    gun.behaviour = aim_behaviour_require(g->world, a->script);
    gun.body = a->body;
    gun.weapon.speed = 300;
    gun.weapon.damage = 10;
    gun.weapon.lifetime = 6;
    a->gun = aim_shooter_create(g->world, &gun);
}

/* ---- Playing ---- */

static double now(const game *g) {
    return (double)g->tick / TICKS_A_SECOND;
}

static void hurt(game *g, actor *a, double damage) {
    if (a->health <= 0) return;
    a->health -= damage;
    if (a->health > 0) return;
    a->back_at = now(g) + (a->script ? 6 : 1.5);
    aim_target_leave(g->world, a->body);
    if (a->script) aim_shooter_interrupt(g->world, a->gun);
    SDL_Log("%s has died", a->script ? "An enemy" : "The player");
}

static void run(actor *player) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    double x = (keys[SDL_SCANCODE_RIGHT] || keys[SDL_SCANCODE_D]) -
               (keys[SDL_SCANCODE_LEFT] || keys[SDL_SCANCODE_A]);
    double y = (keys[SDL_SCANCODE_DOWN] || keys[SDL_SCANCODE_S]) -
               (keys[SDL_SCANCODE_UP] || keys[SDL_SCANCODE_W]);
    double step = (x != 0 && y != 0 ? SDL_sqrt(0.5) : 1) * RUN_SPEED / TICKS_A_SECOND;
    if (has_room(player->at.x + x * step, player->at.y)) player->at.x += x * step;
    if (has_room(player->at.x, player->at.y + y * step)) player->at.y += y * step;
}

/* The player's gun is the game's own business: it burns an enemy under the pointer, if in sight. */
static void fire_at_pointer(game *g, const actor *player) {
    int x = 0, y = 0;
    if (!(SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK)) return;
    aim_vec3 pointer = {x, y, 0};
    draw_ray(g, player->at, (aim_vec3){x - player->at.x, y - player->at.y, 0}, 1);
    for (actor *a = g->actors + 1; a < g->actors + ACTOR_COUNT; a++) {
        bool is_under = SDL_fabs(a->at.x - x) < RADIUS && SDL_fabs(a->at.y - y) < RADIUS;
        if (is_under && cast_ray(NULL, player->at, pointer) == 1) hurt(g, a, 80.0 / TICKS_A_SECOND);
    }
}

static void move_actors(game *g) {
    for (actor *a = g->actors; a < g->actors + ACTOR_COUNT; a++) {
        if (a->health <= 0 && now(g) >= a->back_at) {
            a->at = a->home;
            a->health = FULL_HEALTH;
        }
        if (a->health <= 0) continue;
        if (a->script) a->at.y = a->home.y + 50 * SDL_sin(now(g) / 2 + a->home.x);
        if (!a->script) run(a);
        aim_target_observe(g->world, a->body, a->at);
    }
}

static void hurt_body(game *g, aim_target body, double damage) {
    for (actor *a = g->actors; a < g->actors + ACTOR_COUNT; a++) {
        if (a->body.id == body.id) hurt(g, a, damage);
    }
}

static void use_guns(game *g) {
    for (actor *a = g->actors; a < g->actors + ACTOR_COUNT; a++) {
        if (a->health <= 0) continue;
        aim_action action = {0};
        if (a->script) action = aim_shooter_act(g->world, a->gun, aim_pose_at(a->at));
        draw_actor(g, a, &action);
        if (!a->script) fire_at_pointer(g, a);
        if (action.beam) draw_line(g, 0, a->at, action.beam_end);
        hurt_body(g, action.beam_target, action.beam_damage);
    }
}

static void fly_shots(game *g) {
    aim_flights air = aim_world_fly(g->world);
    set_colour(g, (SDL_Color){255, 220, 120, 255});
    for (int i = 0; i < air.projectile_count; i++)
        draw_circle(g, 0, air.projectiles[i].position, 3);
    for (int i = 0; i < air.impact_count; i++) {
        draw_circle(g, 0, air.impacts[i].position, 12);
        hurt_body(g, air.impacts[i].target, air.impacts[i].damage);
    }
}

/* Plays and draws one tick, in the order that aimkit needs: the clock, the bodies, the guns, and
 * then the shots. */
static void play_tick(game *g) {
    set_colour(g, (SDL_Color){20, 22, 28, 255});
    SDL_RenderClear(g->renderer);
    aim_world_tick(g->world, now(g));
    move_actors(g);
    use_guns(g);
    fly_shots(g);
    if (g->tick++ % (TICKS_A_SECOND / 10) == 0) aim_world_reload(g->world);
    draw_overlays(g);
}

/* Returns false when it is time to quit. */
static bool read_events(game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_TAB) g->shows_beliefs = !g->shows_beliefs;
    }
    return true;
}

int main(void) {
    game g = {.actors = {[PLAYER] = {NULL, {120, 300, 0}, .colour = {120, 230, 130, 255}},
                         {ENEMIES "grunt.lua", {520, 290, 0}, .colour = {240, 150, 80, 255}},
                         {ENEMIES "sniper.lua", {880, 420, 0}, .colour = {240, 90, 110, 255}},
                         {ENEMIES "launcher.lua", {800, 90, 0}, .colour = {180, 130, 250, 255}}}};
    SDL_Window *window = NULL;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) < 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &g.renderer) < 0) {
        SDL_Log("There is no window: %s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "A game with aimkit");
    g.world = create_world();
    if (!g.world) return 1;
    aim_world_record(g.world, "fight.aimrec");
    for (int i = 0; i < ACTOR_COUNT; i++) add_actor(&g, &g.actors[i]);

    /* After a hitch, the game gives up the lost time instead of racing through it. */
    double due = SDL_GetTicks();
    while (read_events(&g)) {
        Uint32 clock = SDL_GetTicks();
        due = SDL_max(due, clock - 100.0);
        SDL_Delay(1);
        if (due > clock) continue;
        while (due <= clock) {
            play_tick(&g);
            due += 1000.0 / TICKS_A_SECOND;
        }
        SDL_RenderPresent(g.renderer);
    }
    aim_world_destroy(g.world);
    SDLTest_CleanupTextDrawing();
    SDL_Quit();
    return 0;
}

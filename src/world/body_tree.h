/* Finds the bodies that a shot may touch, without looking at every target. */
#ifndef AK_BODY_TREE_H
#define AK_BODY_TREE_H

#include "aim/context.h"

/* A tree of boxes round the targets of some teams. It is built when a tick first needs it, and is
 * not saved: no answer depends on its shape. All zeroes is a tree that has not been built. */
typedef struct ak_bodies {
    bool built;
    uint64_t teams;       /* The teams that are in the tree, as a bit for each team modulo 64. */
    aim_vec3 axes[3];     /* Of the boxes. The last is `up`. */
    ak_array nodes;       /* The leaves, and then the nodes above them. The root is last. */
    ak_array order, open; /* Room for sorting the leaves, and for a search's list of nodes. */
} ak_bodies;

/* A search among the tracked targets of one team, for a body in the way of a shot. */
typedef struct ak_body_search {
    const ak_gun *gun;
    const ak_aim *aim; /* The shot is followed as far as its aim point. */
    int team;
    void *user;
    bool (*accepts)(void *user, aim_target body); /* The exact test. */
} ak_body_search;

/* Offers the search each body that could be near the shot, nearest to the gun first, until one is
 * accepted. Returns whether one was. */
bool ak_find_body(aim_world *world, const ak_body_search *search);

/* Call this after observing a target, if the tree is built. */
void ak_move_body(aim_world *world, aim_target target);

void ak_bodies_free(ak_bodies *bodies, const aim_allocator *allocator);

#endif

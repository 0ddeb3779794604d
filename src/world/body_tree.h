/* Finds the bodies that an aimed shot may come near, without looking at every target. */
#ifndef AK_BODY_TREE_H
#define AK_BODY_TREE_H

#include "aim/context.h"

/* A tree of boxes round the targets of some teams. It is built when a tick first needs it, and is
 * not saved: no answer depends on its shape. All zeroes is a tree that has not been built. */
typedef struct ak_body_tree {
    bool built;
    uint64_t teams;       /* The teams that are in the tree, as a bit for each team modulo 64. */
    aim_vec3 axes[3];     /* Of the boxes. The last is `up`. */
    ak_array nodes;       /* The leaves, and then the nodes above them. The root is last. */
    ak_array order, open; /* Room for sorting the leaves, and for a search's list of nodes. */
} ak_body_tree;

/* Where a search is made from, and what it does with each body that it finds. */
typedef struct ak_body_visitor {
    int team; /* For a search among allies. */
    void *user;
    bool (*accepts)(void *user, aim_target body);
} ak_body_visitor;

/* Offers each tracked body that the search could find, nearest to the start of its path first,
 * until one is accepted. Returns whether one was. The search's own test is left to the visitor. */
bool ak_find_body(aim_world *world, const ak_body_search *search, const ak_body_visitor *visitor);

/* Call this after observing a target, if the tree is built. */
void ak_widen_tree(aim_world *world, aim_target target);

void ak_body_tree_free(ak_body_tree *bodies, const aim_allocator *allocator);

#endif

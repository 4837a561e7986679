// Gathers the bodies and walls that touch at an impact, for the joint solver.
#ifndef CAROM_WORLD_CLUSTER_H
#define CAROM_WORLD_CLUSTER_H

#include "events/search.h"
#include "response/joint.h"
#include "response/materials.h"

typedef struct Touch {
    uint32_t body;
    Link other;    // a body with a higher index, or a piece of wall
    uint64_t rank; // among the body's touches
    bool with_wall, is_seed, covered;
    WallView view; // if with a wall
} Touch;

typedef struct Member {
    uint32_t body;
    Flight flight; // now
    bool struck;
} Member;

// Starts as all zeros. Member i is mover i of the joint, and touch i is contact i.
typedef struct Cluster {
    ARRAY(Member) members;
    ARRAY(Touch) touches;
    Indices places; // by body: one more than its place among the members, or 0
    Joint joint;
} Cluster;

// Finds all that is connected by touching to the pair or wall event `seed`. The touches come in an order
// that depends on the state alone.
bool cr_cluster_gather(Cluster *cluster, const Search *search, const Stage *stage, Event seed);

// Fills in the joint's movers and contacts.
bool cr_cluster_pose(Cluster *cluster, const Search *search, const Stage *stage, Materials *materials);

void cr_cluster_free(Cluster *cluster, const Allocator *allocator);

// Two balls, whose flights start now, as the impact law sees them.
Mover cr_ball_mover(const Stage *stage, uint32_t body, const Flight *flight);
Contact cr_pair_contact(const Stage *stage, Materials *materials, const uint32_t bodies[2],
                        Mover *const movers[2], Vec separation);

#endif

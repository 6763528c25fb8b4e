/* Optional additions to adapter.h, for the `rough` mode: characters that each have their own size and orders.
 *
 * Call order: create, add_mesh / add_box..., finish, add_prop..., put_actor..., then in each frame pose_prop...,
 * order_actor..., tick (only for BENCH_TICKED), read_actor..., and put_actor for those that start again. */
#ifndef PEERBENCH_ADAPTER_ACTORS_H
#define PEERBENCH_ADAPTER_ACTORS_H

#include "adapter_extras.h"

/* What a controller can do, and what is asked of one actor. */
enum {
    BENCH_TICKED = 1 << 0,           /* its own motor moves it in bench_tick; otherwise each order moves it at once */
    BENCH_COLLIDES = 1 << 1,         /* with the other actors */
    BENCH_SHOVES = 1 << 2,           /* them */
    BENCH_FLAT_FEET = 1 << 3,        /* it does not sink at an edge */
    BENCH_LEDGE_GUARD = 1 << 4,      /* it does not walk off a drop */
    BENCH_INSTANT_VELOCITY = 1 << 5, /* its motor does not accelerate */
    BENCH_FORCE_DRIVEN = 1 << 6,     /* it is a rigid body */
    BENCH_PLATFORMS = 1 << 7,        /* the adapter has bench_add_prop and bench_pose_prop */
    BENCH_REPORTS_VELOCITY = 1 << 8, /* the state's velocity is the controller's account of what it did */
    BENCH_REPORTS_STUCK = 1 << 9,
    BENCH_MOVES = 1 << 10 /* see adapter_moves.h */
};

/* In metres per second, for adapters that keep the vertical speed themselves. */
enum { BENCH_JUMP_SPEED = 5, BENCH_TERMINAL_SPEED = 55 };

typedef struct BenchActor {
    double feet[3];
    float radius, height, step_height, max_slope_degrees, snap_distance;
    uint32_t features;
} BenchActor;

typedef struct BenchOrder {
    float wish_x, wish_z;
    float height; /* taken, with the feet planted, if there is room */
    uint8_t jump;
    uint8_t dash; /* the wish becomes the velocity at once, whatever the motor */
} BenchOrder;

typedef struct BenchActorState {
    double feet[3];
    float velocity[3]; /* without BENCH_REPORTS_VELOCITY, what the last move asked for */
    float height;      /* the present one */
    float skin;        /* the gap that it keeps round the capsule */
    float least_tread; /* the narrowest step that it climbs */
    uint8_t grounded;
    uint8_t stuck, crushed; /* it says that it overlaps something and has no way out */
    uint8_t riding;         /* it has a platform's velocity */
} BenchActorState;

BENCH_API uint32_t bench_actor_features(void);

/* Replaces the actor at `index`, or adds one if `index` is their count. */
BENCH_API void bench_put_actor(BenchWorld *world, uint32_t index, const BenchActor *actor);
BENCH_API void bench_order_actor(BenchWorld *world, uint32_t index, const BenchOrder *order, float dt);
BENCH_API void bench_read_actor(BenchWorld *world, uint32_t index, BenchActorState *state);

/* Only for a controller with one-sided meshes: called in place of bench_add_mesh for a level that has loose sheets. */
BENCH_API void bench_add_two_sided_mesh(BenchWorld *world, const float *xyz, uint32_t vertex_count,
                                        const uint32_t *indices, uint32_t triangle_count);

/* It takes `dt` seconds to get there, and carries and pushes actors. */
BENCH_API void bench_pose_prop(BenchWorld *world, uint64_t prop, const float centre[3], const float rotation_xyzw[4], float dt);

#endif

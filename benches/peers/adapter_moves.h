/* Optional additions to adapter_actors.h, for the actors with BENCH_MOVES: ladders, water, ledges, walls and dashes.
 * Such an actor has every move that its controller has, and crouches by its order's height. */
#ifndef PEERBENCH_ADAPTER_MOVES_H
#define PEERBENCH_ADAPTER_MOVES_H

#include "adapter_actors.h"

enum { BENCH_NO_MOTION, BENCH_DASH, BENCH_LAUNCH, BENCH_KNOCKBACK, BENCH_MOVE_TO, BENCH_ROOT_MOTION, BENCH_MOTION_COUNT };
enum { BENCH_WALKS, BENCH_CLIMBS, BENCH_SWIMS, BENCH_MANTLES, BENCH_VAULTS, BENCH_HANGS, BENCH_WALL_SLIDES, BENCH_WALL_RUNS, BENCH_MODE_COUNT };

/* In metres per second: no move is faster, and no motion, but for what gravity adds. */
enum { BENCH_MOVE_SPEED = 7, BENCH_MOTION_SPEED = 20 };

typedef struct BenchMovesOrder {
    uint8_t sprint;
    uint8_t motion; /* begins now, and takes the place of the last */
    float velocity[3], seconds;
} BenchMovesOrder;

typedef struct BenchMovesState {
    uint8_t mode;
    uint8_t layered; /* a motion moves it */
} BenchMovesState;

/* In place of bench_add_box. */
BENCH_API void bench_add_ladder(BenchWorld *world, const float centre[3], const float half_extents[3], const float rotation_xyzw[4]);
BENCH_API void bench_add_pool(BenchWorld *world, const float centre[3], const float half_extents[3], const float rotation_xyzw[4]);
/* Before bench_order_actor. */
BENCH_API void bench_order_moves(BenchWorld *world, uint32_t index, const BenchMovesOrder *order);
BENCH_API void bench_read_moves(BenchWorld *world, uint32_t index, BenchMovesState *state);

#endif

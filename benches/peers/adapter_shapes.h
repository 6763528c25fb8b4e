/* Optional additions to adapter.h, for `--shape`: characters that are not upright capsules. Export all three or none. */
#ifndef PEERBENCH_ADAPTER_SHAPES_H
#define PEERBENCH_ADAPTER_SHAPES_H

#include "adapter.h"

/* A cylinder stands upright. A capsule lies along Y or Z, whichever is longer. */
enum { BENCH_PART_BOX, BENCH_PART_CYLINDER, BENCH_PART_CAPSULE };

/* It fills a box about `centre`, which is measured from the feet. The character faces +Z. */
typedef struct BenchPart {
    uint32_t kind;
    float centre[3], half_extents[3];
} BenchPart;

/* Every character or actor added later has this shape, and turns towards its wish at so many degrees a second.
 * Returns 0 if the controller has no such shape. */
BENCH_API int bench_use_shape(BenchWorld *world, const BenchPart *parts, uint32_t count, float turn_speed);

/* A unit vector (x, z), set at once. `index` is an actor's in a world of actors, and otherwise a character's. */
BENCH_API void bench_set_facing(BenchWorld *world, uint32_t index, const float xz[2]);
BENCH_API void bench_read_facing(BenchWorld *world, uint32_t index, float xz[2]);

#endif

/* Optional additions to adapter.h, for the `scale` mode. It leaves out what an adapter does not export. */
#ifndef PEERBENCH_ADAPTER_EXTRAS_H
#define PEERBENCH_ADAPTER_EXTRAS_H

#include "adapter.h"

/* Does the work of set_velocities + tick + read by one call into the controller per character,
 * as a host that keeps its own gravity would. */
BENCH_API void bench_move_each(BenchWorld *world, float dt, const float *xz, float *feet_xyz, uint8_t *grounded);

/* Gives every character three ray feelers, and reads the velocities that those made of its last input. */
BENCH_API void bench_use_feelers(BenchWorld *world);
BENCH_API void bench_read_wishes(BenchWorld *world, float *xz);

/* A prop is an axis-aligned box that comes, moves and goes between ticks. Export all three or none. */
BENCH_API uint64_t bench_add_prop(BenchWorld *world, const float centre[3], const float half_extents[3]);
BENCH_API void bench_remove_prop(BenchWorld *world, uint64_t prop);
/* They take `dt` seconds to get there, and carry and push characters. */
BENCH_API void bench_move_props(BenchWorld *world, const uint64_t *props, const float *centres_xyz, uint32_t count, float dt);

#endif

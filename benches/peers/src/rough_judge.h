// Judges one actor of the rough soak, tick by tick. It counts episodes: a fault that lasts is one fault.
#pragma once
#include <bitset>

#include "../adapter_moves.h"
#include "oracle.h"

namespace rough {

enum Fault { DEEP, TUNNEL, STUCK, REFUSES, STALLS, JITTER, HANGS, GAIN, POP, FLICKER, FLOATS, IN_PLATFORM, IN_OTHER, FAULT_COUNT };
inline const char *const FAULT_NAMES[] = {"deep", "tunnel", "stuck",   "refuses", "stalls",      "jitter",  "hangs",
                                          "gain", "pop",    "flicker", "floats",  "in_platform", "in_other"};

struct Finding {
    Fault fault;
    std::string what;
};

template <class Number> Vec vec(const Number (&p)[3]) { return {p[0], p[1], p[2]}; }

// One tick of one actor.
struct Move {
    BenchOrder order;
    double dt;
    BenchActorState before, after;
    double platform_gap, actor_gap; // to the nearest of each, afterwards; negative is depth
    Body was, body;
    BenchMovesOrder moves_order{};
    BenchMovesState moves_before{}, moves_after{};

    Vec feet() const { return vec(after.feet); }
    Vec step() const { return feet() - vec(before.feet); }
    Vec wish() const { return {order.wish_x, 0, order.wish_z}; }
    double turn() const { return angle_between(was.facing, body.facing); }
    // Of a shape's farthest point. A turn may shift it by as much.
    double arc() const { return body.shape ? std::abs(turn()) * body.shape->reach : 0; }
    // Across the map: what it had or what it wishes.
    double asked_speed() const { return std::max(length(flat(vec(before.velocity))), length(wish())) + assisted_speed(); }
    bool is_layered() const { return moves_order.motion != BENCH_NO_MOTION || moves_before.layered; }
    bool only_walks() const { return moves_before.mode == BENCH_WALKS && moves_after.mode == BENCH_WALKS && !is_layered(); }
    // The most that a sprint, a move and a motion add to its speed.
    double assisted_speed() const {
        bool in_move = moves_before.mode != BENCH_WALKS || moves_after.mode != BENCH_WALKS;
        return (moves_order.sprint ? 0.6 * length(wish()) : 0) + (in_move ? BENCH_MOVE_SPEED : 0) + (is_layered() ? BENCH_MOTION_SPEED : 0);
    }
};

class Judge {
public:
    Judge(const Oracle &oracle, double half_width, const BenchActor &judged)
        : level(&oracle), room_half_width(half_width), actor(judged) {}

    // Returns the faults that begin with this move.
    std::vector<Finding> judge(const Move &move);
    bool is_in(Fault fault) const { return present[fault]; }

private:
    const Oracle *level;
    double room_half_width;
    BenchActor actor;

    // About the present move.
    Body body{};
    bool alone = false;      // no platform or other actor can have touched it
    bool same_order = false; // as in the last move, with no jump, dash or change of height
    std::bitset<FAULT_COUNT> present, earlier;
    std::vector<Finding> begun;

    Vec last_step, last_wish, still_at, still_facing, hung_at, flipped_at;
    double still_seconds = 0, stalled_seconds = 0, hung_seconds = 0, mantled_seconds = 0;
    int still_ticks = 0, reversals = 0, flips = 0, ticks_since_flip = 0;
    bool way_was_tried = false, has_ridden = false;
    double last_turn = 0, unturned_seconds = 0;
    int turn_reversals = 0;

    bool has(uint32_t feature) const { return actor.features & feature; }
    double steepest_rise() const { return std::tan(radians(actor.max_slope_degrees + 1)); }
    double foot_rounding() const { return body.shape ? body.shape->foot_rounding : actor.radius; }
    void report(Fault fault, const char *format, double first, double second = 0);
    bool way_is_plainly_free(Vec feet, Vec way, double skin) const;
    bool turn_is_plainly_free(Vec feet, double angle, double skin) const;

    void judge_clearance(const Move &move);
    void judge_passage(const Move &move);
    void judge_progress(const Move &move);
    void judge_jitter(const Move &move);
    void judge_hanging(const Move &move);
    void judge_gain(const Move &move);
    void judge_pop(const Move &move);
    void judge_flicker(const Move &move);
    void judge_neighbours(const Move &move);
    void judge_turn(const Move &move);
};

} // namespace rough

#include "rough_judge.h"

#include <cstdio>

namespace rough {

// Metres per second that no platform, and no other actor, exceeds.
constexpr double PLATFORM_SPEED = 12, ACTOR_SPEED = 30;

std::vector<Finding> Judge::judge(const Move &move) {
    earlier = present, present = {}, begun = {};
    if (!is_finite(move.feet() + move.body.facing)) return report(TUNNEL, "its position is not finite", 0), begun;

    body = move.body;
    double nearest = std::min(move.platform_gap - PLATFORM_SPEED * move.dt, move.actor_gap - ACTOR_SPEED * move.dt);
    alone = !move.before.riding && nearest > 0.5 + 2 * (length(move.step()) + move.arc());
    same_order = length(move.wish() - last_wish) == 0 && !move.order.jump && !move.order.dash &&
                 move.after.height == move.before.height && !move.is_layered();

    judge_clearance(move);
    judge_passage(move);
    judge_progress(move);
    judge_jitter(move);
    judge_hanging(move);
    judge_gain(move);
    judge_pop(move);
    judge_flicker(move);
    judge_neighbours(move);
    if (body.shape) judge_turn(move);
    last_step = move.step(), last_wish = move.wish();
    return begun;
}

void Judge::report(Fault fault, const char *format, double first, double second) {
    if (!earlier[fault] && !present[fault]) {
        char what[200];
        std::snprintf(what, sizeof what, format, first, second);
        begun.push_back({fault, what});
    }
    present[fault] = true;
}

// It began free and never grows without room, so it always has a place that is free of the fixed level.
void Judge::judge_clearance(const Move &move) {
    const BenchActorState &state = move.after;
    double gap = level->gap(move.feet(), body, state.grounded ? state.skin + 0.005 : 0);
    if (gap < -MAX_DEPTH) report(DEEP, "%.1f cm deep", -100 * gap);
    if (!alone) return;
    if (state.stuck) report(STUCK, "says that it is stuck, with a gap of %.1f mm", 1000 * gap);
    if (state.grounded && gap > state.skin + 0.004) {
        // Flat feet, and anyone's in a dash, may hover a radius above an edge; and a step lift a step above the floor.
        double allowed = MAX_GAP + (has(BENCH_FLAT_FEET) || move.is_layered() ? actor.radius : 0) + (has(BENCH_FORCE_DRIVEN) ? actor.step_height : 0);
        if (level->gap(move.feet(), body, allowed + 0.01) > allowed) report(FLOATS, "grounded with nothing within %.2f m", allowed);
    }
}

// It may go round a corner within one tick, so a surface across the straight line is no proof.
void Judge::judge_passage(const Move &move) {
    std::vector<Vec> before = move.was.cores(vec(move.before.feet)), after = body.cores(move.feet());
    double speed = std::max({length(vec(move.before.velocity)), length(vec(move.after.velocity)), length(move.wish())}) + 6 + move.assisted_speed();
    double longest = 2 * std::max(length(move.step()), speed * move.dt) + 2 * (actor.radius + actor.step_height) + (alone ? 0 : 4);
    for (size_t part = 0; part < after.size(); part++) {
        Vec to = after[part];
        bool outside = room_half_width > 0 && (std::max(std::abs(to.x), std::abs(to.z)) > room_half_width || to.y < 0 || to.y > ROOM_HEIGHT);
        if (outside || !level->connected(before[part], to, longest + 2 * move.arc()))
            report(TUNNEL, "went %.2f m through a surface", length(move.step()));
    }
}

// Whether the whole body, skin and all, can slide 0.3 m straight along `way`, level or up a gentle slope, and come
// no nearer to anything than it is; and end with a clear centimetre beyond its skin once lifted by 2 cm.
bool Judge::way_is_plainly_free(Vec feet, Vec way, double skin) const {
    const double distance = 0.3, least_gap = level->gap(feet, body, skin) - 2e-5;
    for (double rise : {0.0, 0.5 * std::tan(radians(actor.max_slope_degrees))}) {
        Vec along = way + up(rise), end = feet + along * distance;
        bool free = true;
        for (double gone = 0.001; free && gone < distance; gone += std::min(gone, 0.01))
            free = level->gap(feet + along * gone, body, skin) > least_gap && gone * rise < 1;
        // A slope is only a way if the ground at its end is less than half a step higher.
        if (free && rise > 0) {
            double drop = 0;
            while (drop < distance * rise && level->gap(end - up(drop), body, skin + 0.04) > least_gap) drop += 0.005;
            free = distance * rise - drop < 0.5 * actor.step_height;
        }
        if (free && level->gap(end + up(0.02), body, skin + 0.04) > skin + 0.01) return true;
    }
    return false;
}

// Within 2 mm for half a second on the ground: though the way is open, or while by its own account it crosses the map.
void Judge::judge_progress(const Move &move) {
    Vec wish = move.wish();
    bool on_ground = move.before.grounded && move.after.grounded && move.only_walks();
    // A turn may have opened the way only just now.
    bool moved = length(move.feet() - still_at) > 0.002 || (body.shape && length(body.facing - still_facing) * body.shape->reach > 0.002);
    if (!same_order || !alone || !on_ground || moved || length(wish) < 0.5) {
        still_seconds = 0, still_ticks = 0, way_was_tried = false, still_at = move.feet(), still_facing = body.facing;
    } else {
        still_seconds += move.dt, still_ticks++;
    }
    if (still_ticks >= 8 && still_seconds > 0.5 && !has(BENCH_LEDGE_GUARD)) {
        if (earlier[REFUSES] || (!way_was_tried && way_is_plainly_free(move.feet(), wish * (1 / length(wish)), move.after.skin)))
            report(REFUSES, "still for %.2f s", still_seconds);
        way_was_tried = true;
    }

    double claimed = has(BENCH_REPORTS_VELOCITY) ? length(flat(vec(move.after.velocity))) : 0;
    stalled_seconds = still_seconds > 0 && claimed > 0.5 ? stalled_seconds + move.dt : 0;
    if (stalled_seconds > 0.5 && !present[REFUSES])
        report(STALLS, "still for %.2f s with a velocity of %.1f m/s", stalled_seconds, claimed);
}

// Ten turns back in a row, each of over 5 mm, under one order.
void Judge::judge_jitter(const Move &move) {
    Vec step = move.step();
    bool reversed = length(step) > 0.005 && dot(step, last_step) < -0.5 * length(step) * length(last_step);
    reversals = same_order && alone && reversed ? reversals + 1 : 0;
    if (reversals >= 10) report(JITTER, "shakes by %.1f cm", 100 * length(step));
}

// In the air for two seconds within a centimetre, so that it can neither jump nor land. Or in one mantle for that long.
void Judge::judge_hanging(const Move &move) {
    uint8_t mode = move.moves_after.mode;
    mantled_seconds = mode == BENCH_MANTLES || mode == BENCH_VAULTS ? mantled_seconds + move.dt : 0;
    if (mantled_seconds > 2) report(HANGS, "in a mantle for %.1f s", mantled_seconds);
    bool is_held = mode == BENCH_CLIMBS || mode == BENCH_SWIMS || mode == BENCH_HANGS;
    if (move.after.grounded || is_held || !alone || move.order.jump || length(move.feet() - hung_at) > 0.01) hung_seconds = 0, hung_at = move.feet();
    else hung_seconds += move.dt;
    if (hung_seconds > 2) report(HANGS, "in the air and still, with a velocity of %.1f m/s upwards", move.after.velocity[1]);
}

void Judge::judge_gain(const Move &move) {
    if (!alone || has(BENCH_FORCE_DRIVEN)) return;
    // From ground to ground it crosses the map no faster than it went or wishes to. A slip off a step is allowed for.
    double asked = move.asked_speed() * move.dt, went = length(flat(move.step()));
    double fall = actor.snap_distance + actor.step_height + asked * steepest_rise();
    double slip = foot_rounding() + move.arc() + fall / std::tan(radians(actor.max_slope_degrees));
    if (move.before.grounded && move.after.grounded && !move.order.jump && went > 1.1 * asked + slip)
        report(GAIN, "went %.2f m where %.2f was asked", went, asked);

    // In any tick it gains no more speed than a jump, a slope, its motor and gravity can give.
    Vec velocity = vec(move.after.velocity);
    double had = length(vec(move.before.velocity)), wished = length(move.wish());
    double jump = has(BENCH_MOVES) ? double(BENCH_MOVE_SPEED) : double(BENCH_JUMP_SPEED); // off a wall, it is pushed out too
    double take_off = move.after.grounded ? 0 : jump + move.asked_speed() * steepest_rise();
    double most = 1.05 * std::hypot(had + GRAVITY * move.dt, wished) + 0.5 + take_off + wished + move.assisted_speed();
    double speed = length(move.after.grounded ? flat(velocity) : velocity);
    if (speed > most) report(GAIN, "its speed went from %.1f to %.1f m/s", had, speed);
}

// It rises no more than its own speed, a jump, the steepest ground and a step for each tread crossed can explain, and is
// snapped down no further than the same with its snap distance. A round base may sink by a radius at an edge, and a turn
// carries a rim over the ground as a move does.
void Judge::judge_pop(const Move &move) {
    if (!alone || has(BENCH_FORCE_DRIVEN)) return;
    double across = move.asked_speed() * move.dt + move.arc(), treads = 1 + std::floor(across / move.after.least_tread);
    double thrown = (std::abs(move.before.velocity[1]) + BENCH_JUMP_SPEED + move.assisted_speed() + GRAVITY * move.dt) * move.dt;
    double explained = thrown + across * steepest_rise() + foot_rounding() + 0.03, rise = move.step().y;
    if (rise > explained + treads * actor.step_height) report(POP, "rose %.2f m in a move of %.2f", rise, across);
    if (-rise > explained + treads * actor.snap_distance) report(POP, "dropped %.2f m in a move of %.2f", -rise, across);
}

// Grounded or its mode changes ten times, never more than four ticks apart, within 10 cm, under one order.
void Judge::judge_flicker(const Move &move) {
    if (!same_order || !alone || ++ticks_since_flip > 4 || length(move.feet() - flipped_at) > 0.1)
        flips = ticks_since_flip = 0, flipped_at = move.feet();
    if (move.after.grounded != move.before.grounded || move.moves_after.mode != move.moves_before.mode) flips++, ticks_since_flip = 0;
    if (flips >= 10) report(FLICKER, "grounded changed %.0f times in one place", flips);
}

void Judge::judge_neighbours(const Move &move) {
    if (move.actor_gap < -MAX_DEPTH) report(IN_OTHER, "%.1f cm into another", -100 * move.actor_gap);
    if (move.platform_gap >= -MAX_DEPTH) return;
    // What began as a crush that it reported may take some ticks to get out of.
    if (move.after.crushed || move.after.stuck) present[IN_PLATFORM] = true;
    else report(IN_PLATFORM, "%.1f cm into a platform, neither crushed nor stuck", -100 * move.platform_gap);
}

// Whether it can turn so far on the spot and come no nearer to anything than it is, and end with a clear centimetre
// beyond its skin once lifted by 2 cm.
bool Judge::turn_is_plainly_free(Vec feet, double angle, double skin) const {
    const double least_gap = level->gap(feet, body, skin) - 2e-5;
    Body turned = body;
    for (double share = 0.005; share < 1; share += std::min(share, 0.05)) {
        turned.facing = Rotation::yaw(angle * share) * body.facing;
        if (level->gap(feet, turned, skin) <= least_gap) return false;
    }
    // The guard may stop a turn that takes the last of its base off what it stands on.
    if (has(BENCH_LEDGE_GUARD) && level->gap(feet + up(-0.01), turned, skin) > skin - 0.009) return false;
    return level->gap(feet + up(0.02), turned, skin + 0.04) > skin + 0.01;
}

// A turn may stop where something is in its way, but may not be too fast, shake, or wait half a second with room to go on.
void Judge::judge_turn(const Move &move) {
    double turn = move.turn(), most = radians(TURN_SPEED) * move.dt, wanted = angle_between(body.facing, move.wish());
    if (alone && std::abs(turn) > 1.01 * most + 1e-4) report(POP, "turned by %.3f rad where %.3f is its most", std::abs(turn), most);

    turn_reversals = same_order && alone && move.arc() > 0.005 && turn * last_turn < 0 ? turn_reversals + 1 : 0;
    if (turn_reversals >= 10) report(JITTER, "its turn shakes by %.1f cm", 100 * move.arc());
    last_turn = turn;

    has_ridden = move.before.riding || (has_ridden && !move.before.grounded);
    // After a jump from a platform a move is measured in that platform's frame, which the judge does not know.
    // In a move it faces what it holds, or the way that it is taken.
    bool wish_is_known = (move.after.grounded || has(BENCH_TICKED) || !has_ridden) && move.only_walks();
    // Near a half turn, either way round is as good.
    bool should_turn = wish_is_known && same_order && alone && length(move.wish()) > 0.5 && std::abs(wanted) > radians(15) && std::abs(wanted) < radians(175);
    bool waits = should_turn && std::abs(turn) < 0.01 * most &&
                 turn_is_plainly_free(move.feet(), std::copysign(radians(15), wanted), move.after.skin);
    unturned_seconds = waits ? unturned_seconds + move.dt : 0;
    if (unturned_seconds > 0.5) report(REFUSES, "has not turned for %.2f s, with %.2f rad to go", unturned_seconds, wanted);
}

} // namespace rough

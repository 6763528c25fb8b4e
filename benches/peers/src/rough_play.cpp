#include "rough_play.h"

namespace rough {

Level::Level(const std::string &level, uint64_t seed, bool for_moves)
    : scene(for_moves ? with_ladders_and_pools(make_scene(level, seed, 1000), Random(seed, 0)) : make_scene(level, seed, 1000)),
      oracle(scene), dense(level == "scan") {
    double area = 0;
    for (const Triangle &t : oracle.all_triangles()) {
        bool under_the_scan = dense && t.corner[0].y <= 0.1;
        if (t.normal.y <= 0.75 || under_the_scan) continue;
        floors.push_back(t);
        // Capped, or a large bare floor would take nearly everyone.
        running_area.push_back(area += std::min(50.0, length(cross(t.corner[1] - t.corner[0], t.corner[2] - t.corner[0]))));
    }
    if (floors.empty()) throw std::runtime_error(scene.name + " has no floor");
}

Vec Level::any_floor(Random &random) const {
    auto pick = std::lower_bound(running_area.begin(), running_area.end(), random(0, running_area.back()));
    const Triangle &t = floors[pick - running_area.begin()];
    double u = std::sqrt(random(0, 1)), v = random(0, 1);
    return t.corner[0] * (1 - u) + t.corner[1] * (u * (1 - v)) + t.corner[2] * (u * v);
}

bool Level::has_room(Vec feet, const Body &body) const {
    double half_width = scene.room_half_width;
    if (half_width > 0 && (std::max(std::abs(feet.x), std::abs(feet.z)) >= half_width || feet.y <= 0)) return false;
    for (Vec core : body.cores(feet))
        if (std::any_of(scene.boxes.begin(), scene.boxes.end(), [&](const Box &box) { return box.holds(core); })) return false;
    return oracle.gap(feet, body, 0.03) > 0.02;
}

namespace {

constexpr double LIFETIME = 20, DASH_SPEED = 30, FAR = 1e9;

struct Platform {
    uint64_t prop;
    Vec home, half, swing, axis;
    double rate, spin; // radians per second

    Box at(double time) const { return Box::of(home + swing * std::sin(rate * time), half, Rotation::about(axis, spin * time)); }
};

struct Actor {
    BenchActor desc;
    Judge judge;
    Body body;
    BenchActorState state{};
    BenchOrder order{};
    double born = 0, next_order = 0;
    BenchMovesOrder moves_order{};
    BenchMovesState moves{};

    Vec feet() const { return vec(state.feet); }
};

class Play {
public:
    Tally tally;

    Play(const Adapter &adapter, const Level &where, const Style &how, const Options &options)
        : api(adapter), level(where), style(how), shape(options.shape), seed(options.seed), trace(options.trace),
          shown(options.shown), solo(shown && shape && !has(BENCH_COLLIDES)), world(adapter, where.scene),
          random(options.seed, stream_of(where.scene.name + how.name)), clock(options.seed, ~stream_of(where.scene.name + how.name)) {
        if (has(BENCH_PLATFORMS))
            for (int i = 0; i < (level.dense ? 3 : 10); i++) add_platform();
        meeting = level.any_floor(random);
        world.use_shape(shape, TURN_SPEED);
        for (uint32_t i = 0; i < (solo ? 1 : options.characters ? options.characters : 32); i++) spawn(i);
    }

    void tick() {
        float dt = next_dt();
        time += dt;
        for (const Platform &platform : platforms) world.pose_prop(platform.prop, platform.at(time), dt);
        for (uint32_t i = 0; i < actors.size(); i++) {
            const BenchOrder &order = next_order(i, dt);
            if (has(BENCH_MOVES)) world.order_moves(i, actors[i].moves_order);
            world.order_actor(i, order, dt);
        }
        if (has(BENCH_TICKED)) world.tick_actors(dt);

        std::vector<std::pair<BenchActorState, Body>> before;
        for (uint32_t i = 0; i < actors.size(); i++) before.emplace_back(actors[i].state, actors[i].body), read(i);
        for (uint32_t i = 0; i < actors.size(); i++) judge(i, before[i].first, before[i].second, dt);
        for (uint32_t i = 0; i < actors.size(); i++) {
            const Actor &actor = actors[i];
            bool lost = actor.judge.is_in(TUNNEL) || actor.feet().y < level.oracle.bounds().lo.y - 3;
            if (lost || time - actor.born > LIFETIME) spawn(i);
        }
        ticks++;
    }

private:
    const Adapter &api;
    const Level &level;
    const Style &style;
    const Shape *shape;
    uint64_t seed;
    bool trace;
    std::optional<uint32_t> shown;
    bool solo; // only the shown one plays
    World world;
    Random random, clock; // apart, so that every controller gets the same ticks
    std::vector<Platform> platforms;
    std::vector<Actor> actors;
    Vec meeting; // where a crowd gathers
    double time = 0, steady_dt = DT;
    uint32_t ticks = 0;

    static uint64_t stream_of(const std::string &name) {
        uint64_t stream = 0;
        for (unsigned char letter : name) stream = stream * 131 + letter;
        return stream;
    }
    bool has(uint32_t feature) const { return style.needs & feature; }
    bool one_in(uint32_t count) { return random.next() % count == 0; }
    uint32_t number_of(uint32_t index) const { return solo ? *shown : index; }

    // A shape's draws depend on no other actor's, so that it does the same when it plays alone.
    void draw_for(uint32_t index, const char *purpose) {
        if (shape) random = Random(seed, stream_of(level.scene.name + style.name + purpose) + (uint64_t(number_of(index)) << 32) + ticks);
    }

    void read(uint32_t index) {
        Actor &actor = actors[index];
        actor.state = world.actor_state(index);
        actor.body.capsule.height = actor.state.height;
        if (shape) actor.body.facing = world.facing(index);
    }

    // The rate changes every 300 ticks. At 0, each tick has its own length.
    float next_dt() {
        static const double STEADY[] = {DT, DT, 1.0 / 30, 1.0 / 144, 0.1, 0.001, 0, 0};
        if (style.varied && ticks % 300 == 0) steady_dt = STEADY[clock.next() % 8];
        return steady_dt > 0 ? steady_dt : std::exp(clock(std::log(0.001), std::log(0.1)));
    }

    void add_platform() {
        enum { LIFT, FERRY, TURNTABLE, TUMBLER };
        uint64_t kind = random.next() % 4;
        Platform p;
        p.half = one_in(3) ? Vec{random(1, 2), 1.2, 0.03} : Vec{random(1, 2), random(0.05, 0.4), random(1, 2)}; // a door or a deck
        p.home = level.any_floor(random) + up(kind == LIFT ? 1.2 : 0.1);
        p.swing = kind == LIFT ? up(1.5) : kind == FERRY ? heading(random(0, 2 * PI)) * 3 : Vec{};
        p.axis = kind == TUMBLER ? heading(random(0, 2 * PI)) : up(1);
        p.rate = random(0.3, 2);
        p.spin = kind == TURNTABLE || kind == TUMBLER ? random(0.2, 2) : 0;
        p.prop = world.add_prop(p.home, p.half);
        platforms.push_back(p);
    }

    BenchActor any_build() {
        BenchActor a{{}, 0.3f, 1.8f, 0.3f, 45, 0.3f, style.needs | BENCH_REPORTS_VELOCITY};
        if (style.varied && !one_in(4)) {
            a.radius = random(0.15, 0.6), a.height = 2 * a.radius + random(0, 1.5), a.step_height = random(0.1, 0.55);
            a.max_slope_degrees = random(30, 65), a.snap_distance = random(0.1, 0.5);
        }
        for (uint32_t feature : {BENCH_FLAT_FEET, BENCH_LEDGE_GUARD, BENCH_INSTANT_VELOCITY})
            if (style.varied && one_in(4)) a.features |= feature;
        if (has(BENCH_FORCE_DRIVEN)) a.features &= ~BENCH_LEDGE_GUARD;
        if (has(BENCH_COLLIDES) && one_in(2)) a.features |= BENCH_SHOVES;
        if (shape) a.radius = shape->thinnest, a.height = shape->height, a.features &= ~BENCH_FLAT_FEET;
        a.features &= api.actor_features();
        return a;
    }

    double platform_gap(Vec feet, const Body &body) const {
        double gap = FAR;
        for (const Platform &platform : platforms) gap = std::min(gap, box_gap(platform.at(time), feet, body, 6));
        return gap;
    }

    double actor_gap(uint32_t self, Vec feet, const Body &body) const {
        double gap = FAR;
        for (uint32_t i = 0; has(BENCH_COLLIDES) && i < actors.size(); i++)
            if (i != self) gap = std::min(gap, body_gap(feet, body, actors[i].feet(), actors[i].body, std::min(gap, 12.0)));
        return gap;
    }

    // Somewhere free, and near the crowd or a platform if the style has them.
    void spawn(uint32_t index) {
        draw_for(index, "spawn");
        for (int tries = 0; tries < 200000; tries++) {
            BenchActor desc = any_build();
            Body body{{desc.radius, desc.height}, shape};
            if (shape) body.facing = heading(random(0, 2 * PI));
            Vec feet = level.any_floor(random);
            feet.y += random(0.05, 0.5);
            if (has(BENCH_COLLIDES) && length(feet - meeting) > 5 + tries * 0.01) continue;
            if (!platforms.empty() && length(feet - platforms[random.next() % platforms.size()].home) > 4 + tries * 0.01) continue;
            if (!level.has_room(feet, body) || platform_gap(feet, body) <= 0.05 || actor_gap(index, feet, body) <= 0.05) continue;

            desc.feet[0] = feet.x, desc.feet[1] = feet.y, desc.feet[2] = feet.z;
            world.put_actor(index, desc);
            if (shape) world.set_facing(index, body.facing);
            if (number_of(index) == shown)
                std::fprintf(stderr, "%s/%s: starts at %.17g %.17g %.17g facing %.9g %.9g, step %.9g, slope %.9g, snap %.9g, features 0x%x\n",
                             level.scene.name.c_str(), style.name, feet.x, feet.y, feet.z, float(body.facing.x), float(body.facing.z),
                             desc.step_height, desc.max_slope_degrees, desc.snap_distance, desc.features);
            Actor actor{desc, Judge(level.oracle, level.scene.room_half_width, desc), body, {}, {}, time};
            if (index == actors.size()) actors.push_back(actor);
            else actors[index] = actor;
            return read(index);
        }
        throw std::runtime_error(level.scene.name + " has too little room to stand");
    }

    const BenchOrder &next_order(uint32_t index, float dt) {
        draw_for(index, "order");
        Actor &actor = actors[index];
        BenchOrder &order = actor.order;
        order.dash = false, actor.moves_order.motion = BENCH_NO_MOTION;
        // A motor has a button, which is held for about a quarter of a second.
        order.jump = order.jump && has(BENCH_TICKED) && random(0, 0.25) > dt;
        if (time < actor.next_order) return order;

        double pick = random(0, 1);
        Vec way = heading(random(0, 2 * PI)), inwards = flat(meeting - actor.feet());
        if (has(BENCH_COLLIDES) && one_in(2) && length(inwards) > 0.01) way = inwards * (1 / length(inwards));
        order.dash = style.varied && pick > 0.9, order.jump = one_in(3);
        Vec wish = way * (order.dash ? DASH_SPEED : pick < 0.15 ? 0 : random(1, 7));
        order.wish_x = wish.x, order.wish_z = wish.z;
        order.height = !shape && one_in(5) ? std::max(2 * actor.desc.radius, 0.55f * actor.desc.height) : actor.desc.height;
        actor.next_order = time + (order.dash ? 0.25 : random(0.2, 3));
        if (has(BENCH_MOVES)) order_moves(actor);
        return order;
    }

    // Orders come more often, so that some find it in the air. Half of them head for the nearest ladder.
    void order_moves(Actor &actor) {
        Vec velocity = (heading(random(0, 2 * PI)) + up(random(-0.2, 0.7))) * random(1, 0.8 * BENCH_MOTION_SPEED);
        uint8_t motion = one_in(6) ? random.next() % BENCH_MOTION_COUNT : 0;
        actor.moves_order = {one_in(4), motion, {float(velocity.x), float(velocity.y), float(velocity.z)}, float(random(0.1, 0.6))};
        if (one_in(2)) actor.next_order = std::min(actor.next_order, time + 0.4);
        if (actor.order.dash || one_in(2)) return;
        Vec way{FAR, 0, 0};
        for (const Box &box : level.scene.boxes)
            if (box.is_ladder && length(flat(box.middle() - actor.feet())) < length(way)) way = flat(box.middle() - actor.feet());
        way = way * (random(1, 7) / std::max(length(way), 0.01));
        actor.order.wish_x = way.x, actor.order.wish_z = way.z;
    }

    void show(const Move &move) const {
        const BenchActorState &s = move.after;
        std::fprintf(stderr,
                     "  tick %u: dt %.9g wanting %.9g %.9g jump %d dash %d -> at %.9f %.9f %.9f facing %.7f %.7f velocity %.4f %.4f %.4f "
                     "grounded %d mode %d stuck %d gap %.5f\n",
                     ticks, move.dt, move.order.wish_x, move.order.wish_z, move.order.jump, move.order.dash, s.feet[0], s.feet[1], s.feet[2],
                     move.body.facing.x, move.body.facing.z, s.velocity[0], s.velocity[1], s.velocity[2], s.grounded,
                     move.moves_after.mode, s.stuck, level.oracle.gap(move.feet(), move.body, MAX_GAP));
    }

    void judge(uint32_t index, const BenchActorState &before, const Body &was, float dt) {
        Actor &actor = actors[index];
        Vec feet = actor.feet();
        Move move{actor.order, dt, before, actor.state, platform_gap(feet, actor.body), actor_gap(index, feet, actor.body), was, actor.body};
        if (has(BENCH_MOVES)) {
            move.moves_order = actor.moves_order, move.moves_before = actor.moves;
            move.moves_after = actor.moves = world.moves_state(index);
            tally.ticks_in[actor.moves.mode]++;
        }
        if (number_of(index) == shown) show(move);
        tally.ticks++;
        for (const Finding &finding : actor.judge.judge(move)) {
            tally.faults[finding.fault]++;
            if (!trace && number_of(index) != shown) continue;
            const BenchActor &a = actor.desc;
            std::fprintf(stderr,
                         "%s: %s in %s/%s, tick %u, actor %u: %s; at %.4f %.4f %.4f wanting %.3f %.3f, dt %.4f, "
                         "radius %.3f, height %.3f, step %.3f, slope %.1f, snap %.3f, features 0x%x\n",
                         api.name(), FAULT_NAMES[finding.fault], level.scene.name.c_str(), style.name, ticks, number_of(index),
                         finding.what.c_str(), feet.x, feet.y, feet.z, actor.order.wish_x, actor.order.wish_z, dt, a.radius,
                         actor.state.height, a.step_height, a.max_slope_degrees, a.snap_distance, a.features);
            if (shape && !shown)
                std::fprintf(stderr, "  facing %.4f %.4f; replay with --shape %s --seed %u --only %s/%s --show %u\n", actor.body.facing.x,
                             actor.body.facing.z, shape->name.c_str(), unsigned(seed), level.scene.name.c_str(), style.name, index);
        }
    }
};

} // namespace

Tally play(const Adapter &adapter, const Level &level, const Style &style, const Options &options) {
    // The costly ones are shorter, so that no run takes most of the time.
    uint32_t shortening = (level.dense ? 6 : 1) * (style.needs & BENCH_FORCE_DRIVEN ? 4 : 1);
    Play run(adapter, level, style, options);
    for (uint32_t left = std::max(1u, (options.ticks ? options.ticks : 4000) / shortening); left > 0; left--) run.tick();
    return run.tally;
}

} // namespace rough

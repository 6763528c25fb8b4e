// A server, and a client that predicts its own character, over a link that delays and loses packets.
//
// The client moves at once on each input, and keeps its inputs and the states they led to. The server sends its state
// after each input as bytes. While those equal the client's own, there is nothing to do. Once, the server knocks the
// character aside: the client loads the server's bytes and plays its later inputs again.
#include <foothold.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1 / 60.0f)
enum { TICKS = 600, DELAY = 6, LOSS_PERCENT = 20, KNOCK_TICK = 200, HERO = 1, LIFT = 2 };

static void check(FhStatus status) {
    if (status != FH_OK) {
        fprintf(stderr, "%s\n", fh_last_error());
        exit(1);
    }
}

typedef struct {
    uint8_t bytes[256];
    size_t size;
} State;

typedef struct {
    FhWorld world;
    FhCharacter hero;
    FhCollider lift;
    // How many inputs it has played.
    int tick;
} Peer;

// The lift's pose follows from the tick, so both sides know it. Dividing by powers of two is exact everywhere.
static void pose_lift(Peer *peer, int tick, uint32_t flags) {
    FhPose pose = {{0, abs((tick + 128) % 256 - 128) / 64.0, tick / 128.0}, {0, 0, 0, 1}, flags, 0};
    check(fh_collider_set_pose(peer->world, peer->lift, &pose, sizeof pose, DT));
}

static Peer join(FhWorld world) {
    Peer peer = {world, {0}, {0}, 0};
    FhCharacterDesc hero;
    check(fh_character_desc_init(&hero, sizeof hero));
    hero.key = HERO;
    hero.position.y = 0.3;
    check(fh_character_create(world, &hero, &peer.hero));
    check(fh_world_find_collider(world, LIFT, &peer.lift));
    return peer;
}

// Only the hero is ticked, so on a client the other characters stay where the server last put them.
static State step(Peer *peer, const FhInput *inputs) {
    State state;
    pose_lift(peer, peer->tick + 1, 0);
    check(fh_character_set_input(peer->world, peer->hero, &inputs[peer->tick++], sizeof *inputs));
    check(fh_character_tick(peer->world, peer->hero, DT));
    check(fh_character_save(peer->world, peer->hero, state.bytes, sizeof state.bytes, &state.size));
    return state;
}

static int same(const State *a, const State *b) { return a->size == b->size && !memcmp(a->bytes, b->bytes, a->size); }

static int is_lost(void) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) % 100 < LOSS_PERCENT;
}

// The server builds the level, and the client loads its bytes.
static void create_worlds(FhWorld *server, FhWorld *client) {
    FhWorldDesc desc;
    FhColliderDesc collider;
    FhCollider made;
    FhVec3 half_extents = {8, 0.25f, 8};
    uint8_t level[512];
    size_t size;
    check(fh_world_desc_init(&desc, sizeof desc));
    check(fh_world_create(&desc, server));
    check(fh_world_create(&desc, client));
    check(fh_collider_desc_init(&collider, sizeof collider));
    check(fh_collider_create_plane(*server, &collider, &made));
    collider.key = LIFT;
    check(fh_collider_create_box(*server, &collider, &half_extents, &made));
    check(fh_world_save_level(*server, level, sizeof level, &size));
    check(fh_world_load_level(*client, level, size));
}

// By the tick at which they arrive. Each packet to the server repeats every input that may not have got there.
static struct {
    int inputs_sent;
    int server_tick;
    State state;
} packets[TICKS + 8 * DELAY];

static FhInput inputs[TICKS];
static State predicted[TICKS + 1];

int main(void) {
    FhWorld server_world, client_world;
    create_worlds(&server_world, &client_world);
    Peer server = join(server_world), client = join(client_world);
    State latest = {{0}, 0};
    int confirmed = 0, corrections = 0, replayed = 0;

    for (int now = 0; now < TICKS + 7 * DELAY; now++) {
        if (now < TICKS) {
            FhInput input = {{now % 120 < 60 ? 3.0f : -3.0f, 0, 0}, now % 150 > 130 ? FH_INPUT_JUMP : 0};
            inputs[now] = input;
            predicted[now + 1] = step(&client, inputs);
        }
        if (!is_lost()) packets[now + DELAY].inputs_sent = client.tick;

        while (server.tick < packets[now].inputs_sent) {
            FhVec3 knock = {0, 0, 500};
            if (server.tick == KNOCK_TICK) check(fh_character_add_impulse(server.world, server.hero, &knock));
            latest = step(&server, inputs);
        }
        if (!is_lost()) {
            packets[now + DELAY].server_tick = server.tick;
            packets[now + DELAY].state = latest;
        }

        int tick = packets[now].server_tick, present = client.tick;
        const State *truth = &packets[now].state;
        if (tick == 0) continue;
        if (same(truth, &predicted[tick])) {
            confirmed++;
            continue;
        }
        // The lift goes back first, and then the hero onto it.
        pose_lift(&client, tick, FH_POSE_TELEPORT);
        check(fh_character_load(client.world, client.hero, truth->bytes, truth->size));
        predicted[tick] = *truth;
        for (client.tick = tick; client.tick < present; replayed++) {
            State state = step(&client, inputs);
            predicted[client.tick] = state;
        }
        corrections++;
    }

    uint64_t server_hash, client_hash;
    check(fh_world_hash(server.world, &server_hash));
    check(fh_world_hash(client.world, &client_hash));
    printf("%d states confirmed; %d correction, which replayed %d ticks; the worlds %s\n", confirmed, corrections,
           replayed, server_hash == client_hash ? "agree" : "differ");
    check(fh_world_destroy(server.world));
    check(fh_world_destroy(client.world));
    return corrections != 1 || server_hash != client_hash;
}

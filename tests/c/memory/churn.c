// Memory stays flat, and dead handles stay dead, however many objects come and go. It reads glibc's own counters.
#include "../test.h"

#include <malloc.h>

// Bytes: far less than one for each object that a test makes.
#define DRIFT 4096

static double heap(void) {
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd);
}

TEST(ten_thousand_worlds_leave_nothing_behind) {
    FhWorld fixture = world, first = {0}, last = {0};
    double warm = 0;
    for (int round = 0; round < 10000; round++) {
        world = new_world();
        FhColliderDesc desc = collider_at(0, 0, 0);
        FhCollider floor;
        OK(fh_collider_create_mesh(world, &desc, SQUARE, 4, SQUARE_INDICES, 6, &floor));
        walk(add_character(character_at(0, SKIN, 0)), 1, 0, 2 * DT);
        FAILS(fh_world_tick(first, DT), FH_ERROR_INVALID_HANDLE, "world");
        FAILS(fh_world_tick(last, DT), FH_ERROR_INVALID_HANDLE, "world");
        OK(fh_world_destroy(last = world));
        if (round == 0) first = last;
        if (round == 4999) warm = heap();
    }
    world = fixture;
    NEAR(heap(), warm, DRIFT);
}

// What an ended thread held is freed by a later one, so the heap wavers by some 7 KB.
// That is why this takes many pools: one smallest block lost by each would pass the allowance.
TEST(the_threads_of_worlds_leave_nothing_behind) {
    enum { WARM = 1000, MEASURED = 3000, SMALLEST_BLOCK = 32 };
    FhWorld fixture = world;
    double warm = 0;
    for (int round = 0; round < WARM + MEASURED; round++) {
        world = new_world();
        OK(fh_world_set_threads(world, 2));
        OK(fh_world_destroy(world));
        if (round == WARM) warm = heap();
    }
    world = fixture;
    NEAR(heap(), warm, MEASURED * SMALLEST_BLOCK / 4);
}

TEST(a_million_characters_and_colliders_leave_nothing_behind) {
    enum { ALIVE = 100 };
    FhCharacter characters[ALIVE], first_character = {0};
    FhCollider colliders[ALIVE], first_collider = {0};
    double warm = 0;
    add_floor();
    for (int round = 0; round < 1000000; round++) {
        int slot = round % ALIVE;
        FhCharacter dead_character = {0};
        FhCollider dead_collider = {0};
        if (round >= ALIVE) {
            OK(fh_character_destroy(world, dead_character = characters[slot]));
            OK(fh_collider_destroy(world, dead_collider = colliders[slot]));
        }
        FhCharacterDesc desc = character_at(3 * slot, SKIN, round % 7);
        desc.flags |= round % 3 ? 0 : FH_CHARACTER_EVENTS | FH_CHARACTER_HOST_MOVED;
        characters[slot] = add_character(desc);
        colliders[slot] = add_box((FhPosition){3 * slot + 1, 0, 0}, (FhPosition){3 * slot + 2, 1, 1 + round % 5});
        if (round % 1000 == 0) OK(fh_world_tick(world, DT));

        // The newcomers have taken their slots.
        FAILS(fh_character_destroy(world, dead_character), FH_ERROR_INVALID_HANDLE, "character");
        FAILS(fh_collider_destroy(world, dead_collider), FH_ERROR_INVALID_HANDLE, "collider");
        if (round == 0) first_character = characters[0], first_collider = colliders[0];
        CHECK(round == 0 || (characters[slot].id != first_character.id && colliders[slot].id != first_collider.id));
        // A multiple of every period above apart from the last round.
        if (round == 999999 - 40 * 21000) warm = heap();
    }
    NEAR(heap(), warm, 4 * DRIFT);
}

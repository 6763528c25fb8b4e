// Characters and levels as bytes.
#include "test.h"

static uint8_t level[4096], saved[4096];

static FhCharacter walker_on_a_floor(void) {
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.key = 7;
    add_floor();
    add_wall(5);
    FhCharacter character = add_character(desc);
    walk(character, 2, 0, 1);
    return character;
}

TEST(a_level_and_its_characters_cross_to_another_world) {
    FhCharacter character = walker_on_a_floor(), twin;
    size_t level_size, size;
    OK(fh_world_save_level(world, level, sizeof level, &level_size));
    OK(fh_world_save_characters(world, saved, sizeof saved, &size));

    FhWorld other = new_world();
    uint64_t hashes[2];
    FAILS(fh_world_load_characters(other, saved, size), FH_ERROR_BAD_DATA, "which this level lacks");
    OK(fh_world_load_level(other, level, level_size));
    OK(fh_world_level_hash(world, &hashes[0]));
    OK(fh_world_level_hash(other, &hashes[1]));
    CHECK(hashes[0] == hashes[1]);
    OK(fh_world_load_characters(other, saved, size));
    CHECK(hash_of(other) == hash_of(world));

    FhCharacterState state;
    FhColliderDesc floor;
    FhCollider twin_floor;
    FhBody body;
    OK(fh_collider_get_desc(world, state_of(character).ground_collider, &floor, sizeof floor));
    OK(fh_world_find_collider(other, floor.key, &twin_floor));
    OK(fh_world_find_character(other, 7, &twin));
    OK(fh_character_get_state(other, twin, &state, sizeof state));
    CHECK(state.flags & FH_STATE_GROUNDED && state.ground_collider.id == twin_floor.id);
    OK(fh_world_find_character(other, 8, &twin));
    OK(fh_world_find_body(other, 7, &body));
    CHECK(twin.id == 0 && body.id == 0);
    OK(fh_world_destroy(other));
}

TEST(one_character_is_rewound) {
    FhCharacter character = walker_on_a_floor();
    FhSavedCharacter listed;
    size_t size, count;
    uint64_t hash = hash_of(world);
    OK(fh_character_save(world, character, saved, sizeof saved, &size));
    OK(fh_saved_characters_list(saved, size, &listed, 1, sizeof listed, &count));
    CHECK(count == 1 && listed.key == 7);
    NEAR(listed.position.x, 2, CLOSE);
    walk(character, 0, 3, 1);
    OK(fh_character_load(world, character, saved, size));
    CHECK(hash_of(world) == hash);
}

TEST(bytes_are_written_only_if_they_all_fit) {
    FhCharacter character = walker_on_a_floor();
    size_t size, again;
    OK(fh_character_save(world, character, NULL, 0, &size));
    memset(saved, 0xAB, sizeof saved);
    INVALID(fh_character_save(world, character, saved, size - 1, &again), "capacity");
    CHECK(saved[0] == 0xAB);
    OK(fh_character_save(world, character, saved, size, &again));
    CHECK(again == size && memcmp(saved, "FHCH\2", 5) == 0 && saved[size] == 0xAB);
    INVALID(fh_character_save(world, character, NULL, 9, &size), "bytes is null");
    INVALID(fh_character_load(world, character, NULL, 9), "bytes is null");
    REFUSED(fh_character_load(world, character, saved, size - 1), FH_ERROR_BAD_DATA, "checksum");
    REFUSED(fh_world_load_level(world, saved, size), FH_ERROR_BAD_DATA, "they hold characters");
    REFUSED(fh_world_load_characters(world, NULL, 0), FH_ERROR_BAD_DATA, "too few");
}

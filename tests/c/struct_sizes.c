// Sizes, strides and alignment: the library keeps within the bytes that it was given.
#include "test.h"

#define GUARD 0xa5

// Guard bytes, with room for any record at `at`, which is not aligned.
static uint64_t storage[256];
static unsigned char *const bytes = (unsigned char *)storage;
static void *const at = (unsigned char *)storage + 65;

static int all(const void *start, size_t length, unsigned char value) {
    for (const unsigned char *byte = start; length > 0; length--)
        if (*byte++ != value) return 0;
    return 1;
}

static void set_guards(void) { memset(storage, GUARD, sizeof storage); }
static void *after(size_t offset) { return (char *)at + offset; }

static int untouched_beyond(size_t size) {
    return all(bytes, 65, GUARD) && all(after(size), sizeof storage - 65 - size, GUARD);
}

// The sizes in release 0.1.0 of the structs that have grown.
#define FIRST_STATE_SIZE 160
#define FIRST_DESC_SIZE 216
#define FIRST_COLLIDER_DESC_SIZE 112
#define FIRST_HIT_SIZE 72
#define FIRST_LIMITS_SIZE 64

// `call` writes `size` bytes at `at`. Tries every size up to that of the struct, and a later version's.
// `earlier` is the size that it had in an earlier release.
#define CHECK_GROWN_OUTPUT(type, earlier, call)                            \
    for (size_t size = 0; size <= sizeof(type) + 16; size++) {             \
        size_t known = size < sizeof(type) ? size : sizeof(type);          \
        set_guards();                                                      \
        if ((size < sizeof(type) && size != (earlier)) || size % 4 != 0) { \
            INVALID(call, "the struct's size");                            \
            CHECK(untouched_beyond(0));                                    \
        } else {                                                           \
            OK(call);                                                      \
            CHECK(!all(after(known - 4), 4, GUARD));                       \
            CHECK(all(after(known), size - known, 0));                     \
            CHECK(untouched_beyond(size));                                 \
        }                                                                  \
    }
#define CHECK_OUTPUT(type, call) CHECK_GROWN_OUTPUT(type, sizeof(type), call)

TEST(outputs_fill_exactly_the_size_given) {
    FhCollider wall = add_wall(1);
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.flags |= FH_CHARACTER_DEBUG_RAYS;
    add_floor();
    FhCharacter character = add_character(desc);
    walk(character, 2, 0, 1);
    FhPosition origin = {0, 1, 5};
    FhVec3 forward = {5, 0, 0};
    uint32_t found;
    size_t count;
    CHECK_GROWN_OUTPUT(FhLimits, FIRST_LIMITS_SIZE, fh_limits_get(at, size))
    CHECK_OUTPUT(FhWorldDesc, fh_world_desc_init(at, size))
    CHECK_GROWN_OUTPUT(FhColliderDesc, FIRST_COLLIDER_DESC_SIZE, fh_collider_desc_init(at, size))
    CHECK_OUTPUT(FhHeightfieldDesc, fh_heightfield_desc_init(at, size))
    CHECK_GROWN_OUTPUT(FhCharacterDesc, FIRST_DESC_SIZE, fh_character_desc_init(at, size))
    CHECK_OUTPUT(FhQueryFilter, fh_query_filter_init(at, size))
    CHECK_GROWN_OUTPUT(FhColliderDesc, FIRST_COLLIDER_DESC_SIZE, fh_collider_get_desc(world, wall, at, size))
    CHECK_GROWN_OUTPUT(FhCharacterDesc, FIRST_DESC_SIZE, fh_character_get_desc(world, character, at, size))
    CHECK_GROWN_OUTPUT(FhCharacterState, FIRST_STATE_SIZE, fh_character_get_state(world, character, at, size))
    CHECK_GROWN_OUTPUT(FhCharacterState, FIRST_STATE_SIZE, fh_characters_get_states(world, &character, 1, at, size))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE, fh_world_cast_ray(world, &origin, &forward, NULL, at, size, &found))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE, fh_world_overlap_sphere(world, &origin, 2, NULL, at, 1, size, &count))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE, fh_character_get_hits(world, character, at, 1, size, &count))
    CHECK_OUTPUT(FhDebugRay, fh_world_get_debug_rays(world, at, 1, size, &count))
    CHECK_OUTPUT(FhListedCollider, fh_world_get_colliders(world, at, 1, size, &count))
    CHECK_OUTPUT(FhDebugLine, fh_world_get_collider_lines(world, &origin, 5, at, 1, size, &count))
    CHECK_GROWN_OUTPUT(FhCharacterState, FIRST_STATE_SIZE, fh_character_snap_to_ground(world, character, at, size))
    CHECK_GROWN_OUTPUT(FhCharacterState, FIRST_STATE_SIZE,
                       fh_character_move(world, character, &(FhVec3){0, 0, 1}, DT, at, size))
    CHECK_GROWN_OUTPUT(FhCharacterState, FIRST_STATE_SIZE, fh_character_turn(world, character, &forward, at, size))

    FhCompound ball;
    FhQuat upright = {0, 0, 0, 1};
    OK(fh_compound_create(&(FhPart){.kind = FH_PART_SPHERE, .radius = 0.5f}, 1, sizeof(FhPart), NULL, 0, &ball));
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE, fh_world_cast_ray_all(world, &origin, &forward, NULL, at, 1, size, &count))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE,
                       fh_world_cast_shape(world, ball, &origin, &upright, &forward, NULL, at, size, &found))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE,
                       fh_world_cast_shape_all(world, ball, &origin, &upright, &forward, NULL, at, 1, size, &count))
    CHECK_GROWN_OUTPUT(FhHit, FIRST_HIT_SIZE,
                       fh_world_overlap_shape(world, ball, &(FhPosition){0.6, 1, 5}, &upright, NULL, at, 1, size, &count))
    OK(fh_compound_destroy(ball));
}

TEST(a_program_with_the_first_releases_description_does_not_turn) {
    add_floor();
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    desc.turn_speed_degrees = 360;
    FhCharacter turning = add_character(desc);
    desc.struct_size = FIRST_DESC_SIZE, desc.position.z = 5;
    NEAR(walk(add_character(desc), 1, 0, 1).facing.z, 1, 1e-6);
    NEAR(walk(turning, 1, 0, 1).facing.x, 1, 1e-6);
}

TEST(parts_go_by_their_stride) {
    struct {
        FhPart known;
        uint32_t appended;
    } parts[2] = {{.known = {.kind = FH_PART_SPHERE, .radius = 1}},
                  {.known = {.kind = FH_PART_STILT, .height = 2}, .appended = 1}};
    FhCompound shape;
    INVALID(fh_compound_create(&parts->known, 2, sizeof *parts, NULL, 0, &shape), "must be zero");
    parts[1].appended = 0;
    INVALID(fh_compound_create(&parts->known, 2, sizeof(FhPart) - 4, NULL, 0, &shape), "stride");
    OK(fh_compound_create(&parts->known, 2, sizeof *parts, NULL, 0, &shape));
    OK(fh_compound_destroy(shape));
}

TEST(a_program_with_the_first_releases_state_gets_all_of_its_fields) {
    add_floor();
    add_wall(1);
    FhCharacter characters[] = {add_character(character_at(0, SKIN, 0)), add_character(character_at(0, SKIN, 5))};
    walk(characters[1], 2, 0, 1);
    FhCharacterState states[] = {state_of(characters[0]), state_of(characters[1])};
    set_guards();
    OK(fh_character_get_state(world, characters[1], at, FIRST_STATE_SIZE));
    CHECK(memcmp(at, &states[1], FIRST_STATE_SIZE) == 0 && untouched_beyond(FIRST_STATE_SIZE));
    OK(fh_characters_get_states(world, characters, 2, at, FIRST_STATE_SIZE));
    for (size_t i = 0; i < 2; i++) CHECK(memcmp(after(i * FIRST_STATE_SIZE), &states[i], FIRST_STATE_SIZE) == 0);
    CHECK(untouched_beyond(2 * FIRST_STATE_SIZE));
}

TEST(a_description_with_a_wrong_size_is_refused) {
    FhCharacterDesc desc = character_at(0, 0, 0);
    FhCharacter character;
    const uint32_t sizes[] = {0, 4, sizeof desc - 4, sizeof desc - 1, sizeof desc + 1, 0xcccccccc};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        desc.struct_size = sizes[i];
        INVALID(fh_character_create(world, &desc, &character), "struct_size");
    }
}

TEST(a_later_versions_description_is_accepted_unless_it_uses_a_new_field) {
    struct {
        FhCharacterDesc known;
        uint32_t appended[2];
    } later;
    FhCharacter character;
    memset(&later, GUARD, sizeof later);
    OK(fh_character_desc_init(&later.known, sizeof later));
    CHECK(later.known.struct_size == sizeof later);
    later.known.position.x = 3;
    OK(fh_character_create(world, &later.known, &character));
    CHECK(state_of(character).position.x == 3);
    later.appended[1] = 1u << 24;
    INVALID(fh_character_create(world, &later.known, &character), "must be zero");
    INVALID(fh_character_set_desc(world, character, &later.known), "must be zero");
}

TEST(arrays_go_by_their_stride) {
    FhCharacter characters[] = {add_character(character_at(0, 0, 0)), add_character(character_at(0, 0, 5))};
    struct {
        FhInput known;
        uint32_t appended;
    } inputs[2] = {{.known.velocity.x = 1}, {.known.velocity.x = 2, .appended = 1}};
    struct {
        FhCharacterState known;
        uint64_t appended;
    } states[2];
    INVALID(fh_characters_set_inputs(world, characters, 2, &inputs->known, sizeof *inputs), "inputs[1]");
    INVALID(fh_character_set_input(world, characters[1], &inputs[1].known, sizeof *inputs), "must be zero");
    inputs[1].appended = 0;
    INVALID(fh_characters_set_inputs(world, characters, 2, &inputs->known, sizeof(FhVec3)), "stride");
    INVALID(fh_characters_set_inputs(world, characters, 2, &inputs->known, 0), "stride");
    OK(fh_characters_set_inputs(world, characters, 2, &inputs->known, sizeof *inputs));
    run_for(1);
    OK(fh_characters_get_states(world, characters, 2, &states->known, sizeof *states));
    NEAR(states[0].known.position.x, 1, CLOSE);
    NEAR(states[1].known.position.x, 2, CLOSE);
}

TEST(a_short_list_is_filled_and_the_count_says_how_much_is_missing) {
    for (int i = 0; i < 5; i++) add_wall(i);
    size_t count;
    set_guards();
    OK(fh_world_overlap_sphere(world, &(FhPosition){-1, 0, 0}, 20, NULL, at, 3, sizeof(FhHit), &count));
    CHECK(count == 5 && untouched_beyond(3 * sizeof(FhHit)) && !untouched_beyond(2 * sizeof(FhHit)));
}

TEST(an_array_that_cannot_fit_in_memory_is_refused) {
    FhCharacter character = add_character(character_at(0, 0, 0));
    size_t count;
    // The second count times the stride wraps round to a small number.
    INVALID(fh_world_get_debug_rays(world, at, SIZE_MAX, sizeof(FhDebugRay), &count), "overflows");
    INVALID(fh_world_get_debug_rays(world, at, SIZE_MAX / 128 + 2, 128, &count), "overflows");
    INVALID(fh_characters_get_states(world, &character, 1, at, SIZE_MAX - 3), "stride");
    REFUSED(fh_characters_get_states(world, &character, SIZE_MAX, at, sizeof(FhCharacterState)), FH_ERROR_LIMIT,
            "characters");
}

TEST(an_empty_array_can_be_null) {
    add_floor();
    size_t count;
    uint64_t before = hash_of(world);
    OK(fh_characters_set_inputs(world, NULL, 0, NULL, 0));
    OK(fh_characters_get_states(world, NULL, 0, NULL, sizeof(FhCharacterState)));
    OK(fh_colliders_set_poses(world, NULL, 0, NULL, 0, DT));
    OK(fh_world_overlap_sphere(world, &(FhPosition){0, 0.5, 0}, 1, NULL, NULL, 0, 0, &count));
    CHECK(count == 1 && hash_of(world) == before);
}

static void *unaligned(size_t offset, const void *value, size_t size) { return memcpy(after(offset), value, size); }

TEST(nothing_need_be_aligned) {
    FhColliderDesc desc = collider_at(0, 2, 0);
    FhCollider collider;
    OK(fh_collider_create_mesh(world, unaligned(0, &desc, sizeof desc), unaligned(400, SQUARE, sizeof SQUARE), 4,
                               unaligned(600, SQUARE_INDICES, sizeof SQUARE_INDICES), 6, after(800)));
    memcpy(&collider, after(800), sizeof collider);

    FhCharacter character = add_character(character_at(0, 2 + SKIN, 0));
    FhInput input = {.velocity = {2, 0, 0}};
    FhCharacterState state;
    unaligned(0, &character, sizeof character);
    OK(fh_characters_set_inputs(world, at, 1, unaligned(200, &input, sizeof input), sizeof input));
    run_for(1);
    OK(fh_characters_get_states(world, at, 1, after(400), sizeof state));
    memcpy(&state, after(400), sizeof state);
    NEAR(state.position.x, 2, CLOSE);
    CHECK(state.ground_collider.id == collider.id);
}

// Runs against a library whose structs are larger than the header's. Each of its own is followed by guard bytes.
#include "../c/test.h"

#define GUARDED(type, name)      \
    struct {                     \
        type value;              \
        unsigned char guard[64]; \
    } name;                      \
    memset(&name, 0xa5, sizeof name)
#define INTACT(name) \
    for (size_t i = 0; i < sizeof name.guard; i++) CHECK(name.guard[i] == 0xa5)

typedef struct Pair {
    FhCharacterState states[2];
} Pair;

static void note_stride(void *user, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    (void)projection, (void)hits, (void)count;
    *(size_t *)user = stride;
}

TEST(descriptions_keep_their_size_and_new_settings_take_their_defaults) {
    GUARDED(FhWorldDesc, settings);
    GUARDED(FhCharacterDesc, desc);
    FhWorld other;
    FhCharacter character;
    OK(fh_world_desc_init(&settings.value, sizeof settings.value));
    OK(fh_character_desc_init(&desc.value, sizeof desc.value));
    CHECK(settings.value.struct_size == sizeof settings.value && desc.value.struct_size == sizeof desc.value);
    // The grown library refuses a world whose new setting is not its default.
    OK(fh_world_create(&settings.value, &other));
    OK(fh_world_destroy(other));
    desc.value.mass = 55;
    OK(fh_character_create(world, &desc.value, &character));
    OK(fh_character_get_desc(world, character, &desc.value, sizeof desc.value));
    OK(fh_character_set_desc(world, character, &desc.value));
    CHECK(desc.value.mass == 55);
    INTACT(settings);
    INTACT(desc);
}

TEST(arrays_and_outputs_go_by_the_programs_sizes) {
    GUARDED(Pair, pair);
    GUARDED(FhQueryFilter, filter);
    GUARDED(FhHit, hit);
    add_floor();
    FhCollider wall = add_wall(1.5);
    FhCharacter characters[] = {add_character(character_at(0, SKIN, 0)), add_character(character_at(0, SKIN, 5))};
    const FhInput inputs[] = {{.velocity.x = 1}, {.velocity.x = 2}};
    size_t stride = 0;
    uint32_t found;
    OK(fh_character_set_velocity_callback(world, characters[1], note_stride, &stride));
    OK(fh_characters_set_inputs(world, characters, 2, inputs, sizeof *inputs));
    run_for(1);
    OK(fh_characters_get_states(world, characters, 2, pair.value.states, sizeof(FhCharacterState)));
    NEAR(pair.value.states[0].position.x, 1, CLOSE);
    NEAR(pair.value.states[1].position.x, 1.5 - RADIUS - SKIN, CLOSE);
    OK(fh_query_filter_init(&filter.value, sizeof filter.value));
    OK(fh_world_cast_ray(world, &(FhPosition){0, 1, 9}, &(FhVec3){5, 0, 0}, &filter.value, &hit.value, sizeof hit.value,
                         &found));
    CHECK(found && hit.value.collider.id == wall.id);
    // So this is the grown library.
    CHECK(stride > sizeof(FhHit));
    INTACT(pair);
    INTACT(filter);
    INTACT(hit);
}

// Null, stale, foreign and made-up handles.
#include "test.h"

#define BAD_HANDLE(call, word) REFUSED(call, FH_ERROR_INVALID_HANDLE, word)

enum Kind { WORLD, SHAPE, SNAPSHOT, COLLIDER, CHARACTER, NAVMESH, KINDS };

typedef struct Handles {
    uint64_t id[KINDS];
} Handles;

// One of each kind, with the collider, the character and the navigation mesh in a new world.
static Handles create_all(void) {
    FhWorld home = new_world();
    FhShape shape;
    FhSnapshot snapshot;
    FhCollider collider;
    FhCharacter character;
    FhNavmesh navmesh;
    FhNavmeshDesc walkable;
    FhColliderDesc solid = collider_at(0, 0, 0);
    FhCharacterDesc capsule = character_at(0, 1, 0);
    OK(fh_shape_create_mesh(SQUARE, 4, SQUARE_INDICES, 6, &shape));
    OK(fh_snapshot_create(&snapshot));
    OK(fh_collider_create_shared(home, &solid, shape, &collider));
    OK(fh_character_create(home, &capsule, &character));
    OK(fh_navmesh_desc_init(&walkable, sizeof walkable));
    OK(fh_navmesh_create(home, &walkable, &navmesh));
    return (Handles){{home.id, shape.id, snapshot.id, collider.id, character.id, navmesh.id}};
}

static void destroy_all(Handles all) {
    OK(fh_world_destroy((FhWorld){all.id[WORLD]}));
    OK(fh_shape_destroy((FhShape){all.id[SHAPE]}));
    OK(fh_snapshot_destroy((FhSnapshot){all.id[SNAPSHOT]}));
}

static void refused_as_navmesh(FhNavmesh bad) {
    FhPosition place = {0, 1, 0};
    FhNavmeshDesc desc;
    FhNavLink link = {.kind = FH_NAV_LINK_WALK, .key = 1};
    FhNavArea area = {.key = 1};
    FhPathSummary summary;
    FhNavHit hit;
    size_t count;
    BAD_HANDLE(fh_navmesh_get_desc(world, bad, &desc, sizeof desc), "navmesh");
    BAD_HANDLE(fh_navmesh_update(world, bad, 1, NULL, 0), "navmesh");
    BAD_HANDLE(fh_navmesh_save(world, bad, NULL, 0, &count), "navmesh");
    BAD_HANDLE(fh_navmesh_set_link(world, bad, &link, sizeof link), "navmesh");
    BAD_HANDLE(fh_navmesh_remove_link(world, bad, 1), "navmesh");
    BAD_HANDLE(fh_navmesh_set_area(world, bad, &area, sizeof area), "navmesh");
    BAD_HANDLE(fh_navmesh_remove_area(world, bad, 1), "navmesh");
    BAD_HANDLE(fh_navmesh_get_triangles(world, bad, NULL, 0, 0, &count), "navmesh");
    BAD_HANDLE(fh_navmesh_get_links(world, bad, NULL, 0, 0, &count), "navmesh");
    BAD_HANDLE(fh_navmesh_get_areas(world, bad, NULL, 0, 0, &count), "navmesh");
    BAD_HANDLE(fh_navmesh_find_path(world, bad, &place, &place, 0, &summary, sizeof summary, NULL, 0, 0), "navmesh");
    BAD_HANDLE(fh_navmesh_find_nearest(world, bad, &place, 1, &hit, sizeof hit), "navmesh");
    BAD_HANDLE(fh_navmesh_cast_ray(world, bad, &place, &place, &hit, sizeof hit), "navmesh");
    BAD_HANDLE(fh_navmesh_find_random(world, bad, &place, 1, 0, 0, &hit, sizeof hit), "navmesh");
    BAD_HANDLE(fh_navmesh_destroy(world, bad), "navmesh");
}

static void refused_as(enum Kind kind, uint64_t id) {
    FhColliderDesc desc = collider_at(0, 0, 0);
    FhCollider created;
    FhCharacterState state;
    FhNavmesh navmesh;
    FhPathSummary summary;
    FhPosition place = {0, 1, 0};
    switch (kind) {
    case WORLD:
        BAD_HANDLE(fh_world_tick((FhWorld){id}, DT), "world");
        BAD_HANDLE(fh_collider_create_plane((FhWorld){id}, &desc, &created), "world");
        BAD_HANDLE(fh_world_destroy((FhWorld){id}), "world");
        break;
    case SHAPE:
        BAD_HANDLE(fh_collider_create_shared(world, &desc, (FhShape){id}, &created), "shape");
        BAD_HANDLE(fh_shape_destroy((FhShape){id}), "shape");
        break;
    case SNAPSHOT:
        BAD_HANDLE(fh_world_save(world, (FhSnapshot){id}), "snapshot");
        BAD_HANDLE(fh_world_restore(world, (FhSnapshot){id}), "snapshot");
        BAD_HANDLE(fh_snapshot_destroy((FhSnapshot){id}), "snapshot");
        break;
    case COLLIDER:
        BAD_HANDLE(fh_collider_set_enabled(world, (FhCollider){id}, 0), "collider");
        BAD_HANDLE(fh_collider_set_desc(world, (FhCollider){id}, &desc), "collider");
        BAD_HANDLE(fh_collider_destroy(world, (FhCollider){id}), "collider");
        break;
    case NAVMESH:
        refused_as_navmesh((FhNavmesh){id});
        break;
    default:
        BAD_HANDLE(fh_character_get_state(world, (FhCharacter){id}, &state, sizeof state), "character");
        BAD_HANDLE(fh_character_move(world, (FhCharacter){id}, &(FhVec3){1, 0, 0}, DT, NULL, 0), "character");
        BAD_HANDLE(fh_character_set_velocity_callback(world, (FhCharacter){id}, NULL, NULL), "character");
        BAD_HANDLE(fh_character_attach(world, (FhCharacter){id}, (FhCollider){0}), "character");
        BAD_HANDLE(fh_character_get_attachment(world, (FhCharacter){id}, &created), "character");
        BAD_HANDLE(fh_character_teleport_into(world, (FhCharacter){id}, &place, (FhCollider){0}), "character");
        BAD_HANDLE(fh_character_place(world, (FhCharacter){id}, &place, 0), "character");
        BAD_HANDLE(fh_character_set_moves(world, (FhCharacter){id}, NULL), "character");
        BAD_HANDLE(fh_character_get_moves(world, (FhCharacter){id}, &(FhMovesDesc){0}, sizeof(FhMovesDesc)), "character");
        BAD_HANDLE(fh_character_get_moves_state(world, (FhCharacter){id}, &(FhMovesState){0}, sizeof(FhMovesState)),
                   "character");
        BAD_HANDLE(fh_character_force_mode(world, (FhCharacter){id}, FH_MODE_FLY), "character");
        BAD_HANDLE(fh_character_forbid_mode(world, (FhCharacter){id}, FH_MODE_FLY, 1), "character");
        BAD_HANDLE(fh_character_add_motion(world, (FhCharacter){id}, &(FhMotionDesc){.struct_size = sizeof(FhMotionDesc)}),
                   "character");
        BAD_HANDLE(fh_character_stop_motion(world, (FhCharacter){id}, 0), "character");
        BAD_HANDLE(fh_character_find_ledge(world, (FhCharacter){id}, &(FhVec3){1, 0, 0}, 1, 1, &(FhLedge){0}, sizeof(FhLedge)),
                   "character");
        BAD_HANDLE(fh_character_find_wall(world, (FhCharacter){id}, 1, &(FhHit){0}, sizeof(FhHit)), "character");
        BAD_HANDLE(fh_character_attach_goal(world, (FhCharacter){id}, (FhCollider){0}), "character");
        BAD_HANDLE(fh_character_set_navmesh(world, (FhCharacter){id}, (FhNavmesh){0}), "character");
        BAD_HANDLE(fh_character_get_navmesh(world, (FhCharacter){id}, &navmesh), "character");
        BAD_HANDLE(fh_character_get_navmesh_path(world, (FhCharacter){id}, &summary, sizeof summary, NULL, 0, 0), "character");
        BAD_HANDLE(fh_character_destroy(world, (FhCharacter){id}), "character");
    }
}

TEST(null_and_made_up_handles_are_refused) {
    const uint64_t ids[] = {0, 1, 2, 0xffffff, 0x100000001, 0xdeadbeefdeadbeef, 0x7100000000ffffff, UINT64_MAX};
    add_floor();
    add_character(character_at(0, 1, 0));
    for (int kind = 0; kind < KINDS; kind++)
        for (size_t i = 0; i < COUNT(ids); i++) refused_as(kind, ids[i]);
}

TEST(a_handle_of_one_kind_is_refused_as_another) {
    FhWorld fixture = world;
    Handles all = create_all();
    world = (FhWorld){all.id[WORLD]};
    for (int kind = 0; kind < KINDS; kind++)
        for (int other = 0; other < KINDS; other++)
            if (other != kind) refused_as(kind, all.id[other]);
    world = fixture;
    destroy_all(all);
}

TEST(another_worlds_handles_are_refused) {
    add_floor();
    FhCharacter character = add_character(character_at(0, 1, 0));
    Handles foreign = create_all();
    refused_as(NAVMESH, foreign.id[NAVMESH]);
    BAD_HANDLE(fh_character_set_navmesh(world, character, (FhNavmesh){foreign.id[NAVMESH]}), "navmesh");
    FhNavmeshDesc desc;
    FhNavmesh navmesh;
    OK(fh_navmesh_desc_init(&desc, sizeof desc));
    desc.platform.id = foreign.id[COLLIDER];
    BAD_HANDLE(fh_navmesh_create(world, &desc, &navmesh), "platform");
    BAD_HANDLE(fh_navmesh_load(world, NULL, 0, desc.platform, &navmesh), "platform");
    desc.character.id = foreign.id[CHARACTER];
    BAD_HANDLE(fh_navmesh_create(world, &desc, &navmesh), "character");
    refused_as(COLLIDER, foreign.id[COLLIDER]);
    refused_as(CHARACTER, foreign.id[CHARACTER]);
    destroy_all(foreign);
}

TEST(handles_stay_stale_when_a_new_world_takes_the_place_of_theirs) {
    FhWorld fixture = world;
    Handles stale = create_all();
    destroy_all(stale);
    for (int round = 0; round < 300; round++) {
        Handles fresh = create_all();
        world = (FhWorld){fresh.id[WORLD]};
        for (int kind = 0; kind < KINDS; kind++) refused_as(kind, stale.id[kind]);
        world = fixture;
        destroy_all(fresh);
    }
}

TEST(handles_stay_stale_when_new_objects_take_their_place) {
    FhCollider collider = add_floor();
    FhCharacter character = add_character(character_at(0, 1, 0));
    uint64_t stale_collider = collider.id, stale_character = character.id;
    for (int round = 0; round < 300; round++) {
        OK(fh_collider_destroy(world, collider));
        OK(fh_character_destroy(world, character));
        collider = add_floor();
        character = add_character(character_at(0, 1, 0));
        refused_as(COLLIDER, stale_collider);
        refused_as(CHARACTER, stale_character);
    }
}

TEST(a_bad_collider_is_no_frame) {
    FhCollider deck = add_floor(), stale = add_wall(9), attached;
    FhCharacter character = add_character(character_at(0, SKIN, 0));
    FhPosition place = {0, 1, 0};
    Handles foreign = create_all();
    OK(fh_collider_destroy(world, stale));
    OK(fh_character_attach(world, character, deck));
    OK(fh_character_set_path(world, character, &place, 1, 0));
    const FhCollider bad[] = {{0}, stale, {foreign.id[COLLIDER]}, {character.id}, {UINT64_MAX}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        // Attaching to null frees it.
        if (bad[i].id) BAD_HANDLE(fh_character_attach(world, character, bad[i]), "collider");
        BAD_HANDLE(fh_character_teleport_into(world, character, &place, bad[i]), "collider");
        BAD_HANDLE(fh_character_attach_goal(world, character, bad[i]), "collider");
    }
    OK(fh_character_get_attachment(world, character, &attached));
    CHECK(attached.id == deck.id);
    destroy_all(foreign);
}

TEST(one_stale_handle_refuses_a_whole_batch) {
    FhCharacter characters[] = {add_character(character_at(0, 0, 0)), add_character(character_at(5, 0, 0))};
    FhCollider colliders[] = {add_floor(), add_wall(9)};
    OK(fh_character_destroy(world, characters[1]));
    OK(fh_collider_destroy(world, colliders[1]));
    FhInput inputs[2] = {{.velocity = {1, 0, 0}}};
    FhPose poses[2] = {{.position = {0, 1, 0}}};
    FhCharacterState states[2] = {{.flags = 77}};
    BAD_HANDLE(fh_characters_set_inputs(world, characters, 2, inputs, sizeof *inputs), "character");
    BAD_HANDLE(fh_colliders_set_poses(world, colliders, 2, poses, sizeof *poses, DT), "collider");
    BAD_HANDLE(fh_characters_get_states(world, characters, 2, states, sizeof *states), "character");
    CHECK(states[0].flags == 77);
    BAD_HANDLE(fh_character_ignore_character(world, characters[0], characters[1], 1), "other");
    BAD_HANDLE(fh_character_ignore_collider(world, characters[0], colliders[1], 1), "collider");
}

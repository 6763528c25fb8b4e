// lift_server FOLDER: the server for tests/godot/cases/bytes.gd. It loads the level that Godot exported and prints its
// hash, takes Godot's rider at tick 30, knocks it aside, and writes its bytes at ticks 60 and 90.
#include <foothold.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LIFT = 2, RIDER = 7 };

static const char *folder;
static uint8_t bytes[1 << 16];

static void check(FhStatus status) {
    if (status != FH_OK) {
        puts(fh_last_error());
        exit(1);
    }
}

// Reads the file into `bytes` or, given a size, writes it from there. Returns the size.
static size_t transfer(const char *name, size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, size ? "wb" : "rb");
    if (!file) exit(2);
    size = size ? fwrite(bytes, 1, size, file) : fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

int main(int count, char **arguments) {
    FhWorldDesc desc;
    FhWorld world;
    FhCollider lift;
    FhCharacter rider;
    FhVec3 knock = {0, 0, 400};
    uint64_t hash;
    size_t size;
    if (count != 2) return 2;
    folder = arguments[1];
    check(fh_world_desc_init(&desc, sizeof desc));
    check(fh_world_create(&desc, &world));
    check(fh_world_load_level(world, bytes, transfer("level", 0)));
    check(fh_world_level_hash(world, &hash));
    check(fh_world_find_collider(world, LIFT, &lift));
    printf("%" PRId64 "\n", (int64_t)hash);

    for (int tick = 30; tick <= 90; tick++) {
        FhPose pose = {{0, tick / 64.0, tick / 128.0}, {0, 0, 0, 1}, tick == 30 ? FH_POSE_TELEPORT : 0, 0};
        check(fh_collider_set_pose(world, lift, &pose, sizeof pose, 1 / 60.0f));
        check(tick == 30 ? fh_world_load_characters(world, bytes, transfer("30", 0)) : fh_world_tick(world, 1 / 60.0f));
        check(fh_world_find_character(world, RIDER, &rider));
        if (tick == 57) check(fh_character_add_impulse(world, rider, &knock));
        check(fh_character_save(world, rider, bytes, sizeof bytes, &size));
        if (tick == 60 || tick == 90) transfer(tick == 60 ? "60" : "90", size);
    }
    return fh_world_destroy(world);
}

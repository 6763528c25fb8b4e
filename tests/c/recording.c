// Recording a world, and playing it in another.
#include "test.h"

static uint8_t bytes[1 << 16];

TEST(a_recording_plays_and_seeks_in_another_world) {
    FhCharacterDesc desc = character_at(0, SKIN, 0);
    FhRecordingDesc recording;
    FhReplayState state;
    size_t size;
    desc.key = 7;
    add_floor();
    FhCharacter character = add_character(desc);
    FAILS(fh_world_save_recording(world, NULL, 0, &size), FH_ERROR_INVALID_ARGUMENT, "not being recorded");
    OK(fh_recording_desc_init(&recording, sizeof recording));
    OK(fh_world_start_recording(world, &recording));
    walk(character, 2, 0, 1);
    OK(fh_world_label_recording(world, 1234));
    uint64_t halfway = hash_of(world);
    walk(character, 0, 2, 1);
    OK(fh_world_stop_recording(world));
    OK(fh_world_save_recording(world, bytes, sizeof bytes, &size));

    FhWorld replay = new_world();
    FAILS(fh_world_open_replay(world, bytes, size, 0), FH_ERROR_INVALID_ARGUMENT, "not empty");
    OK(fh_world_open_replay(replay, bytes, size, FH_REPLAY_INSPECT));
    OK(fh_world_seek_replay(replay, 120));
    CHECK(hash_of(replay) == hash_of(world));
    OK(fh_world_seek_replay(replay, 60));
    OK(fh_world_get_replay_state(replay, &state, sizeof state));
    CHECK(hash_of(replay) == halfway && state.label == 1234 && state.last_tick == 120 && state.version == FH_VERSION);
    CHECK(state.flags == (FH_REPLAY_INSPECT | FH_REPLAY_LABELLED));

    OK(fh_world_open_replay(replay, bytes, size - 20, 0));
    FAILS(fh_world_seek_replay(replay, 120), FH_ERROR_BAD_DATA, "cut short");
    OK(fh_world_destroy(replay));
}

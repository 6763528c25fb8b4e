//! Recording a simulation, and playing any recording in one.

use super::FootholdSimulation;
use crate::convert::reported;
use crate::recording;
use foothold::{REPLAY_DAMAGED, REPLAY_DIVERGED, REPLAY_LABELLED, REPLAY_REFUSED, RecordingDesc};
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdSimulation {
    /// Begins to record all that is done to it. Any earlier recording is dropped.
    ///
    /// It keeps the last `seconds`, or everything for 0, in at most `kilobytes` of memory. The intervals are in ticks:
    /// a replay checks a hash, and can seek to a keyframe, that often. Returns false if a setting is refused.
    #[func]
    fn start_recording(
        &mut self,
        #[opt(default = RecordingDesc::default().seconds)] seconds: f32,
        #[opt(default = RecordingDesc::default().kilobytes)] kilobytes: u32,
        #[opt(default = RecordingDesc::default().hash_interval)] hash_interval: u32,
        #[opt(default = RecordingDesc::default().keyframe_interval)] keyframe_interval: u32,
    ) -> bool {
        let desc = recording::desc(seconds, kilobytes, hash_interval, keyframe_interval);
        reported(self.world.start_recording(&desc)).is_some()
    }

    /// Ends the recording, which can still be saved until the next is started.
    #[func]
    fn stop_recording(&mut self) {
        reported(self.world.stop_recording());
    }

    /// Whether a recording has been started and not stopped.
    #[func]
    fn is_recording(&self) -> bool {
        self.world.is_recording()
    }

    /// Ends the recording's present tick and gives it your own number, by which two recordings can be lined up.
    #[func]
    fn label_recording(&mut self, label: i64) {
        self.world.label_recording(label as u64);
    }

    /// The recording so far, which goes on. Empty after an error.
    #[func]
    fn save_recording(&self) -> PackedByteArray {
        reported(recording::save(&self.world)).unwrap_or_default()
    }

    /// Writes the same to a file, such as `"user://stuck.fhrc"`. Returns `OK`, or why it could not.
    #[func]
    fn save_recording_to_file(&self, path: GString) -> Error {
        recording::write(&path, &self.save_recording())
    }

    /// Makes an empty simulation the first tick of a recording, from Godot or from anywhere else.
    #[func]
    fn open_replay(&mut self, bytes: PackedByteArray) -> bool {
        reported(self.world.open_replay(bytes.as_slice(), 0)).is_some()
    }

    /// Takes a replay to the end of a tick, later or earlier. Going one tick on checks every hash.
    #[func]
    fn seek_replay(&mut self, tick: i64) -> bool {
        reported(self.world.seek_replay(tick as u64)).is_some()
    }

    /// Where a replay is: its `tick`, `first_tick`, `last_tick` and `seconds`, and the tick's `label` or null.
    ///
    /// It also has how many `hashes` were checked, and whether the bytes are `damaged`. If it has `diverged`, then
    /// `diverged_tick` says where, and either a call was `refused` or `recorded_hash` is not `replayed_hash`.
    #[func]
    fn get_replay_state(&self) -> VarDictionary {
        reported(self.world.replay_state()).map_or_else(VarDictionary::new, |state| {
            let has = |flag: u32| state.flags & flag != 0;
            let label = if has(REPLAY_LABELLED) { (state.label as i64).to_variant() } else { Variant::nil() };
            vdict! {
                "tick" => state.tick as i64,
                "first_tick" => state.first_tick as i64,
                "last_tick" => state.last_tick as i64,
                "seconds" => state.seconds,
                "label" => &label,
                "hashes" => state.hashes as i64,
                "damaged" => has(REPLAY_DAMAGED),
                "diverged" => has(REPLAY_DIVERGED),
                "refused" => has(REPLAY_REFUSED),
                "diverged_tick" => state.diverged_tick as i64,
                "recorded_hash" => state.recorded_hash as i64,
                "replayed_hash" => state.replayed_hash as i64,
            }
        })
    }
}

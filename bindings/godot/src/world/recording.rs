//! Recording a world, for a bug report or a comparison.

use super::FootholdWorld;
use crate::recording;
use foothold::RecordingDesc;
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdWorld {
    /// Begins to record all that moves or changes in it, the mirrored collision included. Any earlier recording is dropped.
    ///
    /// It keeps the last `seconds`, or everything for 0, in at most `kilobytes` of memory. The intervals are in ticks:
    /// a replay checks a hash, and can seek to a keyframe, that often. Returns false if a setting is refused.
    #[func]
    fn start_recording(
        &self,
        #[opt(default = RecordingDesc::default().seconds)] seconds: f32,
        #[opt(default = RecordingDesc::default().kilobytes)] kilobytes: u32,
        #[opt(default = RecordingDesc::default().hash_interval)] hash_interval: u32,
        #[opt(default = RecordingDesc::default().keyframe_interval)] keyframe_interval: u32,
    ) -> bool {
        let desc = recording::desc(seconds, kilobytes, hash_interval, keyframe_interval);
        self.with(|space| space.world.start_recording(&desc)).is_some()
    }

    /// Ends the recording, which can still be saved until the next is started.
    #[func]
    fn stop_recording(&self) {
        self.with(|space| space.world.stop_recording());
    }

    /// Whether a recording has been started and not stopped.
    #[func]
    fn is_recording(&self) -> bool {
        self.space.lock().is_some_and(|space| space.world.is_recording())
    }

    /// Ends the recording's present tick and gives it your own number, by which two recordings can be lined up.
    #[func]
    fn label_recording(&self, label: i64) {
        self.space.lock().iter_mut().for_each(|space| space.world.label_recording(label as u64));
    }

    /// The recording so far, which goes on. Empty after an error.
    #[func]
    fn save_recording(&self) -> PackedByteArray {
        self.with(|space| recording::save(&space.world)).unwrap_or_default()
    }

    /// Writes the same to a file, such as `"user://stuck.fhrc"`. Returns `OK`, or why it could not.
    #[func]
    fn save_recording_to_file(&self, path: GString) -> Error {
        recording::write(&path, &self.save_recording())
    }
}

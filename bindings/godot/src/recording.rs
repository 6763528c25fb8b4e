//! The methods that record a world, which `FootholdWorld` and `FootholdSimulation` share.

use foothold::{RecordingDesc, Result, World};
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

pub fn desc(seconds: f32, kilobytes: u32, hash_interval: u32, keyframe_interval: u32) -> RecordingDesc {
    let mut desc = RecordingDesc::default();
    (desc.seconds, desc.kilobytes) = (seconds, kilobytes);
    (desc.hash_interval, desc.keyframe_interval) = (hash_interval, keyframe_interval);
    desc
}

pub fn save(world: &World) -> Result<PackedByteArray> {
    let mut bytes = Vec::new();
    world.save_recording(&mut bytes).map(|()| bytes.as_slice().into())
}

/// No bytes mean that saving was refused, which leaves the file as it was.
pub fn write(path: &GString, bytes: &PackedByteArray) -> Error {
    if bytes.is_empty() {
        return Error::ERR_UNAVAILABLE;
    }
    let Some(mut file) = FileAccess::open(path, ModeFlags::WRITE) else { return FileAccess::get_open_error() };
    file.store_buffer(bytes);
    file.flush();
    if file.get_length() == bytes.len() as u64 { Error::OK } else { Error::ERR_FILE_CANT_WRITE }
}

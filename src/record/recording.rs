//! How a world is recorded, and how far a replay has got.

/// How much a recording holds. Its intervals are in ticks. Where the host moves characters one by one, a tick ends
/// when one of them is moved again.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordingDesc {
    /// Bytes in the caller's struct.
    pub(crate) struct_size: u32,
    /// Ticks between the hashes that a replay checks. 1 finds the very tick of a divergence, and is slow. [default 120]
    pub hash_interval: u32,
    /// Ticks between the copies of the whole world that a replay seeks by. [default 600]
    pub keyframe_interval: u32,
    /// How much of the past to keep, or 0 for all of it. Older play is dropped a keyframe at a time.
    /// [s; 0 to 1000000; default 0]
    pub seconds: f32,
    /// The most memory to take, in kilobytes of 1,024 bytes. To stay within it, the oldest play is dropped.
    /// [default 262144]
    pub kilobytes: u32,
}

/// Gives every character `CHARACTER_EVENTS` and `CHARACTER_DEBUG_RAYS` in a replay. That changes no result.
pub const REPLAY_INSPECT: u32 = 1;

/// Part of the recording is damaged or missing. Seeking to a tick that was lost gives an error that says why.
pub const REPLAY_DAMAGED: u32 = 2;
/// At `diverged_tick` the world was not as it had been in the recording. It still plays on.
pub const REPLAY_DIVERGED: u32 = 4;
/// The divergence is no hash: a call that once succeeded was refused.
pub const REPLAY_REFUSED: u32 = 8;
/// The host gave the present tick a `label`.
pub const REPLAY_LABELLED: u32 = 16;

/// Where a world is in the recording that it plays, and whether it has kept to it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReplayState {
    /// The earliest tick that can be played. Ticks count from 0 at the start of recording.
    pub first_tick: u64,
    /// The latest tick that can be played.
    pub last_tick: u64,
    /// The world is as it was at the end of this tick.
    pub tick: u64,
    /// With `REPLAY_LABELLED`, the host's own number for this tick.
    pub label: u64,
    /// Seconds of play from the start of recording to this tick.
    pub seconds: f64,
    /// With `REPLAY_DIVERGED`, the earliest tick at which the world was seen to differ.
    pub diverged_tick: u64,
    /// The hash that was recorded for that tick.
    pub recorded_hash: u64,
    /// The hash that the world had there instead.
    pub replayed_hash: u64,
    /// How many hashes have been checked so far.
    pub hashes: u64,
    /// `REPLAY_` bits.
    pub flags: u32,
    /// The version of the library that made the recording, counted as `VERSION` is.
    pub version: u32,
}

//! Cutting a recording down to a small test case.

use super::pruning::Pruning;
use crate::record::*;
use crate::world::World;
use std::ops::RangeInclusive;

impl World {
    /// For the replay tool: records these ticks of a replay again, with only these characters and what comes within
    /// `margin` metres of them. Each new tick is labelled with the number that it had. The replay is used up.
    ///
    /// Returns the bytes, and the first tick in which a character is not where it was in the whole recording.
    #[doc(hidden)]
    pub fn cut_replay(
        mut self,
        keys: &[u64],
        ticks: RangeInclusive<u64>,
        margin: f32,
    ) -> Result<(Vec<u8>, Option<u64>)> {
        let margin = check::up_to("margin", margin, 0.0, LIMITS.length)?;
        let places = |world: &World| -> Vec<Option<Position>> {
            keys.iter().map(|&key| Some(world.state(world.find_character(key)?).ok()?.position)).collect()
        };
        let (mut pruning, mut paths) = (Pruning::default(), Vec::new());
        pruning.characters.extend(keys);
        for tick in ticks.clone() {
            self.seek_replay(tick)?;
            let mut present = keys.iter().filter_map(|&key| self.find_character(key));
            present.try_for_each(|character| pruning.keep_round(&self, character, margin))?;
            paths.push(places(&self));
        }
        if let Some(absent) = (0..keys.len()).find(|&index| paths.iter().all(|places| places[index].is_none())) {
            return Err(check::invalid("key", keys[absent], format_args!("that of a character in ticks {ticks:?}")));
        }
        pruning.trim_meshes()?;

        self.seek_replay(*ticks.start())?;
        pruning.apply(&mut self);
        self.with_player(|player, _| Ok(player.pruning.replace(pruning)))?;
        self.start_recording(&RecordingDesc { hash_interval: 1, kilobytes: u32::MAX, ..RecordingDesc::default() })?;
        let (mut departure, mut bytes) = (None, Vec::new());
        for (tick, path) in ticks.zip(paths).skip(1) {
            self.seek_replay(tick)?;
            self.label_recording(tick);
            departure = departure.or((places(&self) != path).then_some(tick));
        }
        self.save_recording(&mut bytes).map(|()| (bytes, departure))
    }
}

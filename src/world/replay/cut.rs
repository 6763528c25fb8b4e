//! Cutting a recording down to a small test case.

use super::pruning::Pruning;
use crate::record::*;
use crate::world::World;
use std::ops::RangeInclusive;

impl World {
    /// For the replay tool: records these ticks of a replay again, with only these characters and what comes within
    /// `margin` metres of them. Ticks keep their labels or, with none, are labelled with their old numbers.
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
        let ReplayState { first_tick, last_tick, .. } = self.replay_state()?;
        if ticks.is_empty() || *ticks.start() < first_tick || *ticks.end() > last_tick {
            let (from, until) = ticks.into_inner();
            let whole = format_args!("a stretch of the recording's, {first_tick} to {last_tick}");
            return Err(check::invalid("the range of ticks", format_args!("{from} to {until}"), whole));
        }
        let places = |world: &World| -> Vec<Option<Position>> {
            keys.iter().map(|&key| Some(world.state(world.find_character(key)?).ok()?.position)).collect()
        };
        let (mut pruning, mut paths, mut labels) = (Pruning::default(), Vec::new(), Vec::new());
        pruning.characters.extend(keys);
        for tick in ticks.clone() {
            self.seek_replay(tick)?;
            let mut present = keys.iter().filter_map(|&key| self.find_character(key));
            present.try_for_each(|character| pruning.keep_round(&self, character, margin))?;
            let ReplayState { flags, label, .. } = self.replay_state()?;
            paths.push(places(&self));
            labels.push((flags & REPLAY_LABELLED != 0).then_some(label));
        }
        if let Some(absent) = (0..keys.len()).find(|&index| paths.iter().all(|places| places[index].is_none())) {
            return Err(check::invalid("key", keys[absent], "that of a character in those ticks"));
        }
        pruning.trim_meshes()?;

        self.seek_replay(*ticks.start())?;
        pruning.apply(&mut self);
        self.with_player(|player, _| Ok(player.pruning.replace(pruning)))?;
        self.start_recording(&RecordingDesc { hash_interval: 1, kilobytes: u32::MAX, ..RecordingDesc::default() })?;
        let (mut departure, mut bytes) = (None, Vec::new());
        let has_labels = labels.iter().any(Option::is_some);
        for ((tick, path), label) in ticks.zip(paths).zip(labels).skip(1) {
            self.seek_replay(tick)?;
            if has_labels { label } else { Some(tick) }.into_iter().for_each(|label| self.label_recording(label));
            departure = departure.or((places(&self) != path).then_some(tick));
        }
        self.save_recording(&mut bytes).map(|()| (bytes, departure))
    }
}

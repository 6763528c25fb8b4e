//! Starting, saving and stopping a recording, and the ways in which a world's methods add to it.

use super::arguments::Out;
use super::recorder::Recorder;
use super::{calls, keyframe};
use crate::record::*;
use crate::scene::slot_of;
use crate::world::World;
use std::sync::{Mutex, PoisonError};

/// One that is being made.
pub(in crate::world) struct Call {
    recorder: Box<Mutex<Recorder>>,
    step: Option<(Option<usize>, f32)>,
}

fn own(recorder: &mut Mutex<Recorder>) -> &mut Recorder {
    recorder.get_mut().unwrap_or_else(PoisonError::into_inner)
}

fn not_recording() -> Error {
    Error::InvalidArgument("the world is not being recorded; start a recording first".into())
}

impl World {
    /// Begins to record the world as it is, and all that is done to it from now on. Any earlier recording is dropped.
    pub fn start_recording(&mut self, desc: &RecordingDesc) -> Result<()> {
        desc.check()?;
        let intervals = [("hash_interval", desc.hash_interval), ("keyframe_interval", desc.keyframe_interval)];
        if let Some((name, _)) = intervals.into_iter().find(|&(_, ticks)| ticks == 0) {
            return Err(check::invalid(name, 0, "at least 1"));
        }
        (self.recorder, self.stopped) = (Some(Box::new(Mutex::new(Recorder::new(desc, self)?))), None);
        Ok(())
    }

    /// Ends the recording, if there is one. It can be saved until the next is started.
    pub fn stop_recording(&mut self) -> Result<()> {
        if self.is_recording() {
            let mut bytes = Vec::new();
            self.save_recording(&mut bytes)?;
            bytes.shrink_to_fit();
            (self.recorder, self.stopped) = (None, Some(bytes));
        }
        Ok(())
    }

    /// Whether a recording has been started and not stopped.
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Ends the recording's present tick, and gives it the host's own number, by which two recordings can be lined up.
    /// With no recording it does nothing.
    pub fn label_recording(&mut self, label: u64) {
        self.with_recorder(|recorder, world| {
            if recorder.is_stale {
                recorder.prepare(world);
            }
            recorder.note(world, |out| calls::label(out, &label));
            recorder.timeline.is_due = true;
        });
    }

    /// Overwrites `bytes` with the recording so far, which goes on. A refusal may leave them empty.
    pub fn save_recording(&self, bytes: &mut Vec<u8>) -> Result<()> {
        if let Some(outcome) = self.with_shared_recorder(|recorder| recorder.save(self, bytes)) {
            return outcome;
        }
        let stopped = self.stopped.as_ref().ok_or_else(not_recording)?;
        bytes.clear();
        room::reserve("the recording", bytes, stopped.len()).map(|()| bytes.extend(stopped))
    }

    /// Meanwhile the world has no recorder, so the calls that one call makes of others are not recorded too.
    #[inline]
    pub(super) fn with_recorder<T>(&mut self, work: impl FnOnce(&mut Recorder, &mut Self) -> T) -> Option<T> {
        let mut recorder = self.recorder.take()?;
        let outcome = work(own(&mut recorder), self);
        self.recorder = Some(recorder);
        Some(outcome)
    }

    fn with_shared_recorder<T>(&self, work: impl FnOnce(&mut Recorder) -> T) -> Option<T> {
        Some(work(&mut self.recorder.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Writes a call that is about to be made, while the handles in it are alive, and takes the recorder out until it has
    /// been. `step` is the character that it takes on by some seconds, or `None` for the whole world, and those seconds.
    #[inline(never)]
    pub(in crate::world) fn begin_call(
        &mut self,
        step: Option<(Option<Character>, f32)>,
        write: &dyn Fn(&mut Out),
    ) -> Option<Call> {
        let mut taken = self.recorder.take()?;
        let (recorder, roster) = (own(&mut taken), &self.scene.proxies.roster);
        let step = step.filter(|&(_, dt)| dt > 0.0).and_then(|(character, dt)| match character {
            Some(character) => Some((Some(roster.slot(character.id)?), dt)),
            None => Some((None, dt)),
        });
        step.into_iter().for_each(|(mover, _)| recorder.timeline.before_step(mover));
        recorder.prepare(self);
        recorder.draft(self, write);
        self.answers.listen();
        Some(Call { recorder: taken, step })
    }

    #[inline(never)]
    pub(in crate::world) fn end_call(&mut self, Call { recorder, step }: Call, has_succeeded: bool) {
        let (mut taken, heard) = (recorder, self.answers.take_heard());
        let recorder = own(&mut taken);
        if has_succeeded {
            if !heard.is_empty() {
                recorder
                    .draft_ahead(self, |out| heard.iter().for_each(|(key, answer)| calls::answer(out, key, answer)));
            }
            recorder.keep();
            step.into_iter().for_each(|(mover, dt)| recorder.timeline.after_step(mover, dt));
        } else {
            recorder.discard();
        }
        self.recorder = Some(taken);
    }

    /// Records calls that have been checked, and are about to be made.
    #[inline(always)]
    pub(in crate::world) fn record_batch(&mut self, write: impl FnOnce(&mut Out)) {
        self.with_recorder(|recorder, world| {
            recorder.prepare(world);
            recorder.note(world, write);
        });
    }

    /// Gives characters inputs that have been checked. Most are the same as the last, and need no recording.
    #[inline(never)]
    pub(in crate::world) fn record_inputs(&mut self, inputs: impl Iterator<Item = (Character, Input)>) {
        self.with_recorder(|recorder, world| {
            recorder.prepare(world);
            for (character, input) in inputs {
                if world.apply_input(slot_of(character.id), &input) {
                    recorder.draft(world, |out| calls::set_input(out, &character, &input));
                }
            }
            recorder.keep();
        });
    }

    /// Makes a call, and records what came of it in its place.
    fn record_outcome<T>(&mut self, call: impl FnOnce(&mut Self) -> T, write: impl FnOnce(&mut Out, &T)) -> T {
        self.with_recorder(|recorder, world| recorder.prepare(world));
        let outcome = call(self);
        self.with_recorder(|recorder, world| recorder.note(world, |out| write(out, &outcome)));
        outcome
    }

    pub(in crate::world) fn add_graph(&mut self, graph: crate::nav::SurfaceGraph) -> Result<Graph> {
        let add = |world: &mut Self| world.graphs.add(0, graph);
        self.record_outcome(add, |out, added| added.iter().for_each(|&graph| keyframe::write_graph(out, graph)))
    }

    pub(in crate::world) fn add_navmesh(&mut self, baker: crate::nav::mesh::Baker) -> Result<Navmesh> {
        let add = |world: &mut Self| world.navmeshes.add(0, baker);
        self.record_outcome(add, |out, added| added.iter().for_each(|&navmesh| keyframe::write_navmesh(out, navmesh)))
    }

    /// Records the tiles that `bake` changes. One that fails may have finished some.
    pub(in crate::world) fn record_baking<T>(&mut self, navmesh: Navmesh, bake: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.navmeshes.find(navmesh.id).filter(|_| self.is_recording()).map(|baker| baker.served());
        self.record_outcome(bake, |out, _| {
            let changes = before.and_then(|before| out.world.navmeshes.find(navmesh.id)?.baked_since(&before));
            match changes {
                Some(Ok(tiles)) => keyframe::write_baked(out, navmesh, &tiles),
                Some(Err(error)) => _ = out.writer.survives(Err(error)),
                None => {}
            }
        })
    }

    /// Takes the impulses that the iterator reaches, and records as many.
    pub(in crate::world) fn record_impulses(&mut self) -> impl Iterator<Item = BodyImpulse> {
        if self.is_recording() && self.bodies.owe_any() {
            self.with_recorder(|recorder, world| recorder.prepare(world));
        }
        let mut recorder = self.recorder.as_deref_mut().map(own);
        let record =
            move |_: &BodyImpulse| recorder.iter_mut().for_each(|it| it.note_number(calls::number::poll_body_impulse));
        self.bodies.take_owed().inspect(record)
    }

    /// A snapshot that held the save `old` now holds `new`. Returns the recording's time.
    pub(in crate::world) fn record_save(&self, old: u64, new: u64) -> Option<f64> {
        self.with_shared_recorder(|recorder| {
            // A save changes nothing, so it can stay in the tick that it saves.
            if recorder.is_stale {
                recorder.prepare(self);
            }
            recorder.saved(self, old, new);
            recorder.timeline.now
        })
    }

    /// Comes just before the world is restored.
    pub(in crate::world) fn record_restore(&mut self, serial: u64, seconds: Option<f64>) {
        self.with_recorder(|recorder, world| {
            recorder.prepare(world);
            recorder.restored(world, serial);
            seconds.into_iter().for_each(|then| recorder.timeline.restore(then));
        });
    }
}

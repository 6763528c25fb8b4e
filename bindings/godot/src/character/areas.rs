//! Which Area3Ds a `FootholdCharacter3D` is in. The core tells of each shape, and the signals of each area.

use super::FootholdCharacter3D;
use crate::convert::{object, point, position, vector};
use crate::mirror::monitoring_bits;
use crate::transform::axes_of;
use foothold::*;
use godot::prelude::*;

#[derive(Clone, Default)]
pub struct Visits {
    /// The triggers that it is in, each with its area's instance id.
    shapes: Vec<(Collider, u64)>,
    /// The areas that have had `area_entered`, and no `area_exited` since.
    announced: Vec<u64>,
}

impl Visits {
    /// After a load the core may know better than `shapes`, so an event that contradicts that is signalled anyway.
    pub fn note(&mut self, event: &Event, detects_areas: bool) {
        let shape @ (_, area) = (event.collider, event.user_data);
        match (event.kind == EVENT_TRIGGER_ENTER, self.shapes.contains(&shape)) {
            // The core tells everyone of water.
            (_, false) if !detects_areas => {}
            (true, false) => self.shapes.push(shape),
            (true, true) => self.announced.retain(|&other| other != area),
            (false, true) => self.shapes.retain(|&other| other != shape),
            (false, false) if !self.announced.contains(&area) => self.announced.push(area),
            (false, false) => {}
        }
    }

    /// Takes the next signal that is due, with its area.
    pub fn next_signal(&mut self) -> Option<(&'static str, u64)> {
        let mut areas = self.shapes.iter().map(|&(_, area)| area);
        if let Some(left) = self.announced.iter().position(|&area| !areas.clone().any(|other| other == area)) {
            return Some(("area_exited", self.announced.remove(left)));
        }
        let entered = areas.find(|area| !self.announced.contains(area))?;
        self.announced.push(entered);
        Some(("area_entered", entered))
    }
}

impl FootholdCharacter3D {
    pub(super) fn leave_areas(&mut self) {
        self.visits.shapes.clear();
        while let Some((signal, area)) = self.visits.next_signal() {
            self.base_mut().emit_signal(signal, &[object(area).to_variant()]);
        }
    }

    /// Finds the areas that a load has put it in, with no signals.
    pub(super) fn find_areas(&mut self) -> Option<()> {
        self.visits = Visits::default();
        let registration = self.registration.clone().filter(|_| self.detect_areas)?;
        let (world, character) = (&mut registration.world.space.lock()?.world, registration.character());
        let mut filter = QueryFilter::default();
        (filter.mask, filter.flags) = (monitoring_bits(self.collision_layer), QUERY_TRIGGERS | QUERY_SKIP_CHARACTERS);
        let (feet, up) = (point(self.state.position), vector(self.state.up));
        let found = |hit: Hit| self.visits.shapes.push((hit.collider, hit.user_data));
        if let Some(shape) = world.shape(character).ok()?.cloned() {
            let turn = axes_of(up, vector(self.state.facing)).get_quaternion();
            let pose = Pose::new(self.state.position, Quat::new(turn.x, turn.y, turn.z, turn.w));
            world.overlap_shape(&shape, &pose, &filter, found).ok()?;
        } else {
            let CharacterDesc { radius, height, .. } = world.character_desc(character).ok()?;
            let [a, b] = [radius, height - radius].map(|rise| position(feet + up * rise));
            world.overlap_capsule(a, b, radius, &filter, found).ok()?;
        }
        while self.visits.next_signal().is_some() {}
        Some(())
    }
}

//! An objective as bytes.

use super::{Objective, Path, Target};
use crate::record::*;
use crate::stored::*;
use glam::DVec3;

stored!(Objective = Objective::new(GOAL_SEEK, Target::Point(DVec3::ZERO)); {
    kind: UpTo(GOAL_FLEE as u64), target: AnyTarget, distance: FINITE, progress: FINITE, stalled: FINITE, gained: SPEED,
    waypoint: WHOLE, arrived: Flag, frame: Maybe(Pair(Id::Any, Nested)), came_from: Maybe(Place), is_new: Flag,
    is_hindered: Flag, is_crowded: Flag, left: FINITE, rests: Flag, holder: Id::Any, arrived_within: FINITE, held_at: FINITE,
} skip { shown_left });

impl Objective {
    pub(in crate::steer) fn check(&self) -> Result<()> {
        let places = if let Target::Path(path) = &self.target { path.waypoints.len() } else { 1 };
        if self.waypoint as usize >= places {
            return Err(check::invalid("waypoint", self.waypoint, format_args!("less than {places}")));
        }
        Ok(())
    }
}

const POINT: u8 = 1;
const CHARACTER: u8 = 2;
const PATH: u8 = 3;
const LOOP: u8 = 4;

#[derive(Clone, Copy)]
struct AnyTarget;

impl Form<Target> for AnyTarget {
    fn write(self, target: &Target, out: &mut Writer) {
        match target {
            Target::Point(place) => Pair(WHOLE, Place).write(&(POINT, *place), out),
            Target::Character(id) => Pair(WHOLE, Id::Any).write(&(CHARACTER, *id), out),
            Target::Path(Path { waypoints, looped, .. }) => {
                Pair(WHOLE, List(Place)).write(&(if *looped { LOOP } else { PATH }, waypoints.clone()), out);
            }
        }
    }

    fn read(self, input: &mut Reader) -> Read<Target> {
        match input.byte()? {
            POINT => Place.read(input).map(Target::Point),
            CHARACTER => Id::Any.read(input).map(Target::Character),
            kind @ (PATH | LOOP) => Ok(Target::Path(Path::new(List(Place).read(input)?, kind == LOOP))),
            kind => Err(Fault::new(format_args!("{kind} is no kind of target"))),
        }
    }

    fn is_implied(self, _: &Target, _: &Target, _: &Writer) -> bool {
        false
    }
}

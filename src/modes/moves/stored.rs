//! A character's moves as bytes.

use super::layers::{Layer, Layers};
use super::stance::Stance;
use super::state::{Climb, Grip, Moves};
use crate::record::*;
use crate::stored::*;
use arrayvec::ArrayVec;
use glam::Vec3;

const MODE: UpTo = UpTo(MODE_WALL_RUN as u64);

stored!(Moves = Moves::default(); {
    is_set: Flag, desc: Checked(MovesDesc::check), announced: Unhashed(MODE), was_grounded: Flag, mode: MODE,
    grip: Nested, stance: Nested, layers: Nested, air_jumps: WHOLE, wall_time: SECONDS, loose_time: SECONDS,
    water_depth: LENGTH, climb: Nested, forced: MODE, forbidden: UpTo((2 << MODE_WALL_RUN) - 1),
} skip { report, vicinity });

stored!(Stance = Stance::default(); { is_crouching: Flag, is_sprinting: Flag, is_asked: Flag } skip { is_pressed, other });

stored!(Grip = Grip::default(); { collider: Id::Any, point: Place, normal: Real::UnitOrZero });

stored!(Climb = Climb::default(); { corners: FiveCorners, travelled: LENGTH, speed: SPEED });

stored!(Layers = Layers::default(); { list: List(Nested), added: SPEED } skip { ended });

stored!(Layer = Layer::default(); {
    kind: UpTo(MOTION_ROOT as u64), mix: UpTo(MIX_OVERRIDE_LEVEL as u64), finish: UpTo(FINISH_STOP as u64),
    finish_speed: SPEED, vector: SPEED, left: Maybe(SECONDS), tag: WHOLE, target: Id::Any, place: Place,
    top_speed: Maybe(SPEED), is_new_frame: Flag,
});

impl Moves {
    pub fn check(&self) -> Result<()> {
        if matches!(self.mode, MODE_WALK | MODE_FALL | MODE_CRAWL) {
            return Err(check::invalid("mode", self.mode, "that of a move, or none"));
        }
        let of_layers =
            self.layers.list.iter().flat_map(|layer| [Some(layer.finish_speed), layer.left, layer.top_speed]).flatten();
        let own = [self.wall_time, self.loose_time, self.water_depth, self.climb.travelled, self.climb.speed];
        own.into_iter()
            .chain(of_layers)
            .try_for_each(|it| check::up_to("a time, depth or speed", it, 0.0, f32::MAX).map(drop))
    }
}

#[derive(Clone, Copy)]
struct FiveCorners;

impl Form<[Vec3; 5]> for FiveCorners {
    fn write(self, corners: &[Vec3; 5], out: &mut Writer) {
        List(LENGTH).write(&ArrayVec::from(*corners), out);
    }

    fn read(self, input: &mut Reader) -> Read<[Vec3; 5]> {
        let corners: ArrayVec<Vec3, 5> = List(LENGTH).read(input)?;
        corners.into_inner().map_err(|few| Fault::new(format_args!("{} corners are fewer than 5", few.len())))
    }

    fn is_implied(self, corners: &[Vec3; 5], default: &[Vec3; 5], out: &Writer) -> bool {
        corners.iter().zip(default).all(|(corner, default)| LENGTH.is_implied(corner, default, out))
    }
}

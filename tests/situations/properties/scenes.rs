//! Generated scenery, as blocks, which begins a metre or two from the origin towards +X.

use super::case::Dice;
use crate::fixture::*;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub centre: DVec3,
    pub half: DVec3,
    pub rotation: DQuat,
}

impl Block {
    fn between(min: DVec3, max: DVec3) -> Self {
        Self { centre: (min + max) / 2.0, half: (max - min) / 2.0, rotation: DQuat::IDENTITY }
    }

    /// Turned about the origin, and then moved.
    fn placed(self, rotation: DQuat, at: DVec3) -> Self {
        Self { centre: at + rotation * self.centre, half: self.half, rotation: rotation * self.rotation }
    }

    /// With z negated.
    pub fn mirrored(self) -> Self {
        let [x, y, z, w] = self.rotation.to_array();
        Self { centre: self.centre * v(1.0, 1.0, -1.0), half: self.half, rotation: DQuat::from_xyzw(-x, -y, z, w) }
    }
}

type Scene = fn(&mut Dice) -> Vec<Block>;

pub const SCENES: [(&str, Scene); 7] = [
    ("steps", steps),
    ("kerb", kerb),
    ("ramp", ramp),
    ("boxes", boxes),
    ("wall", wall),
    ("corner", corner),
    ("ledge", ledge),
];

/// Further than any case goes.
const REACH: f64 = 18.0;

fn floor(top: f64) -> Block {
    Block::between(v(-REACH, top - 1.0, -REACH), v(REACH, top, REACH))
}

/// A floor, and on it blocks that begin at x = 0, moved ahead and turned by up to so many degrees.
fn ahead(dice: &mut Dice, most_degrees: f64, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let degrees = dice.between(-most_degrees, most_degrees);
    let (rotation, at) = (turn(Y, degrees), X * dice.between(0.6, 1.2) / cos(degrees).max(0.4));
    // Where they would be too near, they give way along their own x.
    let clearance = (0.6 - at.x * cos(degrees)).max(0.0);
    let placed = blocks.into_iter().map(|block| block.placed(rotation, at + rotation * X * clearance));
    [floor(0.0)].into_iter().chain(placed).collect()
}

/// A flight with a landing, and a drop at its sides and end.
fn steps(dice: &mut Dice) -> Vec<Block> {
    let (rise, tread, half_width) = (dice.between(0.08, 0.29), dice.between(0.22, 0.5), dice.between(1.5, 4.0));
    let step = |index: f64| {
        Block::between(
            v(index * tread, index * rise, -half_width),
            v(5.0 * tread + 2.0, (index + 1.0) * rise, half_width),
        )
    };
    ahead(dice, 45.0, (0..5).map(f64::from).map(step))
}

/// Met at any angle down to a graze. Some are too high to climb.
fn kerb(dice: &mut Dice) -> Vec<Block> {
    let size = dice.within(v(0.15, 0.03, 8.0), v(2.0, 0.4, 8.0));
    ahead(dice, 75.0, [Block::between(-Z * size.z, size)])
}

/// Some are too steep to walk on.
fn ramp(dice: &mut Dice) -> Vec<Block> {
    let (length, degrees) = (dice.between(1.0, 2.5), dice.between(8.0, 65.0));
    let (slab, top) = (Block::between(v(-0.5, -0.5, -4.0), v(length, 0.0, 4.0)), turn(Z, degrees) * X * length);
    let landing = Block::between(v(top.x, 0.0, -4.0), v(top.x + 3.0, top.y, 4.0));
    ahead(dice, 50.0, [slab.placed(turn(Z, degrees), ZERO), landing])
}

/// Upright and tilted, and partly sunk in the floor and in one another.
fn boxes(dice: &mut Dice) -> Vec<Block> {
    let any = |index: u32| {
        let centre = dice.within(v(0.0, -0.2, -1.2), v(0.6, 0.2, 1.2)) + X * (1.6 + 0.5 * f64::from(index));
        let (half, yaw) = (dice.within(v(0.2, 0.2, 0.2), v(0.7, 0.5, 0.7)), turn(Y, dice.between(0.0, 90.0)));
        Block { centre, half, rotation: yaw * dice.rotation(if index.is_multiple_of(2) { 0.0 } else { 40.0 }) }
    };
    [floor(0.0)].into_iter().chain((0..7).map(any)).collect()
}

/// Of flush pieces, and upright or leaning either way.
fn wall(dice: &mut Dice) -> Vec<Block> {
    let (width, lean) = (dice.between(0.8, 2.0), dice.pick(&[0.0, 1.0]) * dice.between(-20.0, 8.0));
    let piece = |index: f64| Block::between(v(0.0, -0.5, index * width), v(0.3, 3.0, (index + 1.0) * width));
    ahead(dice, 70.0, (-4..4).map(|index| piece(f64::from(index)).placed(turn(Z, lean), ZERO)))
}

/// Two walls that close in, from a wedge to a shallow bay.
fn corner(dice: &mut Dice) -> Vec<Block> {
    let half_angle = dice.between(20.0, 75.0);
    let tip = X * (dice.between(0.5, 0.9) / sin(half_angle));
    let side = Block::between(v(-6.0, 0.0, 0.0), v(0.3, 3.0, 0.3)).placed(turn(Y, half_angle), tip);
    vec![floor(0.0), side, side.mirrored()]
}

/// A terrace over a drop that may be within the snap distance, with a step beside the way that is flush with its edge.
fn ledge(dice: &mut Dice) -> Vec<Block> {
    let (edge, drop, rotation) = (dice.between(0.6, 1.5), dice.between(0.1, 1.5), turn(Y, dice.between(-50.0, 50.0)));
    let terrace = Block::between(v(-6.0, -drop, -6.0), v(edge, 0.0, 6.0));
    let step = Block::between(v(-6.0, 0.0, dice.between(0.5, 1.5)), v(edge, dice.between(0.05, 0.29), 6.0));
    vec![terrace.placed(rotation, ZERO), step.placed(rotation, ZERO), floor(-drop)]
}

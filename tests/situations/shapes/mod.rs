//! Characters that are no upright capsule.

mod among_others;
mod changing;
mod queries;
mod riders;
mod terrain;
mod turning;
mod walking;

use crate::fixture::*;

/// A shape whose base is at its position, with its sizes.
#[derive(Clone)]
pub struct Body {
    name: &'static str,
    pub shape: Compound,
    /// From its axis to its front, and to its side.
    nose: f64,
    side: f64,
}

fn compound(parts: &[Part]) -> Compound {
    Compound::new(parts, &[]).unwrap()
}

fn rotation(axis: DVec3, degrees: f64) -> Quat {
    turn(axis, degrees).as_quat().to_array().into()
}

fn block_part(half: DVec3, base: DVec3) -> Part {
    Part::cuboid(plain(half)).at(plain(base + Y * half.y))
}

/// Two metres wide, one high and four long.
pub fn car() -> Body {
    Body { name: "car", shape: compound(&[block_part(v(1.0, 0.5, 2.0), ZERO)]), nose: 2.0, side: 1.0 }
}

/// Half a metre above the ground, on stilts at these distances ahead.
fn on_stilts(places: &[f64]) -> Body {
    let stilts = places.iter().map(|&ahead| Part::stilt(0.5).at(plain(v(0.0, 0.5, ahead))));
    let parts: Vec<_> = stilts.chain([block_part(v(0.3, 0.2, 1.0), Y * 0.5)]).collect();
    Body { name: "bike", shape: compound(&parts), nose: 1.0, side: 0.3 }
}

pub fn bodies() -> Vec<Body> {
    let lying = Part::capsule(0.3, 1.6).rotated(rotation(X, 90.0));
    let leg = |z| Part::capsule(0.15, 0.8).at(plain(v(0.0, 0.4, z)));
    let horse = [lying.at(plain(Y)), leg(0.5), leg(-0.5), block_part(v(0.1, 0.2, 0.3), v(0.0, 1.2, 0.9))];
    let corners = [(0.4, 0.0, 0.6), (0.4, 1.0, 0.3)]
        .into_iter()
        .flat_map(|(x, y, z)| [v(x, y, z), v(-x, y, z), v(x, y, -z), v(-x, y, -z)]);
    let hull = Compound::new(&[Part::hull(8)], &corners.map(plain).collect::<Vec<_>>()).unwrap();
    let body = |name, shape, nose, side| Body { name, shape, nose, side };
    vec![
        car(),
        body("cylinder", compound(&[Part::cylinder(0.4, 1.8).at(plain(Y * 0.9))]), 0.4, 0.4),
        body("lying capsule", compound(&[lying.at(plain(Y * 0.3))]), 0.8, 0.3),
        body("hull", hull, 0.6, 0.4),
        body("horse", compound(&horse), 1.2, 0.3),
    ]
}

/// Runs a case for every body, in each of the runs.
#[track_caller]
fn each_body(runs: impl Fn() -> Runs, case: impl Fn(&mut Stage, &Body)) {
    for body in bodies() {
        eprintln!("{}", body.name);
        runs().each(|stage| case(stage, &body));
    }
}

impl Stage {
    /// Gives a character that has not yet moved a body, which faces +X.
    pub fn embody(&mut self, character: Character, body: &Body, on: DVec3) {
        self.world.set_shape(character, Some(&body.shape), SHAPE_FORCED).unwrap();
        self.world.set_facing(character, self.vector(X)).unwrap();
        self.world.teleport(character, self.place(on + Y * SKIN)).unwrap();
        self.world.move_character(character, Vec3::default(), 0.0).unwrap();
    }

    fn spawn_body(&mut self, body: &Body, on: DVec3, change: impl FnOnce(&mut CharacterDesc)) -> Character {
        let character = self.spawn_with(on, change);
        self.embody(character, body, on);
        character
    }

    fn facing(&self, character: Character) -> DVec3 {
        self.local_vector(self.see(character).state.facing)
    }

    /// The corners of a car, as it stands.
    fn car_corners(&self, character: Character) -> [DVec3; 4] {
        let (at, ahead) = (self.at(character), self.facing(character));
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(a, b)| at + ahead * 2.0 * a + Y.cross(ahead) * b)
    }
}

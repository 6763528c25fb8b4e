//! Moves and layered motion. Unless a test says otherwise they have their default settings.

mod air;
mod ladders;
mod layers;
mod ledges;
mod properties;
mod stances;
mod swimming;
mod switching;
mod walls;

use crate::fixture::*;

/// From its axis to what it touches.
const REACH: f64 = RADIUS + SKIN;

/// Every variation that ticks.
fn ticked() -> Runs {
    runs().by(Drive::Tick)
}

fn all_moves(desc: &mut MovesDesc) {
    desc.flags = MOVES_MANTLE | MOVES_VAULT | MOVES_HANG | MOVES_WALL_SLIDE | MOVES_WALL_JUMP | MOVES_WALL_RUN;
    desc.air_jumps = 1;
}

/// A box 0.6 m wide, 0.4 m deep and 1.8 m high.
fn crate_body() -> Compound {
    Compound::new(&[Part::cuboid(plain(v(0.3, 0.9, 0.2))).at(plain(Y * 0.9))], &[]).unwrap()
}

impl Stage {
    /// A character with moves and events, whose motor accelerates.
    fn athlete(&mut self, on: DVec3, change: impl FnOnce(&mut MovesDesc)) -> Character {
        let hero = self.spawn_with(on, |desc| desc.flags = CHARACTER_EVENTS);
        let mut desc = MovesDesc::default();
        change(&mut desc);
        self.world.set_moves(hero, Some(&desc)).unwrap();
        self.events();
        hero
    }

    fn give_crate_body(&mut self, character: Character) {
        self.world.set_shape(character, Some(&crate_body()), SHAPE_FORCED).unwrap();
        self.world.set_facing(character, self.vector(X)).unwrap();
    }

    fn flagged_block(&mut self, min: DVec3, max: DVec3, flags: u32) -> Collider {
        let block = self.block(min, max);
        self.flag(block, flags);
        block
    }

    fn mode(&self, character: Character) -> u32 {
        self.see(character).state.mode
    }

    fn moves(&self, character: Character) -> MovesState {
        self.world.moves_state(character).unwrap()
    }

    #[track_caller]
    fn until_mode(&mut self, character: Character, mode: u32, limit: f64) -> f64 {
        self.until(limit, |stage| stage.mode(character) == mode)
    }

    /// The modes that the waiting events tell of.
    fn modes(&mut self) -> Vec<u32> {
        self.events_of(EVENT_MODE_CHANGED).iter().map(|event| event.mode).collect()
    }

    /// `vector` is in the case's axes.
    fn layer(
        &mut self,
        character: Character,
        kind: u32,
        vector: DVec3,
        seconds: f64,
        change: impl FnOnce(&mut MotionDesc),
    ) {
        let mut desc = MotionDesc::default();
        (desc.kind, desc.vector, desc.duration) = (kind, self.vector(vector), seconds as f32);
        change(&mut desc);
        self.world.add_motion(character, &desc).unwrap();
    }

    /// The greatest height that it has in this time.
    fn peak(&mut self, character: Character, seconds: f64) -> f64 {
        let mut peak = f64::MIN;
        self.run(seconds, |stage| peak = peak.max(stage.at(character).y));
        peak
    }
}

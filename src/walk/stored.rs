//! A controller as bytes: all that bears on its later moves, and nothing that holds only in its own world.

use super::ride::Ride;
use super::{Control, Controller, Extras, Footing, Known, Motion, Touch, Touches};
use crate::crawl::Crawler;
use crate::record::*;
use crate::scene::{Cache, Scene};
use crate::stored::*;
use glam::Vec3;

/// What a controller has that changes in play.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// Its ride's round counts back from the present one, and its teleports are 1 if its ground has jumped since.
    pub motion: Motion,
    pub host_moved: bool,
    pub own_gravity: Option<Vec3>,
    /// In key order.
    ignored: Vec<u64>,
    leaning: bool,
    /// Only force drive looks back at the last move's.
    touches: Touches,
    /// With `CHARACTER_EVENTS`.
    meetings: Option<Meetings>,
    pub crawler: Option<Crawler>,
}

#[derive(Debug, Default)]
struct Meetings {
    contacts: Vec<Known>,
    triggers: Vec<Known>,
}

stored!(Memory = Memory::default(); {
    motion: Nested, meetings: Unhashed(Maybe(Nested)), host_moved: Flag, own_gravity: Maybe(Real::Within(LIMITS.speed)),
    ignored: List(Id::Any), leaning: Flag, touches: List(PackedTouch), crawler: Maybe(Nested),
});

stored!(Motion = Motion::default(); {
    position: Place, previous_position: Place, up: Real::Axis, previous_up: Real::Axis, velocity: SPEED,
    flags: UpTo(2 * STATE_TELEPORTED as u64 - 1), footing: Nested, control: Nested, ride: Nested,
    wall_normal: Real::UnitOrZero, step_offset: LENGTH, slide: SPEED, shove: LENGTH, fresh: Flag,
} skip { last_direction });

stored!(Footing = Footing::default(); {
    id: Id::Needed, triangle: Triangle, normal: Real::UnitOrZero, point: REACH, on_edge: Flag, steep: Flag, wedged: Flag,
});

stored!(Control = Control::default(); {
    wish: Real::Within(LIMITS.speed), jump_held: Flag, jump_pressed: Flag, rising: Flag, buffer_left: SECONDS,
    coyote_left: SECONDS,
});

stored!(Ride = Ride::default(); {
    anchor: Nested, velocity: SPEED, velocity_left: SECONDS, yaw: LENGTH, surface_velocity: SPEED,
    new_rounds: Unhashed(WHOLE), round: Unhashed(COUNTER), teleports: UpTo(1),
});

/// It is packed, so its fields cannot be borrowed as a list's are.
#[derive(Clone, Copy)]
struct PackedTouch;

impl Form<Touch> for PackedTouch {
    fn write(self, &Touch { id, triangle, kind, normal, point }: &Touch, out: &mut Writer) {
        Pair(Id::Any, Pair(Triangle, WHOLE)).write(&(id, (triangle, kind)), out);
        Pair(Real::UnitOrZero, REACH).write(&(normal, point), out);
    }

    fn read(self, input: &mut Reader) -> Read<Touch> {
        let (id, (triangle, kind)) = Pair(Id::Any, Pair(Triangle, WHOLE)).read(input)?;
        let (normal, point) = Pair(Real::UnitOrZero, REACH).read(input)?;
        Ok(Touch { id, triangle, kind, normal, point })
    }

    fn is_implied(self, _: &Touch, _: &Touch, _: &Writer) -> bool {
        false
    }
}

stored!(Meetings = Meetings::default(); { contacts: List(Nested), triggers: List(Nested) });

// The key and the user value are stored only of what has been destroyed.
stored!(Known = Known { id: 0, key: 0, user_data: 0 }; { id: Id::Any, key: Key, user_data: WHOLE });

impl Memory {
    pub fn check(&self) -> Result<()> {
        if self.motion.up == Vec3::ZERO { Err(check::invalid("up", [0.0; 3], "of unit length")) } else { Ok(()) }
    }
}

impl Controller {
    /// How often its ground has jumped.
    pub fn ground_teleports(&self, scene: &Scene) -> Option<u32> {
        scene.colliders.get(self.motion.footing.id).map(|ground| ground.leg.teleports)
    }

    pub fn memory(&self, scene: &Scene) -> Memory {
        let Self { id: _, flags: _, rules: _, motion, touches, cache: _, resting: _, extras } = self;
        let Ride { round, teleports, .. } = motion.ride;
        let ride = Ride {
            round: scene.colliders.round() - round,
            teleports: self.ground_teleports(scene).is_some_and(|now| now != teleports).into(),
            ..motion.ride
        };
        let mut memory = Memory {
            motion: Motion { ride, ..*motion },
            host_moved: self.has(CHARACTER_HOST_MOVED),
            own_gravity: self.has(CHARACTER_OWN_GRAVITY).then(|| self.own_gravity()),
            touches: if self.has(CHARACTER_FORCE_DRIVEN) { touches.clone() } else { Touches::new() },
            ..Memory::default()
        };
        let Some(extras) = extras else { return memory };
        // Of those left out, gravity is above, and a move writes the rest before anything reads them.
        let Extras {
            ignored,
            leaning,
            contacts,
            triggers,
            crawler,
            gravity: _,
            rays: _,
            report: _,
            intent: _,
            unblocked_velocity: _,
        } = &**extras;
        memory.ignored.extend(ignored.iter().filter(|&&id| scene.identify(id).is_some()));
        memory.ignored.sort_unstable_by_key(|&id| scene.name_of(id));
        memory.leaning = *leaning;
        memory.crawler = crawler.as_deref().map(|crawler| {
            let jumped = self.is_grounded() && crawler.carrier.1 != teleports;
            Crawler { carrier: (crawler.carrier.0, jumped.into()), ..crawler.clone() }
        });
        let stored =
            |met: &Known| if scene.identify(met.id).is_some() { Known { key: 0, user_data: 0, ..*met } } else { *met };
        memory.meetings = self.has(CHARACTER_EVENTS).then(|| Meetings {
            contacts: contacts.iter().map(stored).collect(),
            triggers: triggers.iter().map(stored).collect(),
        });
        memory
    }

    /// Takes all but the flags and the gravity, which are among its settings.
    pub fn recall(&mut self, memory: Memory, scene: &mut Scene) {
        let Memory { motion, host_moved: _, own_gravity: _, mut ignored, leaning, touches, meetings, mut crawler } =
            memory;
        (self.motion, self.touches, self.cache, self.resting) = (motion, touches, Cache::default(), None);

        let Ride { round, teleports, anchor, .. } = motion.ride;
        let round = scene.colliders.round().saturating_sub(round);
        let teleports = self.ground_teleports(scene).map_or(0, |now| now.wrapping_sub(teleports));
        self.motion.ride = Ride { round, teleports, ..motion.ride };
        // The next pose must be news to it. So must its ground's being elsewhere than it was, or it would not follow.
        let is_elsewhere = scene.colliders.get(motion.footing.id).is_some_and(|ground| ground.pose() != anchor);
        scene.colliders.skip_rounds((is_elsewhere && round == scene.colliders.round()).into());

        ignored.retain(|&id| scene.identify(id).is_some());
        if self.extras.is_none() && ignored.is_empty() && !leaning && crawler.is_none() {
            return;
        }
        let has_events = self.has(CHARACTER_EVENTS);
        let extras = self.extras();
        (extras.ignored, extras.leaning, extras.report) = (ignored, leaning, Default::default());
        extras.rays.clear();
        crawler.iter_mut().for_each(|crawler| crawler.carrier.1 = teleports.wrapping_sub(crawler.carrier.1));
        extras.crawler = crawler.map(Box::new);
        if let Some(Meetings { contacts, triggers }) = meetings.filter(|_| has_events) {
            let known = |met: Known| match scene.identify(met.id) {
                Some((key, user_data)) => Some(Known { key, user_data, ..met }),
                None => (met.key != 0).then_some(met),
            };
            extras.contacts = contacts.into_iter().filter_map(known).collect();
            extras.triggers = triggers.into_iter().filter_map(known).collect();
        }
    }
}

//! A character as bytes: all that bears on its later moves, and nothing that holds only in its own world.

use crate::character::{Controller, Extras, Known, Motion, PackedTouch, Ride};
use crate::collide::Touches;
use crate::math::Frame;
use crate::modes::crawl::Crawler;
use crate::record::*;
use crate::scene::{BYTES_IN_SLOT, Cache, PoseSpan, Scene};
use crate::stored::*;
use glam::Vec3;

/// What a character has that changes in play.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// Its ride's round counts back from the present one, and its teleports are 1 if its ground has jumped since.
    pub motion: Motion,
    pub host_moved: bool,
    pub own_gravity: Option<Vec3>,
    /// In key order.
    ignored: Vec<u64>,
    leaning: bool,
    /// The last move's, for force drive. In other modes they are `hits`, which only steering and moves look back at.
    touches: Touches,
    pub hits: Touches,
    /// With `CHARACTER_EVENTS`.
    meetings: Option<Meetings>,
    pub crawler: Option<Crawler>,
    /// If it carries riders and has moved. Its round counts back from the present one.
    leg: Option<PoseSpan>,
}

#[derive(Debug, Default)]
struct Meetings {
    contacts: Vec<Known>,
    triggers: Vec<Known>,
}

stored!(Memory = Memory::default(); {
    motion: Nested, meetings: Unhashed(Maybe(Nested)), host_moved: Flag, own_gravity: Maybe(Real::Within(LIMITS.speed)),
    ignored: List(Id::Any), leaning: Flag, touches: List(PackedTouch), crawler: Maybe(Nested),
    leg: Unhashed(Maybe(Nested)), hits: Unhashed(List(PackedTouch)),
});

stored!(Meetings = Meetings::default(); { contacts: List(Nested), triggers: List(Nested) });

impl Memory {
    /// At least what `recall` allocates, with any steering and rules.
    pub fn bytes_to_recall(&self) -> usize {
        let met = self.meetings.as_ref().map_or(0, |met| met.contacts.len() + met.triggers.len());
        2 * BYTES_IN_SLOT + 32 * (self.ignored.len() + met)
    }

    pub fn check(&self) -> Result<()> {
        if self.motion.up == Vec3::ZERO { Err(check::invalid("up", [0.0; 3], "of unit length")) } else { Ok(()) }
    }
}

/// How often its ground has jumped.
fn ground_teleports(controller: &Controller, scene: &Scene) -> Option<u32> {
    scene.platforms().get(controller.platform()).filter(|_| !controller.is_adrift()).map(|ground| ground.leg.teleports)
}

pub(crate) fn memory(controller: &Controller, crawler: Option<&Crawler>, scene: &Scene) -> Memory {
    let Controller { id: _, flags: _, rules: _, motion, touches, cache: _, resting: _, extras } = controller;
    let Ride { round, teleports, .. } = motion.ride;
    let ride = Ride {
        round: scene.colliders.round() - round,
        teleports: ground_teleports(controller, scene).is_some_and(|now| now != teleports).into(),
        ..motion.ride
    };
    let mut memory = Memory {
        motion: Motion { ride, ..*motion },
        host_moved: controller.is_host_moved(),
        own_gravity: controller.has(CHARACTER_OWN_GRAVITY).then(|| controller.own_gravity()),
        touches: if controller.has(CHARACTER_FORCE_DRIVEN) { touches.clone() } else { Touches::new() },
        hits: if controller.has(CHARACTER_FORCE_DRIVEN) { Touches::new() } else { touches.clone() },
        crawler: crawler.map(|crawler| {
            let jumped = !controller.is_adrift() && crawler.carrier.1 != teleports;
            Crawler { carrier: (crawler.carrier.0, jumped.into()), ..crawler.clone() }
        }),
        ..Memory::default()
    };
    let Some(extras) = extras else { return memory };
    // Of those left out, gravity is above, and a move writes the rest before anything reads them.
    let Extras {
        ignored,
        leaning,
        contacts,
        triggers,
        leg,
        gravity: _,
        rays: _,
        report: _,
        asked: _,
        unblocked_velocity: _,
    } = &**extras;
    memory.ignored.extend(ignored.iter().filter(|&id| scene.identify(id).is_some()));
    memory.ignored.sort_unstable_by_key(|&id| scene.name_of(id));
    memory.leaning = *leaning;
    memory.leg = (leg.round != 0).then(|| PoseSpan { round: scene.colliders.round() - leg.round, ..*leg });
    let stored =
        |met: &Known| if scene.identify(met.id).is_some() { Known { key: 0, user_data: 0, ..*met } } else { *met };
    memory.meetings = controller.has(CHARACTER_EVENTS).then(|| Meetings {
        contacts: contacts.iter().map(stored).collect(),
        triggers: triggers.iter().map(stored).collect(),
    });
    memory
}

/// Takes all but the flags and the gravity, which are among its settings. Returns its crawler.
pub(crate) fn recall(controller: &mut Controller, memory: Memory, scene: &mut Scene, now: u64) -> Option<Box<Crawler>> {
    let Memory {
        motion,
        host_moved: _,
        own_gravity: _,
        mut ignored,
        leaning,
        touches,
        hits,
        meetings,
        mut crawler,
        leg,
    } = memory;
    let touches = if hits.is_empty() { touches } else { hits };
    (controller.motion, controller.touches, controller.cache, controller.resting) =
        (motion, touches, Cache::default(), None);

    // Version 1 has no facing.
    let Motion { up, facing, .. } = motion;
    if facing.dot(up).abs() > 1e-5 {
        controller.motion.facing = Frame::new(motion.position, up).vector_to_world(Vec3::Z);
    }
    // Version 1 does not say how much of its climb is the jump's, so all of it is.
    let control = &mut controller.motion.control;
    if control.rising && control.jump_climb == 0.0 {
        control.jump_climb = LIMITS.speed;
    }
    let Ride { round, teleports, anchor, .. } = motion.ride;
    let round = now.saturating_sub(round);
    let teleports = ground_teleports(controller, scene).map_or(0, |now| now.wrapping_sub(teleports));
    controller.motion.ride = Ride { round, teleports, ..motion.ride };
    // The next pose must be news to it. So must its ground's being elsewhere than it was, or it would not follow.
    let is_elsewhere = !controller.is_adrift()
        && scene.platforms().get(controller.platform()).is_some_and(|ground| ground.pose != anchor);
    scene.colliders.skip_rounds((is_elsewhere && round == scene.colliders.round()).into());

    crawler.iter_mut().for_each(|crawler| crawler.carrier.1 = teleports.wrapping_sub(crawler.carrier.1));
    let crawler = crawler.map(Box::new);

    ignored.retain(|&id| scene.identify(id).is_some());
    if controller.extras.is_none() && ignored.is_empty() && !leaning {
        return crawler;
    }
    let has_events = controller.has(CHARACTER_EVENTS);
    let extras = controller.extras();
    (extras.ignored, extras.leaning, extras.report) = (ignored.into_iter().collect(), leaning, Default::default());
    extras.rays.clear();
    let round = leg.map_or(0, |leg| now.saturating_sub(leg.round));
    extras.leg = PoseSpan { round, teleports: extras.leg.teleports, ..leg.unwrap_or_default() };
    if let Some(Meetings { contacts, triggers }) = meetings.filter(|_| has_events) {
        let known = |met: Known| match scene.identify(met.id) {
            Some((key, user_data)) => Some(Known { key, user_data, ..met }),
            None => (met.key != 0).then_some(met),
        };
        extras.contacts = contacts.into_iter().filter_map(known).collect();
        extras.triggers = triggers.into_iter().filter_map(known).collect();
    }
    crawler
}

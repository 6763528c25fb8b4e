//! The safe API: owns everything else, checks what it is given, and runs the tick's phases.

mod actor;
mod advancing;
mod answers;
mod assist;
mod bodies;
mod characters;
mod colliders;
mod crawling;
mod events;
mod following;
mod frames;
mod graphs;
mod guiding;
mod hash;
mod job;
mod lift;
mod moves;
mod moving;
mod navmeshes;
mod pipeline;
mod pool;
mod pushing;
mod queries;
mod reach;
mod replay;
mod riders;
mod rows;
mod shapes;
mod simulating;
mod snapshot;
mod stances;
mod steering;
mod stored;
mod struck;
mod undo;

pub use snapshot::Snapshot;

use self::replay::recorded;
use crate::character::{Controller, ride};
use crate::collide::{Rules, Scratch};
use crate::dynamics::{Bodies, Presses, Simulation};
use crate::record::*;
use crate::scene::{Platforms, Scene};
use crate::steer::Steering;
use actor::Actors;
use events::Events;
use pool::Pool;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// Called after each new hit of a move, with the hits so far, always on the thread that ticks or moves.
pub type VelocityCallback = Arc<dyn Fn(&mut Projection, &[Hit]) + Send + Sync>;

/// Colliders, and the characters that move among them. Worlds are independent of one another.
pub struct World {
    /// Tells this world's snapshots from another's.
    serial: u64,
    gravity: glam::Vec3,
    scene: Scene,
    actors: Actors,
    bodies: Bodies,
    graphs: crate::nav::Graphs,
    navmeshes: crate::nav::mesh::Navmeshes,
    presses: Presses,
    simulation: Simulation,
    undo: undo::Undo,
    in_use: InUse,
    /// The settings given most recently, which the next character may share.
    recent_rules: Vec<Arc<Rules>>,
    /// By the character's key.
    callbacks: BTreeMap<u64, (Character, VelocityCallback)>,
    events: Events,
    answers: Arc<answers::Answers>,
    /// In a lock, since saving a snapshot is recorded and takes `&self`.
    recorder: Option<Box<Mutex<replay::Recorder>>>,
    /// The bytes of a recording that has been stopped.
    stopped: Option<Vec<u8>>,
    player: Option<Box<replay::Player>>,
    /// The flags that a replay gives to every character.
    inspected: u32,
    /// These and `hashed` are buffers, so that a steady tick does not allocate.
    scratch: Scratch,
    /// Slots in key order.
    order: Vec<usize>,
    rows: rows::Rows,
    /// With their characters' slots.
    steered: Vec<(usize, Box<Steering>)>,
    /// What each slot's steering shows to the others meanwhile.
    shown: Vec<crate::steer::Presence>,
    hashed: Mutex<Vec<u8>>,
    pool: Option<Pool>,
}

/// All that any character has used, so that a tick can skip the phases that none needs.
#[derive(Clone, Copy, Debug, Default)]
struct InUse {
    flags: u32,
    layers: u64,
    masks: u64,
    steering: bool,
    avoidance: bool,
    /// Crawling or moves.
    modes: bool,
    /// A layered motion that goes to another character.
    chasing: bool,
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("World").field("gravity", &self.gravity()).finish_non_exhaustive()
    }
}

impl World {
    /// An empty world.
    pub fn new(desc: &WorldDesc) -> Result<Self> {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        let mut world = Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            gravity: check::vector("gravity", desc.gravity, LIMITS.speed)?,
            scene: Scene::default(),
            actors: Actors::default(),
            bodies: Bodies::default(),
            graphs: Default::default(),
            navmeshes: Default::default(),
            presses: Presses::default(),
            simulation: Simulation::default(),
            undo: Default::default(),
            in_use: InUse::default(),
            recent_rules: Vec::new(),
            callbacks: BTreeMap::new(),
            events: Events::new(desc.event_capacity),
            answers: Arc::default(),
            recorder: None,
            stopped: None,
            player: None,
            inspected: 0,
            order: Vec::new(),
            rows: rows::Rows::with_room(),
            steered: Vec::new(),
            shown: Vec::new(),
            scratch: Scratch::default(),
            hashed: Mutex::default(),
            pool: None,
        };
        world.set_threads(desc.threads)?;
        Ok(world)
    }

    /// How many threads a tick uses. With 1 the library keeps none of its own. No result depends on it.
    pub fn set_threads(&mut self, threads: u32) -> Result<()> {
        if threads == 0 {
            return Err(check::invalid("threads", threads, "at least 1"));
        }
        check::count("threads", threads as usize, LIMITS.threads)?;
        if threads as usize != self.pool.as_ref().map_or(1, Pool::threads) {
            self.pool = (threads > 1).then(|| Pool::new(threads as usize)).transpose()?;
        }
        Ok(())
    }

    /// Metres per second squared.
    pub fn gravity(&self) -> Vec3 {
        Vec3::of(self.gravity)
    }

    /// Changes the gravity of every character that has none of its own.
    pub fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
        recorded!(self.set_gravity(gravity));
        self.gravity = check::vector("gravity", gravity, LIMITS.speed)?;
        self.actors.iter_mut().for_each(|actor| actor.controller.resting = None);
        Ok(())
    }

    /// Forgets all that is kept only to save time. For the tests that show it changes no result.
    #[doc(hidden)]
    pub fn flush_caches(&mut self) {
        for actor in self.actors.iter_mut() {
            (actor.controller.cache, actor.controller.resting) = Default::default();
            actor.steering.iter_mut().for_each(|steering| steering.flush_cache());
            actor.moves.iter_mut().for_each(|moves| moves.flush_cache());
        }
        self.graphs.flush_caches();
        self.simulation = Simulation::default();
        self.scene.proxies.mark_outdated();
    }

    #[inline(always)]
    fn slot(&self, character: Character) -> Result<usize> {
        self.scene.proxies.roster.checked_slot("character", character.id)
    }

    /// For a change from outside, which ends its rest.
    #[inline(always)]
    fn wake(&mut self, slot: usize) -> &mut Controller {
        let controller = &mut self.actors[slot];
        controller.resting = None;
        controller
    }

    /// Shows others where each character now is, or where platforms are about to take it.
    #[inline]
    fn refresh_proxies(&mut self) {
        let Scene { colliders, proxies, figures } = &mut self.scene;
        proxies
            .refresh(colliders, |slot, proxy| ride::show(&self.actors[slot], proxy, Platforms { colliders, figures }));
    }

    #[inline]
    fn refresh_proxy(&mut self, slot: usize) {
        self.refresh_figure(slot);
        let Scene { colliders, proxies, figures } = &mut self.scene;
        proxies.change(slot, |proxy| ride::show(&self.actors[slot], proxy, Platforms { colliders, figures }));
    }

    /// Unlike proxies, figures are always kept up to date.
    #[inline]
    fn refresh_figure(&mut self, slot: usize) {
        let Scene { proxies, figures, .. } = &mut self.scene;
        figures.set(slot, self.actors[slot].figure(proxies.at(slot).layers, figures.wave(slot)));
    }
}

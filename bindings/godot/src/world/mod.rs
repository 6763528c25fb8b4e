//! `FootholdWorld`: one for each physics space that has characters, made on demand.

mod bytes;
mod debug;
mod queries;
mod recording;
mod registration;
mod snapshot;
mod tick;

pub use registration::Registration;
pub use snapshot::FootholdSnapshot;

use crate::convert::{Report, reported, vector};
use crate::labels::Labels;
use crate::lines::Drawing;
use crate::mirror::Region;
use crate::space::{SharedSpace, Space, WeakSpace};
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, World3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

thread_local! {
    /// By physics space. It holds no reference, so a world ends with its last user.
    static WORLDS: RefCell<FxHashMap<Rid, (InstanceId, WeakSpace)>> = RefCell::default();
}

/// What the Foothold characters of one World3D share: their copy of the nearby collision, their tick, and queries.
///
/// It is created with the first character and freed with the last, unless a script holds it.
/// Get it with `FootholdWorld.of(node)`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct FootholdWorld {
    /// For FootholdCharacter3Ds, in metres per second squared. It follows the physics space's until it is set.
    #[var(get, set)]
    gravity: PhantomVar<Vector3>,
    /// The threads that a tick uses. With 1, Foothold starts none. The result is the same for any number.
    #[var(set)]
    threads: u32,
    /// It ticks the FootholdCharacter3Ds once in every physics frame. Turn this off to call `tick()` yourself.
    #[var]
    pub auto_tick: bool,

    space: SharedSpace,
    drawing: Option<Drawing>,
    labels: Option<Labels>,
    /// Keeps the physics space alive.
    scene: Gd<World3D>,
    base: Base<RefCounted>,
}

/// Keeps a world alive, and reaches its space without borrowing the object, which a script may be calling.
pub struct WorldRef {
    pub object: Gd<FootholdWorld>,
    pub space: SharedSpace,
}

#[godot_api]
impl FootholdWorld {
    /// A query does not find the scene's collision.
    #[constant]
    const QUERY_SKIP_COLLIDERS: u32 = foothold::QUERY_SKIP_COLLIDERS;
    /// A query does not find Foothold's characters.
    #[constant]
    const QUERY_SKIP_CHARACTERS: u32 = foothold::QUERY_SKIP_CHARACTERS;
    /// A query finds Area3Ds too.
    #[constant]
    const QUERY_AREAS: u32 = foothold::QUERY_TRIGGERS;
    /// A step mode: it climbs no steps.
    #[constant]
    const STEP_OFF: u32 = foothold::STEP_OFF;
    /// A step mode: it climbs exactly the steps up to its step height, without losing speed.
    #[constant]
    const STEP_CAST: u32 = foothold::STEP_CAST;
    /// A step mode: two feelers find a step, and it rises to the tread at a steady speed.
    #[constant]
    const STEP_LIFT: u32 = foothold::STEP_LIFT;
    /// What held a character back: nothing.
    #[constant]
    const BLOCKED_NONE: u32 = foothold::BLOCKED_NONE;
    /// What held a character back: a wall, or a body that is never a step or never a floor.
    #[constant]
    const BLOCKED_WALL: u32 = foothold::BLOCKED_WALL;
    /// What held a character back: a slope that is too steep to be a floor.
    #[constant]
    const BLOCKED_SLOPE: u32 = foothold::BLOCKED_SLOPE;
    /// What held a character back: a step that is higher than its step height.
    #[constant]
    const BLOCKED_STEP_HEIGHT: u32 = foothold::BLOCKED_STEP_HEIGHT;
    /// What held a character back: a step that is low enough, but has no tread to stand on.
    #[constant]
    const BLOCKED_NO_TREAD: u32 = foothold::BLOCKED_NO_TREAD;
    /// What held a character back: a ceiling, or a step with too little room above it.
    #[constant]
    const BLOCKED_NO_HEADROOM: u32 = foothold::BLOCKED_NO_HEADROOM;
    /// What held a character back: its ledge guard.
    #[constant]
    const BLOCKED_LEDGE_GUARD: u32 = foothold::BLOCKED_LEDGE_GUARD;
    /// What held a character back: another Foothold character.
    #[constant]
    const BLOCKED_CHARACTER: u32 = foothold::BLOCKED_CHARACTER;

    /// The world that `node` is in. Null if it is outside the tree.
    #[func]
    fn of(node: Gd<Node3D>) -> Option<Gd<Self>> {
        Self::for_node(&node).map(|world| world.object)
    }

    /// The version of Foothold, such as "0.1.0".
    #[func]
    fn get_version() -> GString {
        env!("CARGO_PKG_VERSION").into()
    }

    #[func]
    fn get_gravity(&self) -> Vector3 {
        self.space.lock().map_or(Vector3::ZERO, |space| vector(space.world.gravity()))
    }

    #[func]
    fn set_gravity(&self, gravity: Vector3) {
        self.with(|space| space.set_gravity(gravity));
    }

    #[func]
    fn set_threads(&mut self, threads: u32) {
        if self.with(|space| space.world.set_threads(threads)).is_some() {
            self.threads = threads;
        }
    }

    /// Reads every character, and all the collision near them, again now. Call it after a change that a move in
    /// the same frame must see, or after rewriting a large mesh in the physics server.
    #[func]
    fn sync(&self) {
        self.space.lock().iter_mut().for_each(|space| space.sync());
    }

    /// Keeps the collision within `radius` of `center` mirrored, whether or not a character is near. It is surveyed
    /// in every frame, so the cost grows with what is in it. A radius of zero ends this.
    #[func]
    fn keep_mirrored(&self, center: Vector3, radius: f32) {
        let region = Region::whole_sphere(center, radius, u32::MAX);
        if !region.is_sane() {
            return godot_error!(
                "Foothold: keep_mirrored() got {center} and {radius}; it needs a finite sphere under 1000 km."
            );
        }
        if let Some(mut space) = self.space.lock() {
            space.kept = (radius > 0.0).then_some(region);
            space.sync();
        }
    }

    /// A hash of every character and every mirrored collider. It is the value of `fh_world_hash` in C.
    #[func]
    fn get_hash(&self) -> i64 {
        self.with(|space| space.world.try_hash()).unwrap_or(0) as i64
    }

    /// How many `characters` and mirrored `colliders` it has, and the mirror's work since it was created:
    /// `surveys`, `shapes_listed` by those, `bodies_read`, `shapes_read` and `shapes_built`.
    #[func]
    fn get_statistics(&self) -> VarDictionary {
        self.space.lock().map_or_else(VarDictionary::new, |space| {
            let work = space.mirror.statistics;
            vdict! {
                "characters" => space.members.len() as i64,
                "colliders" => space.mirror.collider_count() as i64,
                "surveys" => work.surveys as i64,
                "shapes_listed" => work.shapes_listed as i64,
                "bodies_read" => work.bodies_read as i64,
                "shapes_read" => work.shapes_read as i64,
                "shapes_built" => space.mirror.shapes_built() as i64,
            }
        })
    }
}

impl FootholdWorld {
    /// Finds or creates the world of `node`. The editor has none.
    pub fn for_node(node: &Gd<Node3D>) -> Option<WorldRef> {
        if Engine::singleton().is_editor_hint() || !node.is_inside_tree() {
            return None;
        }
        let scene = node.get_viewport()?.find_world_3d()?;
        let rid = scene.get_space();
        let known = WORLDS.with_borrow_mut(|worlds| {
            worlds.retain(|_, (id, _)| id.lookup_validity());
            let (id, space) = worlds.get(&rid)?;
            Some(WorldRef { object: Gd::try_from_instance_id(*id).ok()?, space: space.upgrade()? })
        });
        if known.is_some() {
            return known;
        }
        let space = SharedSpace::new(Space::new(rid).or_report(node)?);
        let world = Gd::from_init_fn(|base| Self {
            gravity: PhantomVar::default(),
            threads: 1,
            auto_tick: true,
            space: space.clone(),
            drawing: None,
            labels: None,
            scene,
            base,
        });
        WORLDS.with_borrow_mut(|worlds| worlds.insert(rid, (world.instance_id(), space.downgrade())));
        // The signal comes before every `_physics_process()`, and a deferred call after them all, so the tick sees
        // the input of its own frame. The connection ends with the world.
        node.get_tree().connect_flags("physics_frame", &world.callable("_end_frame"), ConnectFlags::DEFERRED);
        Some(WorldRef { object: world, space })
    }

    /// Runs one call of the core, and reports a refusal.
    fn with<T>(&self, call: impl FnOnce(&mut Space) -> foothold::Result<T>) -> Option<T> {
        reported(call(&mut *self.space.lock()?))
    }
}

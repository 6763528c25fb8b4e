//! Core shapes by the RID of their Godot shape, rebuilt when its data changes. The server announces no changes.

use super::geometry::{CoreShape, Front, Geometry, shares_memory};
use super::heights::Edit;
use super::source::{Source, own_shape_count};
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{ConcavePolygonShape3D, PhysicsServer3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// Frames for which an unused mesh is kept, so that walking away from a large one and back does not build it again.
const FRAMES_KEPT: u64 = 1800;
/// Frames between two sweeps for unused shapes. A primitive is cheap to build, so it is kept no longer than this.
const SWEEP_FRAMES: u64 = 64;
/// A mesh that has no `Fingerprint` must be compared in full. That is done once in as many frames as keeps the average
/// to this many vertices a frame.
const VERTICES_PER_FRAME: u64 = 1024;

pub struct Entry {
    /// A shape never changes its type.
    kind: ShapeType,
    geometry: Geometry,
    /// Hollow, and solid underneath. Each is built when a new collider needs it, so an edit in place builds none.
    built: [OnceCell<foothold::Result<Option<CoreShape>>>; 2],
    builds: Rc<Cell<u64>>,
    front: OnceCell<Option<Front>>,
    /// Differs whenever its geometry does.
    pub version: u64,
    /// A height map's last edit, and the version that it was made to.
    pub edit: Option<(u64, Edit)>,
    /// The passes in which it was last used, and last read from the server.
    used: u64,
    read: u64,
    /// The server copies the mesh whenever it is read, as Godot Physics does. That is too slow for every frame.
    is_copied: bool,
    fingerprint: Option<Fingerprint>,
}

/// Something cheap to read that changes whenever a mesh does.
enum Fingerprint {
    Resource { mesh: Gd<ConcavePolygonShape3D>, faces: PackedVector3Array, two_sided: bool },
    CsgMesh(InstanceId),
}

#[derive(Default)]
pub struct Shapes {
    entries: FxHashMap<Rid, Entry>,
    pub builds: Rc<Cell<u64>>,
    versions: u64,
    /// Whatever was last read before this pass is read again, at any cost.
    valid_from: u64,
}

impl Shapes {
    /// The shape as it is in `pass`. `owner` has it at `index`.
    pub fn current(&mut self, server: &PhysicsServer3D, rid: Rid, (owner, index): (&Source, i32), pass: u64) -> &Entry {
        let mut start = |kind, geometry: Geometry, edit| {
            self.versions += 1;
            let (built, builds, version) = (Default::default(), self.builds.clone(), self.versions);
            Entry {
                kind,
                geometry,
                built,
                builds,
                front: OnceCell::new(),
                version,
                edit,
                used: pass,
                read: pass,
                is_copied: false,
                fingerprint: None,
            }
        };
        let entry = self.entries.entry(rid).or_insert_with(|| {
            let kind = server.shape_get_type(rid);
            start(kind, Geometry::read(server, rid, kind), None)
        });
        if std::mem::replace(&mut entry.used, pass) == pass {
            return entry;
        }
        if entry.read >= self.valid_from && entry.fingerprint.as_ref().is_some_and(|known| known.holds(owner)) {
            return entry;
        }
        let is_mesh = matches!(entry.geometry, Geometry::Mesh { .. });
        let fingerprint = is_mesh.then(|| Fingerprint::of(owner, index, rid, entry.fingerprint.as_ref())).flatten();
        if entry.read >= self.valid_from && entry.can_wait(fingerprint.as_ref(), pass) {
            return entry;
        }
        let geometry = Geometry::read(server, rid, entry.kind);
        if !geometry.is_same(&entry.geometry) {
            let edit = entry.geometry.edit_to(&geometry).map(|edit| (entry.version, edit));
            *entry = start(entry.kind, geometry, edit);
        } else if let (Geometry::Mesh { faces: new, .. }, Geometry::Mesh { faces: old, .. }) =
            (&geometry, &entry.geometry)
        {
            entry.is_copied = !shares_memory(new, old);
        } else {
            entry.geometry = geometry;
        }
        (entry.read, entry.fingerprint) = (pass, fingerprint);
        entry
    }

    pub fn invalidate(&mut self, pass: u64) {
        self.valid_from = pass;
    }

    pub fn forget_unused(&mut self, pass: u64) {
        if pass.is_multiple_of(SWEEP_FRAMES) {
            let frames = |entry: &Entry| if entry.geometry.is_primitive() { SWEEP_FRAMES } else { FRAMES_KEPT };
            self.entries.retain(|_, entry| entry.used + frames(entry) > pass);
        }
    }
}

impl Entry {
    pub fn is_height_map(&self) -> bool {
        matches!(self.geometry, Geometry::Heights { .. })
    }

    pub fn front(&self) -> Option<&Front> {
        self.front.get_or_init(|| self.geometry.front()).as_ref()
    }

    /// The axes whose scales Jolt replaces with their mean. Godot Physics has no one rule, but it does stretch a capsule.
    pub fn round_axes(&self, is_godot_physics: bool) -> &'static [usize] {
        match self.geometry {
            Geometry::Capsule(..) if is_godot_physics => &[0, 2],
            Geometry::Cylinder(..) => &[0, 2],
            Geometry::Sphere(_) | Geometry::Capsule(..) => &[0, 1, 2],
            _ => &[],
        }
    }

    pub fn built(&self, is_solid: bool) -> &foothold::Result<Option<CoreShape>> {
        self.built[usize::from(is_solid)].get_or_init(|| {
            self.builds.set(self.builds.get() + 1);
            self.geometry.build(is_solid)
        })
    }

    /// Whether it is a mesh that must be compared in full, and that was compared lately.
    fn can_wait(&self, fingerprint: Option<&Fingerprint>, pass: u64) -> bool {
        let Geometry::Mesh { faces, .. } = &self.geometry else { return false };
        let has_changed = fingerprint.is_some() && self.fingerprint.is_some();
        !has_changed && self.is_copied && (pass - self.read) * VERTICES_PER_FRAME < faces.len() as u64
    }
}

impl Fingerprint {
    fn holds(&self, owner: &Source) -> bool {
        match self {
            Self::Resource { mesh, faces, two_sided } => {
                shares_memory(&mesh.get_faces(), faces) && mesh.is_backface_collision_enabled() == *two_sided
            }
            Self::CsgMesh(mesh) => owner.csg().and_then(csg_mesh) == Some(*mesh),
        }
    }

    fn of(owner: &Source, index: i32, rid: Rid, last: Option<&Self>) -> Option<Self> {
        if let Some(csg) = owner.csg() {
            return csg_mesh(csg).map(Self::CsgMesh);
        }
        let mesh = match last {
            Some(Self::Resource { mesh, .. }) => mesh.clone(),
            _ => {
                let body = owner.body_node().filter(|body| index < own_shape_count(body))?;
                let mesh = body.shape_owner_get_shape(body.shape_find_owner(index), 0)?;
                mesh.try_cast::<ConcavePolygonShape3D>().ok().filter(|mesh| mesh.get_rid() == rid)?
            }
        };
        Some(Self::Resource { faces: mesh.get_faces(), two_sided: mesh.is_backface_collision_enabled(), mesh })
    }
}

fn csg_mesh(csg: &Gd<Object>) -> Option<InstanceId> {
    csg.clone().call("get_meshes", &[]).try_to::<VarArray>().ok()?.get(1)?.object_id()
}

//! Core shapes by the RID of their Godot shape, rebuilt when its data changes. The server announces no changes.

use super::geometry::{Built, Geometry, shares_memory};
use super::source::{Source, own_shape_count};
use godot::classes::{ConcavePolygonShape3D, PhysicsServer3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// An unused shape is kept this long, so that walking away from a large mesh and back does not build it again.
const FRAMES_KEPT: u64 = 1800;
/// A mesh with no witness is read again at this average rate.
const VERTICES_PER_FRAME: u64 = 1024;

pub struct Entry {
    geometry: Geometry,
    pub built: foothold::Result<Option<Built>>,
    /// Differs between any two builds.
    pub version: u64,
    used: u64,
    read: u64,
    /// Godot Physics copies a mesh each time that it is asked for it, which is too slow for every frame.
    is_copied: bool,
    witness: Option<Witness>,
}

/// Something cheap to read that changes whenever a mesh does.
enum Witness {
    Resource { mesh: Gd<ConcavePolygonShape3D>, faces: PackedVector3Array, two_sided: bool },
    CsgMesh(InstanceId),
}

#[derive(Default)]
pub struct Shapes {
    entries: FxHashMap<Rid, Entry>,
    pub builds: u64,
    /// Whatever was last read before this pass is read again, at any cost.
    trusted_from: u64,
}

impl Shapes {
    /// The shape as it is in `pass`. `owner` has it at `index`.
    pub fn current(&mut self, server: &PhysicsServer3D, rid: Rid, (owner, index): (&Source, i32), pass: u64) -> &Entry {
        let builds = &mut self.builds;
        let mut build = |geometry: Geometry| {
            *builds += 1;
            let built = geometry.build();
            Entry { geometry, built, version: *builds, used: pass, read: pass, is_copied: false, witness: None }
        };
        let entry = self.entries.entry(rid).or_insert_with(|| build(Geometry::read(server, rid)));
        if std::mem::replace(&mut entry.used, pass) == pass {
            return entry;
        }
        let is_mesh = matches!(entry.geometry, Geometry::Mesh { .. });
        let witness = is_mesh.then(|| Witness::of(owner, index, rid, entry.witness.as_ref())).flatten();
        if entry.read >= self.trusted_from && entry.seems_unchanged(witness.as_ref(), pass) {
            return entry;
        }
        let geometry = Geometry::read(server, rid);
        if !geometry.is_same(&entry.geometry) {
            *entry = build(geometry);
        } else if let (Geometry::Mesh { faces: new, .. }, Geometry::Mesh { faces: old, .. }) =
            (&geometry, &entry.geometry)
        {
            entry.is_copied = !shares_memory(new, old);
        } else {
            entry.geometry = geometry;
        }
        (entry.read, entry.witness) = (pass, witness);
        entry
    }

    pub fn distrust(&mut self, pass: u64) {
        self.trusted_from = pass;
    }

    pub fn forget_unused(&mut self, pass: u64) {
        if pass.is_multiple_of(64) {
            let frames = |entry: &Entry| if entry.geometry.is_primitive() { 64 } else { FRAMES_KEPT };
            self.entries.retain(|_, entry| entry.used + frames(entry) > pass);
        }
    }
}

impl Entry {
    fn seems_unchanged(&self, witness: Option<&Witness>, pass: u64) -> bool {
        let Geometry::Mesh { faces, .. } = &self.geometry else { return false };
        match (witness, &self.witness) {
            (Some(Witness::CsgMesh(new)), Some(Witness::CsgMesh(old))) => new == old,
            (
                Some(Witness::Resource { faces: a, two_sided: c, .. }),
                Some(Witness::Resource { faces: b, two_sided: d, .. }),
            ) => shares_memory(a, b) && c == d,
            _ => self.is_copied && (pass - self.read) * VERTICES_PER_FRAME < faces.len() as u64,
        }
    }
}

impl Witness {
    fn of(owner: &Source, index: i32, rid: Rid, last: Option<&Self>) -> Option<Self> {
        if let Some(csg) = owner.csg() {
            let mesh = csg.clone().call("get_meshes", &[]).try_to::<VarArray>().ok()?.get(1)?;
            return mesh.object_id().map(Self::CsgMesh);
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

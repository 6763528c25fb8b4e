//! Making, loading and updating the mesh of a `FootholdNavmesh3D`.

use super::FootholdNavmesh3D;
use super::placing::{UNNOTICED, place_marks, platform_of, remove_strays};
use crate::convert::{Report, describe, point, position};
use crate::mirror::{Passenger, Region};
use crate::space::{CharacterNode, MeshRecord, Space};
use foothold::*;
use godot::prelude::*;

const STALE: &str = "It was baked with other settings, or in another place. Bake it again, or it is baked in play";

#[godot_api(secondary)]
impl FootholdNavmesh3D {
    /// Bakes all of it now, from its present place and settings, and keeps the bytes in `baked`. It works in the
    /// editor too. Returns false after an error.
    #[func]
    pub fn bake(&mut self) -> bool {
        let bytes = match self.world {
            Some(_) => self.with_space(|this, space| {
                space.sync();
                this.bake_in(space).or_report(&this.to_gd())
            }),
            None => self.bake_apart().or_report(&self.to_gd()),
        };
        bytes.map(|bytes| self.baked = bytes.into()).is_some()
    }

    /// Works now for up to `work` units, or with a negative number until it is finished. Returns its progress.
    #[func]
    fn update(&mut self, #[opt(default = -1)] work: i32) -> f32 {
        self.with_mesh(|this, space, _| {
            if work < 0 {
                space.sync();
            }
            this.refresh(space)?;
            this.work(space, u32::try_from(work).unwrap_or(u32::MAX))
        });
        self.status.progress
    }

    /// From 0 to 1, as of its last update. It is 1 only when the mesh matches the bodies that are at rest.
    #[func]
    fn get_progress(&self) -> f32 {
        self.status.progress
    }

    /// As of its last update: `progress`; the `work` that it did; `waiting_tiles`; how many `tiles`, `polygons` and
    /// found `links` there are; and a `digest`, which differs whenever the mesh does.
    #[func]
    fn get_status(&self) -> VarDictionary {
        let status = &self.status;
        vdict! {
            "progress" => status.progress,
            "work" => status.work,
            "waiting_tiles" => status.waiting_tiles,
            "tiles" => status.tiles,
            "polygons" => status.polygons,
            "links" => status.links,
            "digest" => status.digest as i64,
        }
    }

    /// The mesh as it is now, with its links and areas, for `load_bytes()`, a FootholdSimulation or a server in C.
    #[func]
    #[allow(clippy::wrong_self_convention, reason = "it may be the first use, which opens the mesh")]
    fn to_bytes(&mut self) -> PackedByteArray {
        self.with_mesh(|_, space, mesh| space.world.save_navmesh(mesh)).unwrap_or_default().into()
    }

    /// Takes a saved mesh in place of its own, with the settings and the box that it was baked with. Its links and
    /// areas give way to the scene's. If the bytes are refused, it logs why, changes nothing and returns false.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> bool {
        let load = |this: &mut Self, space: &mut Space, _| {
            let platform = this.platform_in(space)?;
            let mesh = space.world.load_navmesh(bytes.as_slice(), platform)?;
            this.adopt(space, mesh)
        };
        self.with_mesh(load).is_some()
    }
}

impl FootholdNavmesh3D {
    pub(super) fn id(&self) -> InstanceId {
        self.base().instance_id_unchecked()
    }

    /// Gives nothing outside the tree, and in the editor.
    pub(super) fn with_space<T>(&mut self, call: impl FnOnce(&mut Self, &mut Space) -> Option<T>) -> Option<T> {
        let shared = self.world.as_ref()?.space.clone();
        call(self, &mut *shared.lock()?)
    }

    /// Runs one call of the core on its mesh, and reports a refusal.
    pub(super) fn with_mesh<T>(&mut self, call: impl FnOnce(&mut Self, &mut Space, Navmesh) -> Result<T>) -> Option<T> {
        if self.world.is_none() {
            godot_error!("Foothold: {} must be in the tree, in play, for this.", self.base().get_name());
        }
        self.with_space(|this, space| {
            let outcome = this.open(space, false).and_then(|mesh| call(this, space, mesh));
            outcome.or_report(&this.to_gd())
        })
    }

    /// Opens it and reads the links and areas. A refusal is reported once.
    pub(super) fn tend(&mut self, space: &mut Space) -> Option<Navmesh> {
        let (outcome, node) = (self.open(space, true), self.to_gd());
        self.refusals.report("opening", outcome, &node)
    }

    /// Its mesh, which is loaded or made if need be, with the scene's links and areas. Unless it `is_forced`, those are
    /// read once in a frame, so that a query costs the same however many there are.
    fn open(&mut self, space: &mut Space, is_forced: bool) -> Result<Navmesh> {
        space.begin_frame(None);
        // A platform whose first shape has changed is another collider.
        let is_whole =
            |it: &MeshRecord| it.platform == Collider::default() || space.mirror.origin(it.platform).is_some();
        if let Some(record) = space.navmeshes.records.get(&self.id()).filter(|record| is_whole(record)) {
            return if is_forced || record.placed_in != space.frame() { self.refresh(space) } else { Ok(record.mesh) };
        }
        let desc = self.desc_in(space)?;
        let loaded = self.load_baked(space, &desc).unwrap_or_else(|problem| {
            godot_warn!("Foothold: {}: {problem}.", describe(&self.to_gd().upcast()));
            None
        });
        let mesh = loaded.map_or_else(|| self.create(&mut space.world, &desc), Ok)?;
        self.adopt(space, mesh)
    }

    /// Makes `mesh` its own, in place of any that it has.
    pub(super) fn adopt(&mut self, space: &mut Space, mesh: Navmesh) -> Result<Navmesh> {
        let desc = space.world.navmesh_desc(mesh)?;
        let bounds = Some(bounds_of(&desc)).filter(|bounds| bounds.size != Vector3::ZERO).unwrap_or(self.bounds());
        // Baking reads the whole of each tile that the box touches, and links are tried beyond that.
        let cell = if desc.cell_size > 0.0 { desc.cell_size } else { desc.radius / 3.0 };
        let margin = cell * desc.tile_cells as f32 + desc.link_length.max(2.0 * desc.height);
        let region = Region::whole_sphere(bounds.center(), bounds.grow(margin).size.length() / 2.0, desc.mask as u32);
        if !region.is_sane() {
            space.world.destroy_navmesh(mesh)?;
            return Err(Error::InvalidArgument(format!("the box is {}; it must be under 1000 km", bounds.size)));
        }
        space.close_navmesh(self.id());
        space.mirror.records.frames.insert(Passenger::Navmesh(mesh), desc.platform);
        space
            .navmeshes
            .records
            .insert(self.id(), MeshRecord { mesh, platform: desc.platform, region, ..Default::default() });
        self.status = NavmeshStatus::default();
        self.refresh(space)?;
        remove_strays(space, self.id()).map(|()| mesh)
    }

    fn refresh(&mut self, space: &mut Space) -> Result<Navmesh> {
        let (node, frame) = (self.base().clone(), space.frame());
        let record = space.navmeshes.records.get_mut(&self.id()).expect("it is open");
        (record.is_kept, record.placed_in) = (self.budget > 0, frame);
        if record.platform != Collider::default() {
            record.region.centre = node.get_global_position();
        }
        let mesh = record.mesh;
        self.refusals.report("placing", place_marks(space, &node, self.navigation_layers), &node);
        Ok(mesh)
    }

    /// Updates its mesh, which is open.
    pub(super) fn work(&mut self, space: &mut Space, budget: u32) -> Result<()> {
        let is_mirrored = space.navmeshes.records[&self.id()].surveyed_until >= space.frame().max(1);
        if !is_mirrored && !space.survey_navmesh(self.id()) {
            return Err(Space::unreadable("the level"));
        }
        self.status = space.world.update_navmesh(space.navmesh_of(Some(self.id())), budget)?;
        if self.status.progress == 1.0 && self.status.work > 0 {
            // Deferred, so that its handlers find the world unlocked.
            self.to_gd().call_deferred("emit_signal", &["updated".to_variant()]);
        }
        Ok(())
    }

    fn bake_in(&mut self, space: &mut Space) -> Result<Vec<u8>> {
        if !space.can_read_server() {
            return Err(Space::unreadable("the level"));
        }
        let desc = self.desc_in(space)?;
        let mesh = self.create(&mut space.world, &desc)?;
        self.adopt(space, mesh)?;
        self.work(space, u32::MAX)?;
        space.world.save_navmesh(mesh)
    }

    /// The editor has no world, so this makes one for the purpose.
    fn bake_apart(&mut self) -> Result<Vec<u8>> {
        let mut space = self.space_apart()?;
        // The editor's physics takes no steps, so its queries may miss a body that has been edited.
        space.mirror.mirror_all(&mut space.world, u64::MAX)?;
        self.bake_in(&mut space)
    }

    pub(super) fn space_apart(&self) -> Result<Space> {
        let scene = self.base().is_inside_tree().then(|| self.base().get_world_3d()).flatten();
        Space::apart(scene.ok_or_else(|| Error::InvalidArgument("it must be in the tree".into()))?.get_space())
    }

    /// Adds the mesh in `baked`, if there is one. The error says why it is of no use.
    pub(super) fn load_baked(
        &self,
        space: &mut Space,
        desc: &NavmeshDesc,
    ) -> std::result::Result<Option<Navmesh>, String> {
        if self.baked.is_empty() {
            return Ok(None);
        }
        let load = |world: &mut World| {
            // The core says what the settings come to, with a character's figures in them.
            let (mut scratch, mut wanted) = (World::new(&WorldDesc::default())?, *desc);
            wanted.platform = Collider::default();
            let wanted = self.create(&mut scratch, &wanted).and_then(|mesh| scratch.navmesh_desc(mesh))?;
            let mesh = world.load_navmesh(self.baked.as_slice(), desc.platform)?;
            let is_alike = is_alike(world.navmesh_desc(mesh)?, &wanted);
            if is_alike { Ok(Some(mesh)) } else { world.destroy_navmesh(mesh).map(|()| None) }
        };
        let mesh = load(&mut space.world).map_err(|error: Error| format!("What was baked cannot be used: {error}"))?;
        mesh.map(Some).ok_or_else(|| STALE.into())
    }

    fn create(&self, world: &mut World, desc: &NavmeshDesc) -> Result<Navmesh> {
        let Some(node) = self.get_character() else { return world.create_navmesh(desc) };
        let refused = || Error::InvalidArgument("character must be a FootholdCharacter3D".into());
        let node = node.try_dynify::<dyn CharacterNode>().map_err(|_| refused())?;
        let mut desc = *desc;
        desc.character = node.dyn_bind().create_stand_in(world).ok_or_else(refused)??;
        let mesh = world.create_navmesh(&desc);
        world.destroy_character(desc.character).and(mesh)
    }

    pub(super) fn desc_in(&self, space: &mut Space) -> Result<NavmeshDesc> {
        if !self.size.to_array().iter().all(|&side| side > 0.0) {
            return Err(Error::InvalidArgument(format!("size is {}; each side must be above 0", self.size)));
        }
        let (mut desc, bounds) = (self.navmesh_desc(), self.bounds());
        (desc.bounds_min, desc.bounds_max) = (position(bounds.position), position(bounds.end()));
        desc.platform = self.platform_in(space)?;
        Ok(desc)
    }

    fn platform_in(&self, space: &mut Space) -> Result<Collider> {
        platform_of(&self.base()).map_or(Ok(Collider::default()), |body| space.frame_of(&body))
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.base().get_global_transform() * Aabb::new(-self.size / 2.0, self.size)
    }
}

fn bounds_of(desc: &NavmeshDesc) -> Aabb {
    Aabb::new(point(desc.bounds_min), point(desc.bounds_max) - point(desc.bounds_min))
}

/// Whether a loaded mesh has the settings that are wanted. One on a platform has its box where that was when it was baked.
fn is_alike(mut loaded: NavmeshDesc, wanted: &NavmeshDesc) -> bool {
    let [own, other] = [&loaded, wanted].map(bounds_of);
    let is_in_place = own.position.distance_to(other.position).max(own.end().distance_to(other.end())) < UNNOTICED;
    let has_platform = std::mem::take(&mut loaded.platform) != Collider::default();
    (loaded.bounds_min, loaded.bounds_max) = (wanted.bounds_min, wanted.bounds_max);
    (is_in_place || has_platform) && loaded == *wanted
}

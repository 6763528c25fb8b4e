//! Navigation meshes: baking, changing, storing and searching them.

use super::World;
use super::replay::recorded;
use crate::math::{WorldBox, axis_along};
use crate::nav::mesh::{self, Baker, Space, Walker, listed_path};
use crate::record::*;
use crate::scene::RigidPose;

impl World {
    /// Adds a navigation mesh. It has no polygons until [`World::update_navmesh`] has baked it.
    pub fn create_navmesh(&mut self, desc: &NavmeshDesc) -> Result<Navmesh> {
        let (desc, walker) = self.walker_for(&desc.checked()?)?;
        let places = self.scene.proxies.roster.slots().map(|slot| self.actors[slot].motion.position);
        let characters = places.fold(WorldBox::EMPTY, |all, at| all.union(WorldBox { min: at, max: at }));
        let home = self.platform_pose(desc.platform)?;
        self.add_navmesh(Baker::new(&desc, walker, home, characters)?)
    }

    fn platform_pose(&self, platform: Collider) -> Result<RigidPose> {
        let colliders = &self.scene.colliders;
        let slot = (platform.id != 0).then(|| colliders.roster().checked_slot("platform", platform.id)).transpose()?;
        Ok(slot.map(|slot| colliders.at(slot).pose()).unwrap_or_default())
    }

    /// The character that a description is for, and the description with that character's figures.
    fn walker_for(&self, desc: &NavmeshDesc) -> Result<(NavmeshDesc, Walker)> {
        let NavmeshDesc { radius, height, skin, step_height, max_slope_degrees, jump_speed, mask, .. } = *desc;
        let moves = MovesDesc::default();
        if desc.character.id == 0 {
            let snap_distance = step_height.max(CharacterDesc::default().snap_distance);
            let own = CharacterDesc {
                radius,
                height,
                skin,
                step_height,
                snap_distance,
                max_slope_degrees,
                jump_speed,
                mask,
                ..Default::default()
            };
            let up = axis_along(-self.gravity).unwrap_or(glam::Vec3::Y);
            return Ok((*desc, Walker { desc: own, shape: None, up, gravity: self.gravity.length(), moves }));
        }
        let (actor, moves) = (self.actors.at(self.slot(desc.character)?), self.moves(desc.character)?.unwrap_or(moves));
        let controller = &actor.controller;
        let (rules, up) = (actor.standing_rules(), controller.motion.up);
        let own =
            CharacterDesc { flags: controller.flags, mask: mask & rules.desc.mask, up: Vec3::default(), ..rules.desc };
        let CharacterDesc { skin, step_height, max_slope_degrees, jump_speed, mask, .. } = own;
        let jump_speed = if desc.jump_speed == 0.0 { 0.0 } else { jump_speed };
        let (radius, height, character) = (rules.reach, rules.height.max(2.0 * rules.reach), Character::default());
        let desc =
            NavmeshDesc { radius, height, skin, step_height, max_slope_degrees, jump_speed, mask, character, ..*desc };
        let gravity = -controller.gravity(self.gravity).dot(up);
        Ok((desc, Walker { desc: own, shape: rules.shape.clone(), up, gravity: gravity.max(0.0), moves }))
    }

    /// Removes a navigation mesh. The characters that went by it head straight for their goals again.
    pub fn destroy_navmesh(&mut self, navmesh: Navmesh) -> Result<()> {
        recorded!(self.destroy_navmesh(navmesh));
        let slot = self.navmeshes.roster.checked_slot("navmesh", navmesh.id)?;
        if let Some((key, _)) = self.navmeshes.slots[slot].take() {
            self.navmeshes.roster.dismiss(navmesh.id, key);
        }
        Ok(())
    }

    /// Its settings, which never change. If it was made for a character, they hold that one's figures.
    pub fn navmesh_desc(&self, navmesh: Navmesh) -> Result<NavmeshDesc> {
        Ok(self.navmeshes.get(navmesh)?.mesh.settings.desc)
    }

    /// Bakes it, or bakes again the tiles in which colliders have come, gone or changed.
    ///
    /// It stops soon after it has used `budget`, of which a unit takes about a microsecond, and goes on at the next
    /// call; `u32::MAX` finishes, and 0 only reports. Each tile serves as it was until it has been baked again.
    pub fn update_navmesh(&mut self, navmesh: Navmesh, budget: u32) -> Result<NavmeshStatus> {
        self.record_baking(navmesh, |world| {
            let (baker, requests) = world.navmeshes.get_mut(navmesh)?;
            baker.update(&world.scene, budget, &mut requests.search, &mut world.scratch)
        })
    }

    /// The mesh with its links and areas as bytes, which are the same on every platform.
    pub fn save_navmesh(&self, navmesh: Navmesh) -> Result<Vec<u8>> {
        self.navmeshes.get(navmesh)?.to_bytes()
    }

    /// Adds a saved mesh, which serves at once. Updates then bake those tiles again in which this world's colliders
    /// differ. `platform` is the collider that it goes with, if it was made with one, and otherwise null.
    pub fn load_navmesh(&mut self, bytes: &[u8], platform: Collider) -> Result<Navmesh> {
        self.platform_pose(platform)?;
        self.add_navmesh(Baker::from_bytes(bytes, platform)?)
    }

    /// Adds a link of the host's, or replaces that with the same key. It counts at once, and is not proved.
    pub fn set_navmesh_link(&mut self, navmesh: Navmesh, link: &NavLink) -> Result<()> {
        recorded!(self.set_navmesh_link(navmesh, link));
        link.check()?;
        check_key(link.key)?;
        self.navmeshes.get_mut(navmesh)?.0.set_link(&self.scene, link);
        Ok(())
    }

    /// Removes a link of the host's.
    pub fn remove_navmesh_link(&mut self, navmesh: Navmesh, key: u32) -> Result<()> {
        recorded!(self.remove_navmesh_link(navmesh, key));
        let was_there = self.navmeshes.get_mut(navmesh)?.0.remove_link(key);
        was_there.then_some(()).ok_or_else(|| check::invalid("key", key, "that of one of the mesh's links"))
    }

    /// Adds an area, or replaces that with the same key. A new box counts once updates have baked it in. After that,
    /// a change of its cost or its flags counts at once.
    pub fn set_navmesh_area(&mut self, navmesh: Navmesh, area: &NavArea) -> Result<()> {
        recorded!(self.set_navmesh_area(navmesh, area));
        area.check()?;
        check_key(area.key)?;
        self.navmeshes.get_mut(navmesh)?.0.set_area(&self.scene, area)
    }

    /// Removes an area.
    pub fn remove_navmesh_area(&mut self, navmesh: Navmesh, key: u32) -> Result<()> {
        recorded!(self.remove_navmesh_area(navmesh, key));
        let was_there = self.navmeshes.get_mut(navmesh)?.0.remove_area(key);
        was_there.then_some(()).ok_or_else(|| check::invalid("key", key, "that of one of the mesh's areas"))
    }

    pub(super) fn mesh_in_space(&self, navmesh: Navmesh) -> Result<(&mesh::Navmesh, Space)> {
        let mesh = &self.navmeshes.get(navmesh)?.mesh;
        Ok((mesh, mesh.settings.space(&self.scene)))
    }

    /// Its open ground as triangles, for drawing.
    pub fn navmesh_triangles(&self, navmesh: Navmesh) -> Result<impl Iterator<Item = NavTriangle>> {
        self.mesh_in_space(navmesh).map(|(mesh, space)| mesh.triangles(space))
    }

    /// The links that were found, and then the host's by key.
    pub fn navmesh_links(&self, navmesh: Navmesh) -> Result<impl Iterator<Item = NavLink>> {
        self.mesh_in_space(navmesh).map(|(mesh, space)| mesh.listed_links(space))
    }

    /// Its areas, by key. A loaded mesh has those that it was saved with.
    pub fn navmesh_areas(&self, navmesh: Navmesh) -> Result<impl Iterator<Item = NavArea>> {
        self.mesh_in_space(navmesh).map(|(mesh, space)| mesh.listed_areas(space))
    }

    /// The `digest` that an update would report if no collider had changed.
    pub fn navmesh_digest(&self, navmesh: Navmesh) -> Result<u64> {
        Ok(self.navmeshes.get(navmesh)?.mesh.digest)
    }

    /// The cheapest way for a character's feet, as its corners. `flags` is `NAV_PATH_` bits. If the goal cannot be
    /// reached, the way leads to the nearest place that can, and the outcome is `SEARCH_PARTIAL`.
    pub fn find_navmesh_path(
        &mut self,
        navmesh: Navmesh,
        from: Position,
        to: Position,
        flags: u32,
    ) -> Result<(PathSummary, Vec<NavPoint>)> {
        let (from, to, space) =
            (check::position("from", from)?, check::position("to", to)?, self.mesh_in_space(navmesh)?.1);
        check::flags("flags", flags, NAV_PATH_FLAGS)?;
        let (baker, requests) = self.navmeshes.get_mut(navmesh)?;
        let found = baker.mesh.find_path(space.to_mesh(from), space.to_mesh(to), flags, &mut requests.search);
        requests.search.was_whole()?;
        Ok(match found {
            Some((corners, cost, arrives)) => {
                listed_path(&space, &corners, if arrives { SEARCH_FOUND } else { SEARCH_PARTIAL }, Some(cost))
            }
            None => (PathSummary { outcome: SEARCH_NO_START, ..PathSummary::default() }, Vec::new()),
        })
    }

    /// The nearest place on the mesh within `distance`. Height above the ground counts a quarter, so one who jumps is
    /// still nearest to the floor below.
    pub fn find_navmesh_nearest(&self, navmesh: Navmesh, position: Position, distance: f32) -> Result<NavHit> {
        let ((mesh, space), distance) =
            (self.mesh_in_space(navmesh)?, check::up_to("distance", distance, 0.0, LIMITS.length)?);
        let point = space.to_mesh(check::position("position", position)?);
        Ok(mesh.hit(&space, mesh.nearest(point, distance.into()), point))
    }

    /// How far a character could walk straight from one place towards another, up and down with the ground.
    pub fn cast_navmesh_ray(&self, navmesh: Navmesh, from: Position, to: Position) -> Result<NavHit> {
        let ((mesh, space), from, to) =
            (self.mesh_in_space(navmesh)?, check::position("from", from)?, check::position("to", to)?);
        Ok(mesh.cast_ray(&space, space.to_mesh(from), space.to_mesh(to)))
    }

    /// A place within `radius` across the map that can be reached from `from`, with all such ground equally likely.
    /// The same seed gives the same place. `flags` is `NAV_PATH_` bits.
    pub fn find_navmesh_random(
        &mut self,
        navmesh: Navmesh,
        from: Position,
        radius: f32,
        flags: u32,
        seed: u64,
    ) -> Result<NavHit> {
        let (space, radius) = (self.mesh_in_space(navmesh)?.1, check::up_to("radius", radius, 0.0, LIMITS.length)?);
        let from = space.to_mesh(check::position("from", from)?);
        check::flags("flags", flags, NAV_PATH_FLAGS)?;
        let (baker, requests) = self.navmeshes.get_mut(navmesh)?;
        let place = baker.mesh.random_place(from, radius.into(), (flags, seed), &mut requests.search)?;
        Ok(baker.mesh.hit(&space, place, from))
    }
}

fn check_key(key: u32) -> Result<()> {
    if key == 0 { Err(check::invalid("key", key, "another number")) } else { Ok(()) }
}

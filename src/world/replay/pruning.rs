//! Keeping a replayed world down to a few characters and what they come near.

use super::calls::number;
use crate::geometry::{Form, Placement, Shape, Surface};
use crate::math::{Aabb, Frame, WorldBox};
use crate::record::*;
use crate::stored::Read;
use crate::world::World;
use std::collections::{BTreeMap, BTreeSet};

/// The calls that can bring in what is not wanted.
const CREATING: [u8; 7] = [
    number::create_collider,
    number::create_body,
    number::create_character,
    number::load_level,
    number::load_characters,
    number::put_graph,
    number::put_navmesh,
];

/// The keys of all that is kept.
#[derive(Debug, Default)]
pub(super) struct Pruning {
    pub characters: BTreeSet<u64>,
    colliders: BTreeSet<u64>,
    navmeshes: BTreeSet<u64>,
    /// For each mesh, the triangles that are kept, by their indices; and then the shape that is made of them.
    triangles: BTreeMap<u64, BTreeMap<u32, [glam::Vec3; 3]>>,
    trimmed: BTreeMap<u64, Shape>,
}

impl Pruning {
    /// Keeps what is now within `margin` metres of a character, and what it goes with or by.
    pub fn keep_round(&mut self, world: &World, character: Character, margin: f32) -> Result<()> {
        let (actor, colliders) = (&world.actors[world.slot(character)?], &world.scene.colliders);
        let [from, to] = [actor.motion.previous_position, actor.motion.position];
        let region = WorldBox { min: from.min(to), max: from.max(to) };
        let region = region.grown((actor.rules.height + actor.rules.reach + margin).into());
        let navmesh = world.navmesh(character)?;
        self.navmeshes.insert(world.navmeshes.key_of(navmesh.id));
        let platforms = [actor.motion.ride.platform, world.navmesh_desc(navmesh).map_or(0, |desc| desc.platform.id)];
        self.colliders.extend(platforms.map(|id| world.scene.name_of(id).key));

        let all = colliders.roster().slots().map(|slot| colliders.at(slot));
        for placed in all.filter(|placed| placed.bounds.overlaps(&region)) {
            self.colliders.insert(placed.desc.key);
            if let Some(body) = world.bodies.owner(placed.id) {
                self.colliders.extend(world.bodies.at(body).colliders(colliders).map(|(part, _)| part.desc.key));
            }
            if let Form::Surface(surface) = &placed.shape.0
                && let Surface::Mesh(_) = **surface
            {
                let frame = Frame::new(region.min.midpoint(region.max), glam::Vec3::Y);
                let near = Aabb::around(glam::Vec3::ZERO, (0.5 * (region.max - region.min)).as_vec3());
                let kept = self.triangles.entry(placed.desc.key).or_default();
                surface.leaves_in(Placement::new(&placed.transform, &frame).box_in_shape(near), |leaf| {
                    kept.extend(leaf.lanes().map(|lane| (leaf.index[lane], leaf.corners_of(lane))));
                });
            }
        }
        Ok(())
    }

    /// Makes the smaller meshes, once all that is to be kept is known.
    pub fn trim_meshes(&mut self) -> Result<()> {
        for (key, triangles) in std::mem::take(&mut self.triangles) {
            let corners: Vec<Vec3> = triangles.into_values().flatten().map(Vec3::of).collect();
            if corners.is_empty() {
                self.colliders.remove(&key);
            } else {
                self.trimmed.insert(key, Shape::mesh(&corners, &(0..corners.len() as u32).collect::<Vec<_>>())?);
            }
        }
        Ok(())
    }

    /// Plays one call. A call that names what has been pruned is refused, and so left out.
    pub fn play(&self, call: u8, world: &mut World, play: &mut dyn FnMut(&mut World) -> Read<Result<()>>) -> Read<()> {
        let is_creating = CREATING.contains(&call);
        let recorder = world.recorder.take_if(|_| is_creating);
        let outcome = play(world);
        world.recorder = world.recorder.take().or(recorder);
        let has_pruned = (is_creating || call == number::restore) && self.apply(world);
        if has_pruned || is_creating {
            world.with_recorder(|recorder, _| recorder.is_stale = true);
        }
        outcome.map(drop)
    }

    /// Returns whether it removed anything. That is not recorded.
    pub fn apply(&self, world: &mut World) -> bool {
        let recorder = world.recorder.take();
        let unwanted = |ids: &mut dyn Iterator<Item = u64>, is_kept: &dyn Fn(u64) -> bool| -> Vec<u64> {
            ids.filter(|&id| !is_kept(id)).collect()
        };
        let (scene, key_of) = (&world.scene, |id| world.scene.name_of(id).key);
        let characters = unwanted(&mut scene.proxies.roster.ids(), &|id| self.characters.contains(&key_of(id)));
        let colliders = unwanted(&mut scene.colliders.roster().ids(), &|id| self.colliders.contains(&key_of(id)));
        let navmeshes =
            unwanted(&mut world.navmeshes.roster.ids(), &|id| self.navmeshes.contains(&world.navmeshes.key_of(id)));
        let bodies = unwanted(&mut world.bodies.roster.ids(), &|id| {
            let mut parts = world.bodies.at(crate::scene::slot_of(id)).colliders(&scene.colliders);
            parts.any(|(part, _)| self.colliders.contains(&part.desc.key))
        });
        characters.iter().for_each(|&id| _ = world.destroy_character(Character { id }));
        navmeshes.iter().for_each(|&id| _ = world.destroy_navmesh(Navmesh { id }));
        bodies.iter().for_each(|&id| _ = world.destroy_body(Body { id }));
        colliders.iter().for_each(|&id| _ = world.destroy_collider(Collider { id }));
        for (&key, trimmed) in &self.trimmed {
            let slot = world.find_collider(key).and_then(|collider| world.collider_slot(collider).ok());
            let trim = |shape: &mut Shape| {
                std::mem::replace(shape, trimmed.clone()).bounds(glam::Vec3::ONE).unwrap_or_default()
            };
            slot.into_iter().for_each(|slot| world.scene.colliders.reshape(slot, trim));
        }
        world.recorder = recorder;
        [characters, colliders, navmeshes, bodies].iter().any(|removed| !removed.is_empty())
    }
}

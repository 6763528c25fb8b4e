//! Creating, changing and posing colliders. The next move or query sees every change.

use super::World;
use super::replay::{calls, recorded};
use crate::geometry::Shape;
use crate::record::check::Element;
use crate::record::*;
use crate::scene::{RigidPose, slot_of};
use glam::uvec2;
use std::fmt::Display;

pub(super) fn check_same_key(given: u64, own: u64) -> Result<()> {
    if given == 0 || given == own {
        Ok(())
    } else {
        Err(check::invalid("key", given, format_args!("0 or its own, {own}")))
    }
}

pub(super) fn check_size(shape: &Shape, scale: Vec3) -> Result<()> {
    let bounds = shape.bounds(scale.glam()).unwrap_or_default();
    let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
    check::up_to("the shape's size after scale", reach, 0.0, LIMITS.length).map(drop)
}

/// `field` gives the name of one of the pose's fields.
pub(super) fn checked_pose<F: Display>(pose: &Pose, field: impl Fn(&'static str) -> F) -> Result<RigidPose> {
    check::flags(field(".flags"), pose.flags, POSE_TELEPORT)?;
    check::reserved(field(".reserved"), pose.reserved)?;
    Ok(RigidPose {
        position: check::position(field(".position"), pose.position)?,
        rotation: check::rotation_or_none(field(".rotation"), pose.rotation)?,
    })
}

impl World {
    pub(super) fn collider_slot(&self, collider: Collider) -> Result<usize> {
        self.scene.colliders.roster().checked_slot("collider", collider.id)
    }

    /// Adds a collider. It shares the shape's triangles.
    pub fn create_collider(&mut self, desc: &ColliderDesc, shape: &Shape) -> Result<Collider> {
        recorded!(self.create_collider(desc, shape));
        let desc = desc.checked()?;
        check_size(shape, desc.scale)?;
        Ok(Collider { id: self.scene.colliders.create(desc, shape.clone())? })
    }

    /// Removes a collider. Its handle is refused from now on.
    pub fn destroy_collider(&mut self, collider: Collider) -> Result<()> {
        recorded!(self.destroy_collider(collider));
        let slot = self.collider_slot(collider)?;
        self.scene.colliders.make_room_to_remove()?;
        if self.bodies.owner(collider.id).is_some() {
            self.bodies.make_room(0)?;
            self.bodies.disown(collider.id);
        }
        self.scene.colliders.destroy(slot);
        Ok(())
    }

    /// Its settings, with its key and its present pose.
    pub fn collider_desc(&self, collider: Collider) -> Result<ColliderDesc> {
        Ok(self.scene.colliders.at(self.collider_slot(collider)?).desc)
    }

    /// Every collider, in order of key.
    pub fn colliders(&self) -> impl Iterator<Item = ListedCollider> {
        let placed = self.scene.colliders.roster().slots().map(|slot| self.scene.colliders.at(slot));
        placed.map(|placed| ListedCollider { collider: Collider { id: placed.id }, key: placed.desc.key })
    }

    /// Visits its surface as triangles, for drawing: after its scale, and before its rotation and position. Round
    /// shapes are approximated, and a plane is a square of 2 km.
    pub fn collider_triangles(&self, collider: Collider, mut visit: impl FnMut(Triangle)) -> Result<()> {
        let placed = self.scene.colliders.at(self.collider_slot(collider)?);
        placed.shape.facets(placed.transform.scale, &mut |corners| {
            let [a, b, c] = corners.map(Vec3::of);
            visit(Triangle { a, b, c });
        });
        Ok(())
    }

    /// Changes its settings. The key must be its own or 0, and a changed pose is a teleport.
    pub fn set_collider_desc(&mut self, collider: Collider, desc: &ColliderDesc) -> Result<()> {
        recorded!(self.set_collider_desc(collider, desc));
        let (slot, desc) = (self.collider_slot(collider)?, desc.checked()?);
        let placed = self.scene.colliders.at(slot);
        check_same_key(desc.key, placed.desc.key)?;
        check_size(&placed.shape, desc.scale)?;
        if (ColliderDesc { key: placed.desc.key, ..desc }) != placed.desc {
            if desc.flags & !placed.desc.flags & COLLIDER_DISABLED != 0 {
                self.scene.colliders.make_room_to_remove()?;
            }
            self.scene.colliders.set_desc(slot, desc);
        }
        Ok(())
    }

    /// Clears or sets its `COLLIDER_DISABLED`.
    pub fn set_collider_enabled(&mut self, collider: Collider, enabled: bool) -> Result<()> {
        recorded!(self.set_collider_enabled(collider, enabled));
        let mut desc = self.collider_desc(collider)?;
        desc.flags = desc.flags & !COLLIDER_DISABLED | if enabled { 0 } else { COLLIDER_DISABLED };
        self.set_collider_desc(collider, &desc)
    }

    /// Rewrites `columns` by `rows` of a heightfield's samples, from `column` and `row` on. They are given row by row.
    /// Other colliders that shared its shape keep that as it was.
    pub fn set_heights(&mut self, collider: Collider, first: [u32; 2], size: [u32; 2], heights: &[f32]) -> Result<()> {
        recorded!(self.set_heights(collider, first, size, heights));
        let ([column, row], [columns, rows]) = (first, size);
        let (slot, first, size) = (self.collider_slot(collider)?, uvec2(column, row), uvec2(columns, rows));
        let placed = self.scene.colliders.at(slot);
        placed.shape.check_rewrite(first, size, heights, placed.desc.scale.y)?;
        self.scene.colliders.reshape(slot, |shape| shape.set_heights(first, size, heights));
        Ok(())
    }

    /// Moves a collider to `pose` over `dt` seconds. At their next tick or move, it carries the characters that
    /// stand on it and pushes those in its way.
    pub fn set_pose(&mut self, collider: Collider, pose: &Pose, dt: f32) -> Result<()> {
        recorded!(self.set_pose(collider, pose, dt));
        let (slot, dt) = (self.collider_slot(collider)?, check::dt(dt)?);
        let rigid = checked_pose(pose, |field| &field[1..])?;
        self.apply_pose(slot, rigid, pose.flags, dt);
        Ok(())
    }

    /// Poses many colliders, or none if any is refused.
    pub fn set_poses(&mut self, poses: impl Iterator<Item = (Collider, Pose)> + Clone, dt: f32) -> Result<()> {
        check::dt(dt)?;
        for (index, (collider, pose)) in poses.clone().enumerate() {
            self.scene.colliders.roster().checked_slot(Element("colliders", index, ""), collider.id)?;
            checked_pose(&pose, |field| Element("poses", index, field))?;
        }
        self.record_batch(|out| poses.clone().for_each(|(collider, pose)| calls::set_pose(out, &collider, &pose, &dt)));
        for (collider, pose) in poses {
            self.apply_pose(slot_of(collider.id), checked_pose(&pose, |field| field)?, pose.flags, dt);
        }
        Ok(())
    }

    fn apply_pose(&mut self, slot: usize, pose: RigidPose, flags: u32, dt: f32) {
        let colliders = &mut self.scene.colliders;
        if flags & POSE_TELEPORT == 0 {
            colliders.move_to(slot, pose, dt);
        } else {
            let (position, rotation) = (Position::of(pose.position), Quat::of(pose.rotation));
            colliders.set_desc(slot, ColliderDesc { position, rotation, ..colliders.at(slot).desc });
        }
    }
}

//! A kinematic body in Godot's physics server that stands in for a character, so that the engine meets that.

use crate::convert::vector;
use crate::parts::{Outline, THINNEST};
use foothold::{PART_BOX, PART_CAPSULE, PART_CYLINDER, PART_HULL, PART_STILT, Part, Vec3};
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{Engine, PhysicsServer3D};
use godot::prelude::*;
use std::rc::Rc;

/// Each setter calls the server only for a change, since a crowd sets everything in every tick.
pub struct ServerBody {
    pub rid: Rid,
    server: Gd<PhysicsServer3D>,
    space: Rid,
    /// Its layers and its mask.
    filter: Option<(u32, u32)>,
    /// What its shapes were made from: a capsule's radius and height, or else an outline.
    capsule: Option<(f32, f32)>,
    outline: Option<Rc<Outline>>,
    skin: f32,
    shapes: Vec<Rid>,
    exceptions: Vec<Rid>,
    /// None while it is in no space.
    pose: Option<Transform3D>,
    /// The physics frame of its last jump, until it has been moved in a later one.
    jumped_in: Option<u64>,
    /// The last physics frame in whose step the engine has been made to work out its gravity.
    woken_for: Option<u64>,
}

impl ServerBody {
    /// The engine reports it as the node `owner`.
    pub fn new(owner: InstanceId) -> Self {
        let mut server = PhysicsServer3D::singleton();
        let rid = server.body_create();
        server.body_set_mode(rid, BodyMode::KINEMATIC);
        server.body_attach_object_instance_id(rid, owner.to_i64() as u64);
        let (filter, capsule, outline, shapes, exceptions, pose, jumped_in, woken_for) = Default::default();
        Self {
            rid,
            server,
            space: Rid::Invalid,
            filter,
            capsule,
            outline,
            skin: 0.0,
            shapes,
            exceptions,
            pose,
            jumped_in,
            woken_for,
        }
    }

    pub fn is_in_space(&self) -> bool {
        self.space.is_valid()
    }

    pub fn enter(&mut self, space: Rid, pose: Transform3D) {
        self.space = space;
        self.jump_to(pose);
        self.server.body_set_space(self.rid, space);
    }

    pub fn leave(&mut self) {
        if std::mem::replace(&mut self.space, Rid::Invalid).is_valid() {
            self.server.body_set_space(self.rid, Rid::Invalid);
            (self.pose, self.woken_for) = (None, None);
        }
    }

    pub fn set_filter(&mut self, layers: u32, mask: u32) {
        if self.filter.replace((layers, mask)) != Some((layers, mask)) {
            self.server.body_set_collision_layer(self.rid, layers);
            self.server.body_set_collision_mask(self.rid, mask);
        }
    }

    pub fn set_exceptions(&mut self, others: impl Iterator<Item = Rid> + Clone) {
        if !others.clone().eq(self.exceptions.iter().copied()) {
            self.exceptions.drain(..).for_each(|other| self.server.body_remove_collision_exception(self.rid, other));
            self.exceptions.extend(others);
            self.exceptions.iter().for_each(|&other| self.server.body_add_collision_exception(self.rid, other));
        }
    }

    /// Its shapes take in the skin. A stock body would otherwise rest within that, and so push the character for ever.
    pub fn set_skin(&mut self, skin: f32) {
        if std::mem::replace(&mut self.skin, skin) != skin {
            (self.capsule, self.outline) = (None, None);
        }
    }

    /// Its lowest point is the body's origin.
    pub fn set_capsule(&mut self, radius: f32, height: f32) {
        if self.capsule.replace((radius, height)) != Some((radius, height)) {
            let capsule = Part::capsule(radius, height).at(Vec3::new(0.0, height / 2.0, 0.0));
            self.build(&Outline { parts: vec![capsule], points: Vec::new() });
            self.outline = None;
        }
    }

    pub fn set_outline(&mut self, outline: &Rc<Outline>) {
        if self.outline.as_ref().is_none_or(|old| !Rc::ptr_eq(old, outline)) {
            self.build(outline);
            (self.capsule, self.outline) = (None, Some(outline.clone()));
        }
    }

    /// Each part becomes the shape with its index.
    fn build(&mut self, outline: &Outline) {
        let (server, mut points) = (&mut self.server, outline.points.iter());
        for (index, part) in outline.parts.iter().enumerate() {
            let ((shape, data), turn) = (create_shape(server, part, self.skin, &mut points), part.rotation);
            let turn = Quaternion::new(turn.x, turn.y, turn.z, turn.w);
            let basis =
                if turn.length_squared() > 0.0 { Basis::from_quaternion(turn.normalized()) } else { Basis::IDENTITY };
            // Replacing a shape keeps it in the areas that it is in, where removing it would have it leave and enter.
            if let Some(old) = self.shapes.get_mut(index) {
                server.body_set_shape(self.rid, index as i32, shape);
                server.free_rid(std::mem::replace(old, shape));
            } else {
                server.body_add_shape(self.rid, shape);
                self.shapes.push(shape);
            }
            server.body_set_shape_transform(self.rid, index as i32, Transform3D::new(basis, vector(part.position)));
            // Godot Physics leaves the body's bounds as they were until its next step, unless a shape's data is written.
            server.shape_set_data(shape, &data);
        }
        self.shapes.drain(outline.parts.len()..).rev().for_each(|shape| server.free_rid(shape));
    }

    /// The engine takes it there in its next step, and gives what it meets the velocity of that.
    pub fn move_to(&mut self, pose: Transform3D) {
        if self.pose.is_none_or(|old| old == pose) {
            return;
        }
        // Ticks that are played again after a rollback all come before one step, so they are no velocity either.
        if self.jumped_in.take().is_some_and(|frame| frame == Engine::singleton().get_physics_frames()) {
            return self.jump_to(pose);
        }
        self.pose = Some(pose);
        self.server.body_set_state(self.rid, BodyState::TRANSFORM, &pose.to_variant());
    }

    /// What the engine found in its last step. It gives nothing until there has been one since it was last asked.
    pub fn gravity(&mut self) -> Option<Vector3> {
        let (pose, frame) = (self.pose?, Engine::singleton().get_physics_frames());
        // A frame's step comes after all its scripts, but scripts also run between frames.
        let step = frame + u64::from(!Engine::singleton().is_in_physics_frame());
        let woken_for = self.woken_for.replace(step);
        if woken_for == Some(step) {
            return None;
        }
        // Godot Physics works it out only for a body that is awake, and a kinematic one sleeps unless it is written to.
        self.server.body_set_state(self.rid, BodyState::TRANSFORM, &pose.to_variant());
        woken_for.and_then(|_| self.server.body_get_direct_state(self.rid)).map(|state| state.get_total_gravity())
    }

    /// It is there at once, with no velocity, and meets nothing on the way.
    pub fn jump_to(&mut self, pose: Transform3D) {
        if !self.is_in_space() {
            return;
        }
        self.jumped_in = Some(Engine::singleton().get_physics_frames());
        if self.pose.replace(pose) != Some(pose) {
            // Only a static body is moved at once. Godot Physics then needs the kinematic one's target as well.
            for mode in [BodyMode::STATIC, BodyMode::KINEMATIC] {
                self.server.body_set_mode(self.rid, mode);
                self.server.body_set_state(self.rid, BodyState::TRANSFORM, &pose.to_variant());
            }
        }
    }
}

impl Drop for ServerBody {
    fn drop(&mut self) {
        std::iter::once(self.rid).chain(self.shapes.drain(..)).for_each(|rid| self.server.free_rid(rid));
    }
}

/// A hull takes its own from `points`.
fn create_shape<'a>(
    server: &mut PhysicsServer3D,
    part: &Part,
    skin: f32,
    points: impl Iterator<Item = &'a Vec3>,
) -> (Rid, Variant) {
    let round = || vdict! { "radius" => part.radius + skin, "height" => part.height + 2.0 * skin }.to_variant();
    let (shape, data) = match part.kind {
        PART_BOX => (server.box_shape_create(), (vector(part.half_extents) + Vector3::splat(skin)).to_variant()),
        PART_CYLINDER => (server.cylinder_shape_create(), round()),
        PART_CAPSULE if part.height > 2.0 * part.radius => (server.capsule_shape_create(), round()),
        PART_HULL => {
            let own: Vec<_> = points.take(part.point_count as usize).map(|&at| vector(at)).collect();
            // The hull of a cube round each point holds the hull with its skin.
            let cube = Aabb::new(Vector3::splat(-skin), Vector3::splat(2.0 * skin));
            let grown = own.iter().flat_map(|&at| (0..8).map(move |corner| at + cube.get_corner(corner)));
            (server.convex_polygon_shape_create(), grown.collect::<PackedVector3Array>().to_variant())
        }
        // It has no volume to meet, but keeps its index.
        PART_STILT => (server.sphere_shape_create(), THINNEST.to_variant()),
        _ => (server.sphere_shape_create(), (part.radius + skin).to_variant()),
    };
    server.shape_set_data(shape, &data);
    (shape, data)
}

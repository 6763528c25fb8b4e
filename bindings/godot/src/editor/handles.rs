//! The handles that resize a `FootholdCharacter3D`'s capsule or its shapes.

use crate::character::Look;
use crate::parts::Form;
use godot::classes::{Camera3D, Geometry3D};
use godot::prelude::*;

/// Metres: the least radius that the core accepts, and the step in which a size is dragged.
const LEAST: f32 = 0.01;
const STEP: f64 = 0.001;
/// Metres along its line, and from the camera, within which a handle follows the mouse.
const FARTHEST: f32 = 4096.0;

/// A point that slides along a line, and the size that its place on that stands for.
pub struct Handle {
    /// The node, or one of its shapes.
    pub owner: Gd<Object>,
    pub property: &'static str,
    /// Which of a vector's components it sets.
    component: Option<usize>,
    /// In the node's space: where it is at a size of zero, and how far it goes for each metre.
    origin: Vector3,
    rate: Vector3,
    size: f32,
    /// A capsule's radius and height bound each other.
    range: [f32; 2],
}

impl Handle {
    pub fn list(node: &Gd<Object>, look: &Look) -> Vec<Self> {
        let any = [LEAST, f32::MAX];
        let handle = |owner: &Gd<Object>, frame: Transform3D, property, rate, size, range| {
            let (owner, origin, rate) = (owner.clone(), frame.origin, frame.basis * rate);
            Self { owner, property, component: None, origin, rate, size, range }
        };
        let (frame, radius, mut all) = (look.frame, look.radius, Vec::new());
        match look.height.filter(|_| look.shapes.is_empty()) {
            Some(height) => {
                let middle = frame.translated_local(Vector3::UP * height / 2.0);
                all.push(handle(node, middle, "radius", Vector3::RIGHT, radius, [LEAST, height / 2.0]));
                all.push(handle(node, frame, "height", Vector3::UP, height, [2.0 * radius, f32::MAX]));
            }
            None if look.shapes.is_empty() => all.push(handle(node, frame, "radius", Vector3::UP * 2.0, radius, any)),
            None => {}
        }
        for (piece, shape) in &look.shapes {
            let (owner, frame) = (&shape.clone().upcast(), frame * piece.transform);
            let across = |radius, range| handle(owner, frame, "radius", Vector3::RIGHT, radius, range);
            let along = |height, range| handle(owner, frame, "height", Vector3::UP / 2.0, height, range);
            match piece.form {
                Form::Capsule { radius, .. } if shape.is_class("SphereShape3D") => all.push(across(radius, any)),
                Form::Capsule { radius, height } => {
                    all.extend([across(radius, [LEAST, height / 2.0]), along(height, [2.0 * radius, f32::MAX])]);
                }
                Form::Cylinder { radius, height } => all.extend([across(radius, any), along(height, any)]),
                Form::Box(size) => all.extend((0..3).map(|axis| {
                    let (rate, size) = (Basis::IDENTITY.to_cols()[axis] / 2.0, size.to_array()[axis]);
                    Self { component: Some(axis), ..handle(owner, frame, "size", rate, size, any) }
                })),
                Form::Ray(length) => all.push(handle(owner, frame, "length", Vector3::BACK, length, any)),
                Form::Hull(_) | Form::Concave(_) => {}
            }
        }
        all
    }

    /// In the node's space.
    pub fn position(&self) -> Vector3 {
        self.origin + self.rate * self.size
    }

    pub fn value(&self) -> Variant {
        self.owner.get(self.property)
    }

    /// Sets the size at which it comes nearest to the mouse. `node` is the node's global transform.
    pub fn drag(mut self, node: Transform3D, camera: &Camera3D, mouse: Vector2) {
        let (origin, rate) = (node * self.origin, node.basis * self.rate);
        let (eye, sight) = (camera.project_ray_origin(mouse), camera.project_ray_normal(mouse));
        let (end, horizon) = (origin + rate * FARTHEST, eye + sight * FARTHEST);
        let nearest = Geometry3D::singleton().get_closest_points_between_segments(origin, end, eye, horizon)[0];
        let size = f64::from((nearest - origin).dot(rate) / rate.length_squared());
        let size = ((size / STEP).round() * STEP).max(self.range[0].into()).min(self.range[1].into());
        let value = self.component.map_or(size.to_variant(), |axis| {
            let mut sizes = self.value().to::<Vector3>().to_array();
            sizes[axis] = size as f32;
            Vector3::from_array(sizes).to_variant()
        });
        self.owner.set(self.property, &value);
    }
}

//! Draws coloured lines and faces through the rendering server, so that no node is added to the scene.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer, StandardMaterial3D};
use godot::obj::IndexEnum;
use godot::prelude::*;

pub struct Drawing {
    mesh: Gd<ArrayMesh>,
    material: Gd<StandardMaterial3D>,
    instance: Rid,
}

#[derive(Clone, Default, PartialEq)]
pub struct Lines {
    pub points: Vec<Vector3>,
    colours: Vec<Color>,
    /// The corners of triangles, and their colours.
    faces: (Vec<Vector3>, Vec<Color>),
}

impl Lines {
    pub fn add(&mut self, from: Vector3, to: Vector3, colour: Color) {
        self.points.extend([from, to]);
        self.colours.extend([colour; 2]);
    }

    pub fn add_face(&mut self, corners: [Vector3; 3], colour: Color) {
        self.faces.0.extend(corners);
        self.faces.1.extend([colour; 3]);
    }

    pub fn add_arrow(&mut self, [from, to]: [Vector3; 2], is_both_ways: bool, colour: Color) {
        /// Metres: the length of its head.
        const HEAD: f32 = 0.2;
        self.add(from, to, colour);
        for (tail, tip) in [(from, to), (to, from)].into_iter().take(1 + usize::from(is_both_ways)) {
            let back = (tail - tip).normalized_or_zero() * HEAD;
            let aside = back.cross(Vector3::UP).try_normalized().unwrap_or(Vector3::RIGHT) * HEAD / 3.0;
            [aside, -aside].into_iter().for_each(|aside| self.add(tip, tip + back + aside, colour));
        }
    }

    pub fn add_box(&mut self, bounds: Aabb, colour: Color) {
        let corner = |bits: i32| {
            bounds.position + bounds.size * Vector3i::new(bits & 1, (bits >> 1) & 1, bits >> 2).to_vector3()
        };
        for (from, axis) in (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(a, b)| a & b == 0) {
            self.add(corner(from), corner(from | axis), colour);
        }
    }
}

impl Drawing {
    pub fn new(scenario: Rid) -> Self {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        for flag in [Flags::ALBEDO_FROM_VERTEX_COLOR, Flags::DISABLE_DEPTH_TEST, Flags::DISABLE_FOG] {
            material.set_flag(flag, true);
        }
        let mesh = ArrayMesh::new_gd();
        let instance = RenderingServer::singleton().instance_create2(mesh.get_rid(), scenario);
        Self { mesh, material, instance }
    }

    pub fn hide_behind_walls(&mut self) {
        self.material.set_flag(Flags::DISABLE_DEPTH_TEST, false);
    }

    pub fn set_transform(&self, transform: Transform3D) {
        RenderingServer::singleton().instance_set_transform(self.instance, transform);
    }

    pub fn show(&mut self, lines: Lines) {
        self.mesh.clear_surfaces();
        let surfaces = [(PrimitiveType::TRIANGLES, lines.faces), (PrimitiveType::LINES, (lines.points, lines.colours))];
        for (index, (kind, (points, colours))) in (0..).zip(surfaces.into_iter().filter(|(_, it)| !it.0.is_empty())) {
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
            arrays.set(ArrayType::VERTEX.to_index(), &PackedVector3Array::from(points).to_variant());
            arrays.set(ArrayType::COLOR.to_index(), &PackedColorArray::from(colours).to_variant());
            self.mesh.add_surface_from_arrays(kind, &arrays);
            self.mesh.surface_set_material(index, &self.material);
        }
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

//! Draws coloured lines through the rendering server, so that no node is added to the scene.

use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer, StandardMaterial3D};
use godot::obj::IndexEnum;
use godot::prelude::*;

pub struct Drawing {
    mesh: Gd<ArrayMesh>,
    material: Gd<StandardMaterial3D>,
    instance: Rid,
}

#[derive(Default)]
pub struct Lines {
    pub points: Vec<Vector3>,
    colours: Vec<Color>,
}

impl Lines {
    pub fn add(&mut self, from: Vector3, to: Vector3, colour: Color) {
        self.points.extend([from, to]);
        self.colours.extend([colour; 2]);
    }
}

impl Drawing {
    pub fn new(scenario: Rid) -> Self {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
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

    pub fn show(&mut self, lines: Lines) {
        self.mesh.clear_surfaces();
        if lines.points.is_empty() {
            return;
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &PackedVector3Array::from(lines.points).to_variant());
        arrays.set(ArrayType::COLOR.to_index(), &PackedColorArray::from(lines.colours).to_variant());
        self.mesh.add_surface_from_arrays(PrimitiveType::LINES, &arrays);
        self.mesh.surface_set_material(0, &self.material);
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

//! Draws words that face the camera through the rendering server, so that no node is added to the scene.

use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::PrimitiveType;
use godot::classes::{ArrayMesh, QuadMesh, RenderingServer, StandardMaterial3D, TextMesh};
use godot::global::VerticalAlignment;
use godot::prelude::*;
use rustc_hash::FxHashMap;

// A label keeps its size on the screen: these are metres as seen from a metre away.
const LETTER_HEIGHT: f32 = 0.04;
const MARGIN: f32 = 0.008;

const INK: Color = Color::WHITE;
const PLATE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.75);

pub struct Labels {
    scenario: Rid,
    meshes: FxHashMap<&'static str, Gd<ArrayMesh>>,
    instances: Vec<Rid>,
}

impl Labels {
    pub fn new(scenario: Rid) -> Self {
        Self { scenario, meshes: FxHashMap::default(), instances: Vec::new() }
    }

    /// Replaces what was shown. Each text stands on its point.
    pub fn show(&mut self, labels: &[(Vector3, &'static str)]) {
        let mut server = RenderingServer::singleton();
        for spare in self.instances.drain(labels.len().min(self.instances.len())..) {
            server.free_rid(spare);
        }
        for (index, &(place, text)) in labels.iter().enumerate() {
            let mesh = self.meshes.entry(text).or_insert_with(|| mesh(text)).get_rid();
            match self.instances.get(index) {
                Some(&instance) => server.instance_set_base(instance, mesh),
                None => self.instances.push(server.instance_create2(mesh, self.scenario)),
            }
            server.instance_set_transform(self.instances[index], Transform3D::new(Basis::IDENTITY, place));
        }
    }
}

impl Drop for Labels {
    fn drop(&mut self) {
        self.show(&[]);
    }
}

/// The text on a dark plate, which keeps it readable against any level.
fn mesh(text: &str) -> Gd<ArrayMesh> {
    let mut letters = TextMesh::new_gd();
    let pixel_size = LETTER_HEIGHT / letters.get_font_size() as f32;
    letters.set_text(text);
    letters.set_depth(0.0);
    letters.set_pixel_size(pixel_size);
    letters.set_vertical_alignment(VerticalAlignment::BOTTOM);
    let bounds = letters.get_aabb().grow(MARGIN);
    let mut plate = QuadMesh::new_gd();
    plate.set_size(Vector2::new(bounds.size.x, bounds.size.y));
    plate.set_center_offset(bounds.center());

    let mut mesh = ArrayMesh::new_gd();
    for (surface, (arrays, colour)) in (0..).zip([(plate.get_mesh_arrays(), PLATE), (letters.get_mesh_arrays(), INK)]) {
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        // Over the debug lines, and the letters over their plate.
        mesh.surface_set_material(surface, &material(colour, surface + 1));
    }
    mesh
}

fn material(colour: Color, priority: i32) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(colour);
    material.set_render_priority(priority);
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_billboard_mode(BillboardMode::ENABLED);
    for flag in [Flags::FIXED_SIZE, Flags::DISABLE_DEPTH_TEST, Flags::DISABLE_FOG] {
        material.set_flag(flag, true);
    }
    material
}

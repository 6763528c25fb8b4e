//! Draws the core's debug rays and mirrored colliders, through the rendering server so that no node is added.

use super::FootholdWorld;
use crate::convert::{object, point, position};
use crate::stage::Stage;
use foothold::{DebugRay, RAY_GROUND, RAY_HIT, RAY_MOVE, RAY_PUSH};
use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer, StandardMaterial3D};
use godot::obj::IndexEnum;
use godot::prelude::*;

/// Metres round a character within which colliders are drawn.
const OUTLINE_RADIUS: f32 = 4.0;
const OUTLINE: Color = Color::from_rgba(0.3, 1.0, 1.0, 0.9);
/// Metres: half the width of the cross that marks a hit.
const MARK: f32 = 0.04;

pub struct Drawing {
    mesh: Gd<ArrayMesh>,
    material: Gd<StandardMaterial3D>,
    instance: Rid,
}

#[derive(Default)]
pub struct Lines {
    points: Vec<Vector3>,
    colours: Vec<Color>,
}

#[godot_api(secondary)]
impl FootholdWorld {
    /// The probes of the last move of each character that has its debug drawing on. Each has `from`, `to`,
    /// `character`, `hit`, and `kind`, which is one of the `FH_RAY_` values in foothold.h.
    #[func]
    fn get_debug_rays(&self) -> Array<VarDictionary> {
        let Some(stage) = self.stage.lock() else { return Array::new() };
        let rays = stage.world.debug_rays().map(|ray| {
            let node =
                stage.members.get(&ray.character).map(|member| crate::convert::user_data(member.node.instance_id()));
            vdict! {
                "from" => point(ray.from),
                "to" => point(ray.to),
                "character" => &node.and_then(object).to_variant(),
                "hit" => ray.flags & RAY_HIT != 0,
                "kind" => ray.kind,
            }
        });
        rays.collect()
    }

    /// The outlines of the mirrored colliders within `radius` of `center`, as pairs of points.
    #[func]
    fn get_collider_lines(&self, center: Vector3, radius: f32) -> PackedVector3Array {
        let mut lines = Lines::default();
        self.with(|stage| lines.add_outlines(stage, center, radius));
        lines.points.into()
    }
}

impl FootholdWorld {
    pub(super) fn draw(&mut self) {
        let Some(mut stage) = self.stage.lock() else { return };
        let drawn: Vec<_> = stage.members.iter().filter(|(_, member)| member.is_drawn).map(|(&c, _)| c).collect();
        if drawn.is_empty() {
            self.drawing = None;
            return;
        }
        let mut lines = Lines::default();
        for character in drawn {
            for leg in stage.world.followed_path(character).unwrap_or_default().windows(2) {
                lines.add(point(leg[0].position), point(leg[1].position), Color::MAGENTA);
            }
            let feet = stage.world.state(character).map(|state| point(state.position));
            // A live character's place is always a valid centre.
            let _ = feet.and_then(|feet| lines.add_outlines(&mut stage, feet, OUTLINE_RADIUS));
        }
        stage.world.debug_rays().for_each(|ray| lines.add_ray(&ray));
        self.drawing.get_or_insert_with(|| Drawing::new(self.scene.get_scenario())).show(lines);
    }
}

impl Lines {
    pub fn add(&mut self, from: Vector3, to: Vector3, colour: Color) {
        self.points.extend([from, to]);
        self.colours.extend([colour; 2]);
    }

    fn add_outlines(&mut self, stage: &mut Stage, centre: Vector3, radius: f32) -> foothold::Result<()> {
        stage.world.collider_lines(position(centre), radius, |line| self.add(point(line.from), point(line.to), OUTLINE))
    }

    fn add_ray(&mut self, ray: &DebugRay) {
        let colour = match ray.kind {
            RAY_MOVE => Color::WHITE,
            RAY_GROUND => Color::GREEN,
            RAY_PUSH => Color::MAGENTA,
            _ => Color::YELLOW,
        };
        let end = point(ray.to);
        self.add(point(ray.from), end, colour);
        if ray.flags & RAY_HIT != 0 {
            for arm in [Vector3::RIGHT, Vector3::UP, Vector3::BACK] {
                self.add(end - arm * MARK, end + arm * MARK, Color::RED);
            }
        }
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

//! Draws a `FootholdCharacter3D`'s capsule or shapes in the 3D editor, and lets their handles be dragged.

use super::handles::Handle;
use crate::character::{FootholdCharacter3D, Look};
use godot::classes::mesh::ArrayType;
use godot::classes::{
    Camera3D, CapsuleShape3D, EditorNode3DGizmo, EditorNode3DGizmoPlugin, EditorUndoRedoManager,
    IEditorNode3DGizmoPlugin, Material, ProjectSettings, Shape3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

type Gizmo = Option<Gd<EditorNode3DGizmo>>;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct FootholdGizmoPlugin {
    history: Option<Gd<EditorUndoRedoManager>>,
    base: Base<EditorNode3DGizmoPlugin>,
}

impl FootholdGizmoPlugin {
    pub fn new(history: Option<Gd<EditorUndoRedoManager>>) -> Gd<Self> {
        let mut plugin = Gd::from_init_fn(|base| Self { history, base });
        let colour = ProjectSettings::singleton().get_setting("debug/shapes/collision/shape_color");
        plugin.create_material("shape", colour.try_to::<Color>().unwrap_or(Color::CYAN).with_alpha(1.0));
        plugin.create_handle_material("handles");
        plugin
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for FootholdGizmoPlugin {
    fn get_gizmo_name(&self) -> GString {
        "FootholdCharacter3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<FootholdCharacter3D>().is_ok())
    }

    fn redraw(&mut self, gizmo: Gizmo) {
        let Some((node, mut gizmo)) = node_of(&gizmo).zip(gizmo) else { return };
        let look = node.bind().look();
        let material = |name| self.base().get_material_ex(name).gizmo(&gizmo).done().map(Gd::upcast::<Material>);
        let (lines, line_material, handle_material) = (lines(&look), material("shape"), material("handles"));
        let handles: PackedVector3Array = Handle::list(&node.upcast(), &look).iter().map(Handle::position).collect();
        gizmo.clear();
        gizmo.add_lines(&lines, line_material.as_ref());
        gizmo.add_collision_segments(&lines);
        if !handles.is_empty() {
            gizmo.add_handles(&handles, handle_material.as_ref(), &PackedInt32Array::new());
        }
    }

    fn get_handle_name(&self, gizmo: Gizmo, id: i32, _secondary: bool) -> GString {
        handle(&gizmo, id).map_or_else(GString::new, |(handle, _)| GString::from(handle.property).capitalize())
    }

    fn get_handle_value(&self, gizmo: Gizmo, id: i32, _secondary: bool) -> Variant {
        handle(&gizmo, id).map_or_else(Variant::nil, |(handle, _)| handle.value())
    }

    fn set_handle(&mut self, gizmo: Gizmo, id: i32, _secondary: bool, camera: Option<Gd<Camera3D>>, mouse: Vector2) {
        if let Some(((handle, node), camera)) = handle(&gizmo, id).zip(camera) {
            handle.drag(node.get_global_transform(), &camera, mouse);
        }
    }

    fn commit_handle(&mut self, gizmo: Gizmo, id: i32, _secondary: bool, before: Variant, is_cancelled: bool) {
        let Some(((mut handle, node), history)) = handle(&gizmo, id).zip(self.history.as_mut()) else { return };
        if is_cancelled {
            return handle.owner.set(handle.property, &before);
        }
        let title = format!("Change {} {}", handle.owner.get_class(), GString::from(handle.property).capitalize());
        history.create_action_ex(&title).custom_context(&node).done();
        history.add_do_property(&handle.owner, handle.property, &handle.value());
        history.add_undo_property(&handle.owner, handle.property, &before);
        history.commit_action();
    }
}

fn node_of(gizmo: &Gizmo) -> Option<Gd<FootholdCharacter3D>> {
    gizmo.as_ref()?.get_node_3d()?.try_cast().ok()
}

fn handle(gizmo: &Gizmo, id: i32) -> Option<(Handle, Gd<Node3D>)> {
    let node = node_of(gizmo)?;
    let look = node.bind().look();
    Some((Handle::list(&node.clone().upcast(), &look).into_iter().nth(id as usize)?, node.upcast()))
}

/// The ends of each line, in the node's space. They are those that a CollisionShape3D would draw.
fn lines(look: &Look) -> PackedVector3Array {
    let mut shapes: Vec<_> = look.shapes.iter().map(|(piece, shape)| (shape.clone(), piece.transform)).collect();
    if shapes.is_empty() && look.radius > 0.0 {
        let (mut capsule, height) = (CapsuleShape3D::new_gd(), look.height.unwrap_or(0.0).max(2.0 * look.radius));
        capsule.set_radius(look.radius);
        capsule.set_height(height);
        shapes.push((capsule.upcast(), Transform3D::IDENTITY.translated(Vector3::UP * height / 2.0)));
    }
    let placed = |(shape, transform): (Gd<Shape3D>, Transform3D)| {
        let mesh = shape.get_debug_mesh().filter(|mesh| mesh.get_surface_count() > 0)?;
        let ends = mesh.surface_get_arrays(0).at(ArrayType::VERTEX.to_index()).to::<PackedVector3Array>().to_vec();
        Some(ends.into_iter().map(move |end| look.frame * (transform * end)))
    };
    shapes.into_iter().filter_map(placed).flatten().collect()
}

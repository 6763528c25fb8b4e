//! The editor's part: the check for calls that miss Foothold, the gizmo, and baking. An extension's plugin needs no enabling.

mod baking;
mod gizmo;
mod handles;

use gizmo::FootholdGizmoPlugin;
use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

const MENU_ITEM: &str = "Find CharacterBody3D Calls";
const CHECK: &str = "res://addons/foothold/typed_call_check.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FootholdEditorPlugin {
    gizmos: Option<Gd<FootholdGizmoPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FootholdEditorPlugin {
    fn enter_tree(&mut self) {
        let run = self.base().callable("run_check");
        self.base_mut().add_tool_menu_item(MENU_ITEM, &run);
        let gizmos = FootholdGizmoPlugin::new(self.base_mut().get_undo_redo());
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.gizmos = Some(gizmos);
    }

    fn exit_tree(&mut self) {
        self.base_mut().remove_tool_menu_item(MENU_ITEM);
        if let Some(gizmos) = self.gizmos.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
        }
    }
}

#[godot_api]
impl FootholdEditorPlugin {
    #[func]
    fn run_check(&self) {
        match try_load::<GDScript>(CHECK) {
            Ok(mut check) => drop(check.call("print_report", &[])),
            Err(error) => godot_error!("Foothold: {error}"),
        }
    }
}

//! The buttons that the 3D editor's toolbar has while a `FootholdNavmesh3D` is selected.

use crate::navigation::FootholdNavmesh3D;
use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{Button, EditorPlugin, HBoxContainer, IEditorPlugin};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FootholdNavmeshPlugin {
    buttons: Option<Gd<HBoxContainer>>,
    edited: Option<InstanceId>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FootholdNavmeshPlugin {
    fn enter_tree(&mut self) {
        let mut buttons = HBoxContainer::new_alloc();
        for (text, is_baked) in [("Bake Navmesh", true), ("Clear Navmesh", false)] {
            let mut button = Button::new_alloc();
            button.set_text(text);
            button.set_theme_type_variation("FlatButton");
            button.connect("pressed", &self.base().callable("set_baked").bind(vslice![text, is_baked]));
            buttons.add_child(&button);
        }
        buttons.hide();
        self.base_mut().add_control_to_container(CustomControlContainer::SPATIAL_EDITOR_MENU, &buttons);
        self.buttons = Some(buttons);
    }

    fn exit_tree(&mut self) {
        if let Some(buttons) = self.buttons.take() {
            self.base_mut().remove_control_from_container(CustomControlContainer::SPATIAL_EDITOR_MENU, &buttons);
            buttons.free();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<FootholdNavmesh3D>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.edited = object.map(|object| object.instance_id());
    }

    fn make_visible(&mut self, is_visible: bool) {
        self.buttons.iter_mut().for_each(|buttons| buttons.set_visible(is_visible));
    }
}

#[godot_api]
impl FootholdNavmeshPlugin {
    #[func]
    fn set_baked(&mut self, title: GString, is_baked: bool) {
        let node = self.edited.and_then(|id| Gd::<FootholdNavmesh3D>::try_from_instance_id(id).ok());
        let Some((mut node, mut history)) = node.zip(self.base_mut().get_undo_redo()) else { return };
        let before = node.get("baked");
        if is_baked && !node.bind_mut().bake() {
            return;
        }
        let after = if is_baked { node.get("baked") } else { PackedByteArray::new().to_variant() };
        history.create_action_ex(&title).custom_context(&node).done();
        history.add_do_property(&node, "baked", &after);
        history.add_undo_property(&node, "baked", &before);
        let _the_editor_may_call_back = self.base_mut();
        history.commit_action();
    }
}

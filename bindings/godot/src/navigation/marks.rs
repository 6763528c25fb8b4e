//! `FootholdNavLink3D` and `FootholdNavArea3D`.

use crate::convert::{flags, position, vec3};
use crate::lines::{Drawing, Lines};
use crate::space::Mark;
use crate::transform::decompose;
use foothold::*;
use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

/// Each of these nodes is in this group, which is not saved.
pub const GROUP: &str = "_foothold_navigation_marks";
/// An area's priority is in the bits of its key above these, since the core lets the highest key count.
pub const NAME_BITS: u32 = 24;

pub const LINK_COLOUR: Color = Color::from_rgba(1.0, 0.3, 0.9, 0.9);
pub const AREA_COLOUR: Color = Color::from_rgba(1.0, 0.6, 0.1, 0.9);
pub const CLOSED_COLOUR: Color = Color::from_rgba(1.0, 0.15, 0.1, 0.9);

pub trait MarkNode {
    /// What it is with its node at `frame`, with only its priority in the key; and its layers.
    fn mark(&self, frame: Transform3D) -> (Mark, u32);
}

/// A way between two places on a FootholdNavmesh3D that is not over the mesh, such as a lift or a teleporter.
///
/// It may be anywhere in the scene, and a change counts from the next tick. Foothold does not check that it can be
/// crossed. Drops and jumps are found without one.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FootholdNavLink3D {
    /// With this off, no path takes it.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// It leads back from its end to its start too.
    #[export]
    #[init(val = true)]
    bidirectional: bool,
    /// How it is crossed: one of FootholdNavmesh3D's `LINK_` constants.
    #[export(enum = (Walk = 1, Drop = 2, Jump = 3, Script = 4, Ladder = 5, Mantle = 6))]
    #[init(val = NAV_LINK_WALK)]
    kind: u32,
    /// Where the feet set off, in the node's space.
    #[export]
    start_position: Vector3,
    /// Where they arrive.
    #[export]
    #[init(val = Vector3::FORWARD * 2.0)]
    end_position: Vector3,
    /// What it costs besides its length, as metres of walking.
    #[export(range = (0.0, 100.0, or_greater, suffix = "m"))]
    cost: f32,
    /// The meshes with any of these layers have it.
    #[export(flags_3d_navigation)]
    #[init(val = 1)]
    navigation_layers: u32,

    outline: Outline,
    base: Base<Node3D>,
}

#[godot_api]
impl FootholdNavLink3D {
    /// A FootholdCharacter3D has begun to cross it, towards the global position `to`. On a `LINK_SCRIPT` it now waits
    /// to be brought there.
    #[signal]
    fn character_entered(character: Gd<Node3D>, to: Vector3);

    /// It has crossed, or has given up.
    #[signal]
    fn character_exited(character: Gd<Node3D>);
}

impl FootholdNavLink3D {
    /// The end that one at `place` is crossing to.
    pub fn far_end(&self, place: Vector3) -> Vector3 {
        let [start, end] = [self.start_position, self.end_position].map(|end| self.base().to_global(end));
        if self.bidirectional && place.distance_to(end) < place.distance_to(start) { start } else { end }
    }
}

#[godot_dyn]
impl MarkNode for FootholdNavLink3D {
    fn mark(&self, frame: Transform3D) -> (Mark, u32) {
        let [start, end] = [self.start_position, self.end_position].map(|end| position(frame * end));
        let mut link = NavLink::new(0, self.kind, start, end);
        link.flags = flags([(self.bidirectional, NAV_WAY_BOTH), (!self.enabled, NAV_WAY_DISABLED)]);
        link.cost = self.cost;
        (Mark::Link(link), self.navigation_layers)
    }
}

#[godot_api]
impl INode3D for FootholdNavLink3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        let (colour, ends) =
            (if self.enabled { LINK_COLOUR } else { CLOSED_COLOUR }, [self.start_position, self.end_position]);
        let (node, is_both_ways) = (self.base().clone(), self.bidirectional);
        self.outline.notice(node, what, |lines| lines.add_arrow(ends, is_both_ways, colour));
    }
}

/// A box in which the ground of a FootholdNavmesh3D costs more to cross, or cannot be crossed.
///
/// It may be anywhere in the scene. A new place or size counts once it has been baked in. A change of `closed` or
/// `cost` counts from the next tick, with no baking.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FootholdNavArea3D {
    /// The box, round the node's origin. It must take in the ground.
    #[export]
    #[init(val = Vector3::splat(2.0))]
    size: Vector3,
    /// No path enters it, as at a locked door.
    #[export]
    closed: bool,
    /// What each metre in it costs besides the metre itself, as metres of walking.
    #[export(range = (0.0, 100.0, or_greater))]
    cost: f32,
    /// Where areas overlap, that with the highest counts.
    #[export(range = (0.0, 255.0))]
    priority: u8,
    /// The meshes with any of these layers have it.
    #[export(flags_3d_navigation)]
    #[init(val = 1)]
    navigation_layers: u32,

    outline: Outline,
    base: Base<Node3D>,
}

#[godot_dyn]
impl MarkNode for FootholdNavArea3D {
    fn mark(&self, frame: Transform3D) -> (Mark, u32) {
        let mut placed = ColliderDesc::default();
        decompose(&mut placed, frame);
        let half = vec3(self.size / 2.0 * crate::convert::vector(placed.scale).abs());
        let mut area = NavArea::new(u32::from(self.priority) << NAME_BITS, placed.position, half, self.cost);
        (area.rotation, area.flags) = (placed.rotation, flags([(self.closed, NAV_AREA_CLOSED)]));
        (Mark::Area(area), self.navigation_layers)
    }
}

#[godot_api]
impl INode3D for FootholdNavArea3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        let (node, size) = (self.base().clone(), self.size);
        let colour = if self.closed { CLOSED_COLOUR } else { AREA_COLOUR };
        self.outline.notice(node, what, |lines| lines.add_box(Aabb::new(-size / 2.0, size), colour));
    }
}

/// What the editor draws of a link or an area.
#[derive(Default)]
struct Outline(Option<(Drawing, Lines)>);

impl Outline {
    /// Also puts the node in the group by which meshes find it.
    fn notice(&mut self, mut node: Gd<Node3D>, what: Node3DNotification, draw: impl FnOnce(&mut Lines)) {
        match what {
            Node3DNotification::ENTER_WORLD => {
                node.add_to_group(GROUP);
                node.set_process_internal(Engine::singleton().is_editor_hint());
            }
            Node3DNotification::EXIT_WORLD => self.0 = None,
            Node3DNotification::INTERNAL_PROCESS => {
                let Some(scene) = node.get_world_3d() else { return };
                let (drawing, shown) =
                    self.0.get_or_insert_with(|| (Drawing::new(scene.get_scenario()), Lines::default()));
                let mut lines = Lines::default();
                if node.is_visible_in_tree() {
                    draw(&mut lines);
                }
                if lines != *shown {
                    *shown = lines.clone();
                    drawing.show(lines);
                }
                drawing.set_transform(node.get_global_transform());
            }
            _ => {}
        }
    }
}

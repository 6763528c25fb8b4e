//! `FootholdNavmesh3D`, and the nodes that add links and areas to it.

mod baking;
mod drawing;
mod lifecycle;
mod marks;
mod placing;
mod queries;

pub use marks::FootholdNavLink3D;
pub use queries::path_dictionary;

use crate::convert::Refusals;
use crate::settings::with_settings;
use crate::world::WorldRef;
use foothold::*;
use godot::prelude::*;

with_settings! {
    /// Where characters can walk, drop and jump within a box round this node. Give it to a FootholdCharacter3D as its
    /// `navmesh`, and that finds its way to its goals.
    ///
    /// It starts from what was baked in the editor, or bakes itself over several frames. It then bakes again round
    /// each body that comes, goes or changes. Bodies are left out while they move. Under an AnimatableBody3D or a
    /// RigidBody3D it goes with that body. Its place and its settings are read when it is first used, and by `bake()`.
    #[derive(GodotClass)]
    #[class(tool, init, base = Node3D)]
    pub struct FootholdNavmesh3D {
        /// The box that it covers. If the node is turned, it covers the box round that along the world's axes.
        #[export]
        #[init(val = Vector3::new(40.0, 20.0, 40.0))]
        size: Vector3,
        /// The most work that it does in one tick, in units of about a microsecond. With zero it changes only in
        /// `update()` and `bake()`, and its box is not kept mirrored.
        #[export]
        #[init(val = 1000)]
        budget: u32,
        /// It has the FootholdNavLink3Ds and FootholdNavArea3Ds on these layers.
        #[export(flags_3d_navigation)]
        #[init(val = 1)]
        navigation_layers: u32,
        /// If set, the mesh is for characters like this one, whose size, shapes, steps, slope, jump, motor, moves,
        /// gravity and up take the place of the agent's settings.
        #[export]
        #[var(get, set, hint = NODE_TYPE, hint_string = "FootholdCharacter3D")]
        character: PhantomVar<Option<Gd<Node3D>>>,
        /// Draws it in play, with its links and the paths of the characters that go by it. The editor always does.
        #[export]
        debug_draw: bool,

        ..settings

        /// What `bake()` made, which is saved with the scene and serves at once in play.
        #[export(storage)]
        baked: PackedByteArray,

        character_id: Option<InstanceId>,
        world: Option<WorldRef>,
        /// The physics frame in which it entered the tree.
        entered: u64,
        status: NavmeshStatus,
        refusals: Refusals,
        picture: drawing::Picture,
        base: Base<Node3D>,
    }
}

#[godot_api]
impl FootholdNavmesh3D {
    /// There is a path to the goal.
    #[constant]
    const SEARCH_FOUND: u32 = SEARCH_FOUND;
    /// The start is off the mesh.
    #[constant]
    const SEARCH_NO_START: u32 = SEARCH_NO_START;
    /// The character has no goal, or no path to it yet.
    #[constant]
    const SEARCH_NO_GOAL: u32 = SEARCH_NO_GOAL;
    /// The goal cannot be reached. The path leads to the nearest place that can.
    #[constant]
    const SEARCH_PARTIAL: u32 = SEARCH_PARTIAL;
    /// No link: the way is over the mesh.
    #[constant]
    const LINK_NONE: u32 = NAV_LINK_NONE;
    /// A link that is walked straight across.
    #[constant]
    const LINK_WALK: u32 = NAV_LINK_WALK;
    /// A link on which a character walks off an edge.
    #[constant]
    const LINK_DROP: u32 = NAV_LINK_DROP;
    /// A link that is jumped.
    #[constant]
    const LINK_JUMP: u32 = NAV_LINK_JUMP;
    /// A link at whose start a character waits until a script has brought it to the end.
    #[constant]
    const LINK_SCRIPT: u32 = NAV_LINK_HOST;
    /// A link up or down a ladder. Only a character whose `moves` include that takes it.
    #[constant]
    const LINK_LADDER: u32 = NAV_LINK_LADDER;
    /// A link onto a ledge. Only a character that can mantle takes it.
    #[constant]
    const LINK_MANTLE: u32 = NAV_LINK_MANTLE;
    /// A query takes no `LINK_DROP`.
    #[constant]
    const PATH_NO_DROPS: u32 = NAV_PATH_NO_DROPS;
    /// A query takes no `LINK_JUMP`.
    #[constant]
    const PATH_NO_JUMPS: u32 = NAV_PATH_NO_JUMPS;
    /// A query may take a `LINK_LADDER`.
    #[constant]
    const PATH_LADDERS: u32 = NAV_PATH_LADDERS;
    /// A query may take a `LINK_MANTLE`.
    #[constant]
    const PATH_MANTLES: u32 = NAV_PATH_MANTLES;

    /// Baking has finished, for the first time or after a change.
    #[signal]
    fn updated();

    #[func]
    fn get_character(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.character_id?).ok()
    }

    #[func]
    fn set_character(&mut self, character: Option<Gd<Node3D>>) {
        self.character_id = character.map(|node| node.instance_id());
    }
}

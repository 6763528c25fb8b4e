//! What the characters of one physics space share: a core world, its mirror, and the work done once a frame.

mod frames;
mod gravity;
mod mounts;
mod navmeshes;
mod neighbourhood;
mod shapes;
mod shared;
mod signals;

pub use navmeshes::{Mark, MeshRecord, NavmeshNode};
pub use neighbourhood::MoveBounds;
pub use shared::{SharedSpace, WeakSpace};
pub use signals::Signals;

use crate::convert::{physics_dt, user_data};
use crate::mirror::{Mirror, Pass, Region};
use crate::parts::farthest;
use foothold::{
    Character, CharacterDesc, CharacterState, Collider, Error, Event, Result, SteeringState, World, WorldDesc,
};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use mounts::Mounts;
use navmeshes::Navmeshes;
use neighbourhood::Neighbourhood;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::rc::Rc;

/// Up to this many characters have their surroundings surveyed in every frame. More take turns.
const SURVEYS_PER_FRAME: u64 = 8;
/// Frames: the longest that a character waits for its turn.
const LONGEST_INTERVAL: u64 = 8;
/// Frames without a move after which a character's surroundings are no longer kept mirrored.
const IDLE_FRAMES: u64 = 60;
/// Seconds: the longest step that the core accepts. A space that was unused for longer catches up in one such step.
const LONGEST_STEP: f32 = 1.0;

/// A FootholdBody3D or a FootholdCharacter3D, as its world sees it.
pub trait CharacterNode {
    /// Gives the core whatever scripts have written to the node. Returns its character, if that is usable.
    fn sync(&mut self, space: &mut Space) -> Option<Character>;

    /// Gets ready for a world tick. Returns its character if the tick is to move it.
    fn begin_tick(&mut self, _space: &mut Space, _dt: f32) -> Option<Character> {
        None
    }

    /// Takes the outcome of a world tick.
    fn end_tick(&mut self, _state: CharacterState, _steering: &SteeringState) {}

    /// Adds a character with its settings and shapes, for a navigation mesh to be baked for. None if it has no motor.
    fn create_stand_in(&self, _world: &mut World) -> Option<Result<Character>> {
        None
    }

    /// Its character has entered or left one shape of an area.
    fn note_trigger(&mut self, _event: &Event) {}

    /// Takes the next signal that those events call for, with the instance id of its area.
    fn next_area_signal(&mut self) -> Option<(&'static str, u64)> {
        None
    }

    /// What a snapshot must keep of the node, besides the core's state.
    fn save(&self) -> SavedNode;

    /// Takes back `character`, which it had before it last left the tree, and which a restore has revived.
    fn reclaim(&mut self, character: Character);

    /// Goes back to what `save` returned. The core has been restored already.
    fn restore(&mut self, saved: &dyn Any, state: CharacterState);

    /// Follows its character, which has been loaded from bytes.
    fn follow_loaded(&mut self, state: CharacterState, desc: &CharacterDesc);
}

pub type NodeRef = DynGd<Node3D, dyn CharacterNode>;
pub type SavedNode = Rc<dyn Any>;

/// A character in the space, with its node.
pub struct Member {
    pub node: NodeRef,
    /// A FootholdBody3D's body in the physics server.
    pub rid: Rid,
    /// A FootholdCharacter3D's, while that is in the space.
    engine_body: Rid,
    pub is_drawn: bool,
    /// For each part of a body, the index of its shape.
    pub shape_indices: Vec<i32>,
    neighbourhood: Neighbourhood,
    /// The frame of its last move.
    moved_in: Option<u64>,
}

pub struct Space {
    /// Godot's physics space.
    pub rid: Rid,
    pub world: World,
    pub mirror: Mirror,
    pub members: FxHashMap<Character, Member>,
    pub mounts: Mounts,
    pub navmeshes: Navmeshes,
    by_node: FxHashMap<InstanceId, Character>,
    /// Stays mirrored whether or not anyone is near.
    pub kept: Option<Region>,
    /// Regions that stay mirrored until the frame beside each.
    held: Vec<(Region, u64)>,
    frame: u64,
    /// Frames between two surveys for one character.
    interval: u64,
    /// How many characters have ever joined. It gives each its turn to survey.
    joined: u64,
    is_threaded: bool,
    has_own_gravity: bool,
    /// The space's gravity has not been read in this pass.
    is_gravity_due: bool,
}

impl Space {
    pub fn new(rid: Rid) -> Result<Self> {
        let threading = ProjectSettings::singleton().get_setting_with_override("physics/3d/run_on_separate_thread");
        let is_threaded = threading.booleanize();
        let mut space = Self {
            rid,
            world: World::new(&WorldDesc::default())?,
            mirror: Mirror::new(rid, is_threaded),
            members: FxHashMap::default(),
            mounts: Mounts::default(),
            navmeshes: Navmeshes::default(),
            by_node: FxHashMap::default(),
            kept: None,
            held: Vec::new(),
            frame: 0,
            interval: 1,
            joined: 0,
            is_threaded,
            has_own_gravity: false,
            is_gravity_due: false,
        };
        space.follow_gravity();
        Ok(space)
    }

    /// A space for one job in the editor, where nothing steps and the server can always be read.
    pub fn apart(rid: Rid) -> Result<Self> {
        Ok(Self { is_threaded: false, ..Self::new(rid)? })
    }

    /// The error for when `can_read_server` is false.
    pub fn unreadable(what: &str) -> Error {
        Error::InvalidArgument(format!("with physics on its own thread, {what} can be read only in a physics frame"))
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn interval(&self) -> u64 {
        self.interval
    }

    pub fn join(&mut self, node: NodeRef, rid: Rid, desc: &CharacterDesc) -> Result<Character> {
        let character = self.world.create_character(desc)?;
        self.joined += 1;
        self.by_node.insert(node.instance_id_unchecked(), character);
        self.mirror.records.exceptions.invalidate_for(user_data(node.instance_id_unchecked()));
        if rid.is_valid() {
            self.mirror.set_is_character(rid, true);
        } else {
            self.mirror.has_met_bearer = true;
        }
        let neighbourhood = Neighbourhood::new(self.joined);
        self.members.insert(
            character,
            Member {
                node,
                rid,
                engine_body: Rid::Invalid,
                is_drawn: false,
                shape_indices: Vec::new(),
                neighbourhood,
                moved_in: None,
            },
        );
        Ok(character)
    }

    /// Keeps the mirror from taking `body` for a collider, since the core has it as `character` already.
    pub fn set_engine_body(&mut self, character: Character, body: Rid) {
        if let Some(member) = self.members.get_mut(&character).filter(|member| member.engine_body != body) {
            self.mirror.set_is_character(std::mem::replace(&mut member.engine_body, body), false);
            self.mirror.set_is_character(body, body.is_valid());
        }
    }

    pub fn leave(&mut self, character: Character) {
        self.set_engine_body(character, Rid::Invalid);
        if let Some(member) = self.members.remove(&character) {
            self.by_node.remove(&member.node.instance_id_unchecked());
            self.mirror.set_is_character(member.rid, false);
            self.mirror.records.exceptions.set(user_data(member.node.instance_id_unchecked()), Vec::new());
        }
        self.mounts.forget(character);
        // A restore may have taken it away already.
        let _ = self.world.destroy_character(character);
    }

    /// Gives the member that has `character` the `revived` one in its place.
    pub fn reclaim(&mut self, character: Character, revived: Character) {
        let Some(mut member) = self.members.remove(&character) else { return };
        self.mounts.forget(character);
        self.by_node.insert(member.node.instance_id_unchecked(), revived);
        member.node.dyn_bind_mut().reclaim(revived);
        self.members.insert(revived, member);
    }

    pub fn character_of(&self, node: InstanceId) -> Option<Character> {
        self.by_node.get(&node).copied()
    }

    /// Gives the core whatever has been written to the nodes.
    pub fn sync_nodes(&mut self) {
        self.sync_nodes_where(|_| true);
    }

    fn sync_nodes_where(&mut self, is_chosen: impl Fn(&Member) -> bool) {
        let nodes: Vec<_> = self.members.values().filter(|member| is_chosen(member)).map(|m| m.node.clone()).collect();
        for mut node in nodes {
            node.dyn_bind_mut().sync(self);
        }
    }

    /// With physics on its own thread, the server can be read only during a physics frame.
    pub fn can_read_server(&self) -> bool {
        !self.is_threaded || self.mirror.engine.is_in_physics_frame()
    }

    /// Updates the mirror and the characters, once in each physics frame. It skips `caller`, a node that is
    /// borrowed already and syncs itself.
    pub fn begin_frame(&mut self, caller: Option<InstanceId>) {
        // Frames count from one, so that zero can mean "never".
        let frame = self.mirror.engine.get_physics_frames() + 1;
        if frame != self.frame && self.can_read_server() {
            let frames = frame - std::mem::replace(&mut self.frame, frame);
            self.update(caller, frames, false);
        }
    }

    /// Reads everything again now, whatever has been read in this frame.
    pub fn sync(&mut self) {
        self.begin_frame(None);
        if self.can_read_server() {
            self.update(None, 1, true);
        }
    }

    /// One pass: follows the mirrored bodies, syncs idle nodes, makes the surveys that are due, and drops the colliders
    /// that no one is near. `frames` have gone by since the last.
    fn update(&mut self, caller: Option<InstanceId>, frames: u64, is_forced: bool) {
        self.is_gravity_due = true;
        // Any caller but a FootholdBody3D may feel it. With physics on its own thread, later may be too late.
        if caller.is_none() || self.mirror.has_met_bearer || self.is_threaded {
            self.catch_up_gravity();
        }
        let frame = self.frame;
        let dt = (frames as f32 * physics_dt(&self.mirror.engine)).min(LONGEST_STEP);
        let moved_within = |member: &Member, frames| member.moved_in.is_some_and(|moved| moved + frames >= frame);
        let (mut count, mut last_due, mut is_urgent) = (0_u64, 1, false);
        for member in self.members.values().filter(|member| moved_within(member, IDLE_FRAMES)) {
            count += 1;
            last_due = last_due.max(member.neighbourhood.due());
            is_urgent |= member.neighbourhood.is_urgent();
        }
        self.interval = count.div_ceil(SURVEYS_PER_FRAME).clamp(1, LONGEST_INTERVAL);
        let interval = if is_urgent { 1 } else { self.interval };
        let movers = self.members.iter().filter(|(_, member)| moved_within(member, 1)).map(|(&character, _)| character);
        self.mirror.follow(&mut self.world, Pass { dt, interval, surveyed_until: last_due - 1, is_forced }, movers);
        // A node that moved in the last frame will probably move in this one, and sync itself then.
        self.sync_nodes_where(|member| {
            (is_forced || !moved_within(member, 1)) && Some(member.node.instance_id_unchecked()) != caller
        });

        let Self { world, mirror, members, .. } = self;
        let is_active = |member: &&mut Member| moved_within(member, IDLE_FRAMES);
        for (&character, member) in members.iter_mut().filter(|(_, member)| is_active(member)) {
            if is_forced || member.neighbourhood.due() <= frame {
                world.state(character).iter().for_each(|state| member.neighbourhood.keep_up(state, dt));
                member.neighbourhood.survey(mirror, world, frame, self.interval);
            }
        }
        self.held.retain(|&(_, until)| until >= frame);
        for region in self.kept.iter().chain(self.held.iter().map(|(region, _)| region)) {
            mirror.survey(world, region, frame, &mut Vec::new());
        }
        // A body that lost a shape may have put another in its place, so those near it survey out of turn.
        let disturbed = std::mem::take(&mut mirror.disturbed);
        if !disturbed.is_empty() {
            for member in
                members.values_mut().filter(is_active).filter(|m| m.neighbourhood.relied_on(&disturbed, frame))
            {
                member.neighbourhood.survey(mirror, world, frame, self.interval);
            }
        }
        self.keep_navmeshes(is_forced, &disturbed);
        let Self { world, mirror, .. } = self;
        mirror.mirror_solids(world, frame);
        mirror.keep_frames(world, frame);
        mirror.drop_unwanted(world, frame);
    }

    /// Makes sure that all that `character` can reach in its next move is mirrored.
    pub fn prepare_move(&mut self, character: Character, bounds: MoveBounds) {
        let can_read_server = self.can_read_server();
        let Some(member) = self.members.get_mut(&character) else { return };
        member.moved_in = Some(self.frame);
        // A floor that has gone may have been replaced, as a terrain's chunks are.
        if bounds.floor != Collider::default() && self.mirror.origin(bounds.floor).is_none() {
            member.neighbourhood.invalidate();
        }
        if !member.neighbourhood.set_bounds(bounds, self.frame) && can_read_server {
            member.neighbourhood.survey(&mut self.mirror, &mut self.world, self.frame, self.interval);
        }
        self.apply_exceptions();
        // It weighs on them.
        if self.mirror.has_met_rigid_body {
            self.catch_up_gravity();
        }
    }

    /// Notes where `character` is in `state`, for its surveys, and whom it stands on. It also says whether to draw it.
    pub fn note_state(&mut self, character: Character, desc: &CharacterDesc, state: &CharacterState, is_drawn: bool) {
        if let (Some(member), Ok(shape)) = (self.members.get_mut(&character), self.world.shape(character)) {
            member.neighbourhood.move_to(MoveBounds::body(desc, shape, state).centre);
            member.is_drawn = is_drawn;
            self.mounts.note(character, state);
        }
    }

    /// The seconds in which a script has moved a character from `from` to `to`, if that takes its riders along.
    pub fn carry_time(&self, from: Vector3, to: Vector3) -> Option<f32> {
        /// Metres in one frame. More is a teleport.
        const LONGEST_CARRY: f32 = 2.0;
        (from != to && from.distance_to(to) <= LONGEST_CARRY).then(|| physics_dt(&self.mirror.engine).min(LONGEST_STEP))
    }

    /// Metres from the position of `character` within which all of it is.
    pub fn size_of(&self, character: Character) -> Result<f32> {
        Ok(self
            .world
            .shape(character)?
            .map_or(self.world.character_desc(character)?.height, |shape| farthest(shape).length()))
    }

    /// The body in the physics server, and the index of its shape, that is this collider or this part of a character.
    pub fn origin(&self, collider: Collider, character: Character, part: u32) -> Option<(Rid, i32)> {
        let of_member = |member: &Member| match member.engine_body {
            Rid::Invalid => (member.rid, member.shape_indices.get(part as usize).copied().unwrap_or(0)),
            engine_body => (engine_body, part as i32),
        };
        self.mirror.origin(collider).or_else(|| self.members.get(&character).map(of_member))
    }

    /// Mirrors `region` for the rest of this frame.
    pub fn prepare_query(&mut self, region: &Region) {
        self.begin_frame(None);
        if self.can_read_server() {
            self.mirror.survey(&mut self.world, region, self.frame, &mut Vec::new());
        } else if region.mask | region.monitored != 0 {
            self.mirror.warn_of_thread();
        }
    }

    /// Mirrors `region` until the end of the next frame, so that asking in every frame keeps its colliders alive.
    pub fn keep_for_a_frame(&mut self, region: &Region) {
        self.begin_frame(None);
        self.held.retain(|(held, _)| held != region);
        self.held.push((*region, self.frame + 1));
        self.prepare_query(region);
    }

    /// Makes every character survey before its next move. A restore or a load may have put it anywhere, or on anyone.
    pub fn invalidate_surveys(&mut self) {
        self.mirror.invalidate_exclusions();
        self.follow_gravity();
        for (&character, member) in &mut self.members {
            member.neighbourhood.invalidate();
            self.mounts.note(character, &self.world.state(character).unwrap_or_default());
        }
    }

    pub fn apply_exceptions(&mut self) {
        let characters =
            self.members.iter().map(|(&character, member)| (user_data(member.node.instance_id_unchecked()), character));
        self.mirror.apply_exceptions(&mut self.world, characters);
    }
}

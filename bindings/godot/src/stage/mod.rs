//! What the characters of one physics space share: a core world, its mirror, and the work done once a frame.

mod neighbourhood;
mod seat;
mod signals;

pub use neighbourhood::Reach;
pub use seat::{Seat, SharedStage, WeakStage};
pub use signals::Signals;

use crate::body::FootholdBody3D;
use crate::character::FootholdCharacter3D;
use crate::convert::{user_data, vec3};
use crate::mirror::{Mirror, Pass, Region};
use foothold::{Character, CharacterDesc, Collider, Result, World, WorldDesc};
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use neighbourhood::Neighbourhood;
use rustc_hash::FxHashMap;

/// Up to this many characters have their surroundings surveyed in every frame. More take turns.
const SURVEYS_PER_FRAME: u64 = 8;
/// The longest that a character waits for its turn.
const LONGEST_INTERVAL: u64 = 8;
/// A character that has not moved for this many frames needs no surroundings.
const IDLE_FRAMES: u64 = 60;

#[derive(Clone)]
pub enum Performer {
    Body(Gd<FootholdBody3D>),
    Character(Gd<FootholdCharacter3D>),
}

impl Performer {
    pub fn instance_id(&self) -> InstanceId {
        match self {
            Self::Body(node) => node.instance_id_unchecked(),
            Self::Character(node) => node.instance_id_unchecked(),
        }
    }

    /// Brings the core up to date with a node that is not moving itself.
    fn refresh(&mut self, stage: &mut Stage) {
        match self {
            Self::Body(node) => node.bind_mut().refresh_idle(stage),
            Self::Character(node) => drop(node.bind_mut().refresh(stage)),
        }
    }
}

pub struct Member {
    pub node: Performer,
    /// Its body in the physics server, if it has one.
    pub rid: Rid,
    pub is_drawn: bool,
    neighbourhood: Neighbourhood,
    moved_in: Option<u64>,
}

pub struct Stage {
    pub world: World,
    pub mirror: Mirror,
    pub members: FxHashMap<Character, Member>,
    /// Stays mirrored whether or not anyone is near.
    pub kept: Option<Region>,
    /// The same for a while, each with its last frame.
    held: Vec<(Region, u64)>,
    frame: u64,
    /// Frames between two surveys for one character.
    interval: u64,
    joined: u64,
    is_threaded: bool,
}

impl Stage {
    pub fn new(space: Rid) -> Result<Self> {
        let mirror = Mirror::new(space);
        let parameter = |which| mirror.server.area_get_param(space, which);
        let mut desc = WorldDesc::default();
        desc.gravity = vec3(
            parameter(AreaParameter::GRAVITY_VECTOR).to::<Vector3>() * parameter(AreaParameter::GRAVITY).to::<f32>(),
        );
        let is_threaded = ProjectSettings::singleton().get_setting("physics/3d/run_on_separate_thread").booleanize();
        let world = World::new(&desc)?;
        Ok(Self {
            world,
            mirror,
            members: FxHashMap::default(),
            kept: None,
            held: Vec::new(),
            frame: 0,
            interval: 1,
            joined: 0,
            is_threaded,
        })
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn interval(&self) -> u64 {
        self.interval
    }

    fn join(&mut self, node: Performer, rid: Rid, desc: &CharacterDesc) -> Result<Character> {
        let character = self.world.create_character(desc)?;
        self.joined += 1;
        self.mirror.ledger.exceptions.note_new_part(user_data(node.instance_id()));
        if rid.is_valid() {
            self.mirror.set_is_character(rid, true);
        }
        let neighbourhood = Neighbourhood::new(self.joined);
        self.members.insert(character, Member { node, rid, is_drawn: false, neighbourhood, moved_in: None });
        Ok(character)
    }

    pub fn leave(&mut self, character: Character) {
        if let Some(member) = self.members.remove(&character) {
            self.mirror.set_is_character(member.rid, false);
            self.mirror.ledger.exceptions.set(user_data(member.node.instance_id()), Vec::new());
        }
        // A restore may have taken it away already.
        let _ = self.world.destroy_character(character);
    }

    /// For a member whose character a restore has taken away: it gets a new one.
    pub fn rejoin(&mut self, character: Character) {
        let node = self.members.get(&character).map(|member| member.node.clone());
        self.leave(character);
        node.into_iter().for_each(|mut node| node.refresh(self));
    }

    pub fn characters(&self) -> impl Iterator<Item = Gd<FootholdCharacter3D>> {
        self.members.values().filter_map(|member| match &member.node {
            Performer::Character(node) => Some(node.clone()),
            Performer::Body(_) => None,
        })
    }

    /// Gives the core whatever has been written to the nodes.
    pub fn refresh_all(&mut self) {
        self.refresh_where(|_| true);
    }

    fn refresh_where(&mut self, is_chosen: impl Fn(&Member) -> bool) {
        let nodes: Vec<_> = self.members.values().filter(|member| is_chosen(member)).map(|m| m.node.clone()).collect();
        nodes.into_iter().for_each(|mut node| node.refresh(self));
    }

    /// With physics on its own thread, the server can be read only during a physics frame.
    fn can_read_server(&self) -> bool {
        !self.is_threaded || self.mirror.engine.is_in_physics_frame()
    }

    /// Brings everything up to date, once in each physics frame. `caller` is a node that is borrowed already.
    pub fn begin_frame(&mut self, caller: Option<InstanceId>) {
        // From one, so that zero is before every frame.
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

    fn update(&mut self, caller: Option<InstanceId>, frames: u64, is_forced: bool) {
        let frame = self.frame;
        let dt = (frames as f32 * physics_dt(&self.mirror.engine)).min(1.0);
        let moved_within = |member: &Member, frames| member.moved_in.is_some_and(|moved| moved + frames >= frame);
        let (mut count, mut last_due, mut is_urgent) = (0_u64, 1, false);
        for member in self.members.values().filter(|member| moved_within(member, IDLE_FRAMES)) {
            count += 1;
            last_due = last_due.max(member.neighbourhood.due());
            is_urgent |= member.neighbourhood.is_urgent();
        }
        self.interval = count.div_ceil(SURVEYS_PER_FRAME).clamp(1, LONGEST_INTERVAL);
        let interval = if is_urgent { 1 } else { self.interval };
        self.mirror.follow(&mut self.world, Pass { dt, interval, surveyed_until: last_due - 1, is_forced });
        self.refresh_where(|member| {
            (is_forced || !moved_within(member, 1)) && Some(member.node.instance_id()) != caller
        });

        let Self { world, mirror, members, .. } = self;
        let is_active = |member: &&mut Member| moved_within(member, IDLE_FRAMES);
        for member in members.values_mut().filter(is_active) {
            if is_forced || member.neighbourhood.due() <= frame {
                member.neighbourhood.survey(mirror, world, frame, self.interval);
            }
        }
        self.held.retain(|&(_, until)| until >= frame);
        for region in self.kept.iter().chain(self.held.iter().map(|(region, _)| region)) {
            mirror.survey(world, region, frame, &mut Vec::new());
        }
        let disturbed = std::mem::take(&mut mirror.disturbed);
        if !disturbed.is_empty() {
            for member in
                members.values_mut().filter(is_active).filter(|m| m.neighbourhood.relied_on(&disturbed, frame))
            {
                member.neighbourhood.survey(mirror, world, frame, self.interval);
            }
        }
        mirror.drop_unwanted(world, frame);
    }

    /// Makes sure that all that `character` can reach in its next move is mirrored.
    pub fn prepare_move(&mut self, character: Character, reach: Reach) {
        let can_read_server = self.can_read_server();
        let Some(member) = self.members.get_mut(&character) else { return };
        member.moved_in = Some(self.frame);
        // A floor that has gone may have been replaced, as a terrain's chunks are.
        if reach.floor != Collider::default() && self.mirror.origin(reach.floor).is_none() {
            member.neighbourhood.forget();
        }
        if !member.neighbourhood.ask(reach, self.frame) && can_read_server {
            member.neighbourhood.survey(&mut self.mirror, &mut self.world, self.frame, self.interval);
        }
        self.apply_exceptions();
    }

    /// Hands the engine the pushes of the last move or tick, and takes its events.
    pub fn conclude(&mut self) -> Signals {
        crate::mirror::apply_impulses(&mut self.world, &mut self.mirror.server);
        Signals::take(self)
    }

    /// Resizes `character`, which has the settings `desc`, if there is room.
    pub fn resize(&mut self, character: Character, desc: &CharacterDesc, radius: f32, height: f32) -> Result<bool> {
        let mut resized = *desc;
        (resized.radius, resized.height) = (radius, height);
        let reach = Reach::new(&resized, &self.world.state(character)?, 0.0, 0.0);
        if self.can_read_server() {
            self.mirror.survey(&mut self.world, &reach.region, self.frame, &mut Vec::new());
        }
        self.apply_exceptions();
        self.world.resize(character, radius, height)
    }

    /// The next survey for `character` is made round `centre`.
    pub fn note_place(&mut self, character: Character, centre: Vector3, is_drawn: bool) {
        if let Some(member) = self.members.get_mut(&character) {
            member.neighbourhood.move_to(centre);
            member.is_drawn = is_drawn;
        }
    }

    /// Mirrors `region` for the rest of this frame.
    pub fn prepare_query(&mut self, region: &Region) {
        self.begin_frame(None);
        if self.can_read_server() {
            self.mirror.survey(&mut self.world, region, self.frame, &mut Vec::new());
        }
    }

    /// Mirrors `region` until the end of the next frame, so that asking in every frame keeps its colliders alive.
    pub fn keep_for_a_frame(&mut self, region: &Region) {
        self.begin_frame(None);
        self.held.retain(|(held, _)| held != region);
        self.held.push((*region, self.frame + 1));
        self.prepare_query(region);
    }

    /// After a restore, what was surveyed for each character no longer holds.
    pub fn forget_surveys(&mut self) {
        self.mirror.retell_probe();
        self.members.values_mut().for_each(|member| member.neighbourhood.forget());
    }

    fn apply_exceptions(&mut self) {
        let characters =
            self.members.iter().map(|(&character, member)| (user_data(member.node.instance_id()), character));
        self.mirror.apply_exceptions(&mut self.world, characters);
    }
}

/// Seconds of game time in one physics frame.
pub fn physics_dt(engine: &Engine) -> f32 {
    (engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second())) as f32
}

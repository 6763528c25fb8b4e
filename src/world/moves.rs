//! Giving characters moves and layered motions, and the probes that those use.

use super::World;
use super::actor::Actor;
use super::job::Job;
use super::replay::recorded;
use crate::character::facing::level_facing;
use crate::character::{Context, ride};
use crate::collide::{Hands, wall};
use crate::modes::Mode;
use crate::modes::moves::{Layer, Moves};
use crate::record::*;
use crate::scene::Neighbours;
use arrayvec::ArrayVec;

/// Metres: the furthest that a probe for a ledge or a wall looks.
const FARTHEST_PROBE: f32 = 1000.0;

impl World {
    /// Gives a character moves, or changes their settings. `None` takes them all away, with its layered motions and
    /// what is forced and forbidden; it then stands up whether or not there is room.
    pub fn set_moves(&mut self, character: Character, desc: Option<&MovesDesc>) -> Result<()> {
        recorded!(self.set_moves(character, desc));
        let (slot, desc) = (self.slot(character)?, desc.map(MovesDesc::checked).transpose()?);
        let standing = self.actors.at(slot).standing_rules().clone();
        if let Some(desc) = desc {
            let moves = self.moves_mut(slot);
            (moves.desc, moves.is_set) = (desc, true);
        } else {
            self.interrupt_moves(slot);
            self.actors.at_mut(slot).moves = None;
        }
        self.give_rules(slot, standing);
        self.refresh_proxy(slot);
        Ok(())
    }

    /// The settings of its moves, if it has been given any.
    pub fn moves(&self, character: Character) -> Result<Option<MovesDesc>> {
        let moves = self.actors.at(self.slot(character)?).moves.as_deref();
        Ok(moves.filter(|moves| moves.is_set).map(|moves| moves.desc))
    }

    /// What it has besides its [`World::state`], after its last tick or move.
    pub fn moves_state(&self, character: Character) -> Result<MovesState> {
        let Actor { controller, moves, .. } = self.actors.at(self.slot(character)?);
        let plain = MovesState { height: controller.rules.height, ..MovesState::default() };
        Ok(moves.as_ref().map_or(plain, |moves| moves.state(controller, &self.scene)))
    }

    /// From its next tick it takes this mode wherever that is possible, whatever its settings, and no other; `MODE_NONE`
    /// frees it. Unlike a change of its description, this is among the bytes of [`World::save_character`].
    pub fn force_mode(&mut self, character: Character, mode: u32) -> Result<()> {
        recorded!(self.force_mode(character, mode));
        let slot = self.slot(character)?;
        if mode > MODE_WALL_RUN || mode == MODE_CRAWL {
            return Err(check::invalid("mode", mode, "one of the MODE_ values, and not MODE_CRAWL"));
        }
        if mode != MODE_NONE || self.actors.at(slot).moves.is_some() {
            self.moves_mut(slot).forced = mode;
        }
        Ok(())
    }

    /// From its next tick it leaves this mode and does not take it, or it may again. A mantle or a vault is finished.
    pub fn forbid_mode(&mut self, character: Character, mode: u32, is_forbidden: bool) -> Result<()> {
        recorded!(self.forbid_mode(character, mode, is_forbidden));
        let slot = self.slot(character)?;
        if mode != MODE_FLY && !(MODE_LADDER..=MODE_WALL_RUN).contains(&mode) {
            return Err(check::invalid("mode", mode, "MODE_FLY, or from MODE_LADDER to MODE_WALL_RUN"));
        }
        if is_forbidden || self.actors.at(slot).moves.is_some() {
            let forbidden = &mut self.moves_mut(slot).forbidden;
            *forbidden = *forbidden & !(1 << mode) | u32::from(is_forbidden) << mode;
        }
        Ok(())
    }

    /// Layers a motion on a character's ticks, from the next. It needs no moves, and can have eight at once.
    pub fn add_motion(&mut self, character: Character, desc: &MotionDesc) -> Result<()> {
        recorded!(self.add_motion(character, desc));
        let slot = self.slot(character)?;
        self.check_motion(slot, desc)?;
        let layer = Layer::new(desc, &self.scene);
        if self.actors.at(slot).moves.as_ref().is_some_and(|moves| !moves.layers.have_room_for(&layer)) {
            return check::count("the number of the character's motions", MOST_MOTIONS + 1, MOST_MOTIONS as u32);
        }
        self.in_use.chasing |= desc.character.id != 0;
        self.moves_mut(slot);
        let Actor { controller, moves, .. } = self.actors.at_mut(slot);
        let context = Context::new(&self.scene, self.gravity, 0.0);
        moves.iter_mut().for_each(|moves| moves.add_motion(layer, controller, &context));
        self.refresh_proxy(slot);
        Ok(())
    }

    fn check_motion(&self, slot: usize, desc: &MotionDesc) -> Result<()> {
        desc.check()?;
        check::position("position", desc.position)?;
        let (collider, other, actor) = (desc.collider, desc.character, self.actors.at(slot));
        if actor.crawler.is_some() || Mode::is_driven(&actor.controller) {
            let why = "character crawls or is force-driven, so it takes no layered motion; give it an impulse";
            return Err(Error::InvalidArgument(why.into()));
        } else if desc.kind == MOTION_KNOCKBACK && desc.duration == 0.0 {
            return Err(check::invalid("duration", desc.duration, "more than 0 for a knockback"));
        } else if collider.id != 0 && (desc.kind != MOTION_MOVE_TO || other.id != 0) {
            return Err(check::invalid("collider", format_args!("set"), "null, except in a move to a position"));
        } else if other.id != 0 && desc.kind != MOTION_MOVE_TO {
            return Err(check::invalid("desc.character", format_args!("set"), "null, except in a move to a place"));
        }
        (collider.id != 0).then(|| self.collider_slot(collider)).transpose()?;
        if other.id != 0 && self.scene.proxies.roster.checked_slot("desc.character", other.id)? == slot {
            return Err(check::invalid("desc.character", format_args!("itself"), "another character"));
        }
        Ok(())
    }

    /// Ends the layered motion with this tag, or with 0 all of them, as if its time had run out.
    pub fn stop_motion(&mut self, character: Character, tag: u64) -> Result<()> {
        recorded!(self.stop_motion(character, tag));
        let Actor { controller, moves, .. } = self.actors.at_mut(self.slot(character)?);
        moves.iter_mut().for_each(|moves| moves.layers.stop(tag, controller.motion.position, &self.scene));
        Ok(())
    }

    /// The ledge within `reach` metres of a character's front, along `direction`, that is above its step height and at
    /// most `height` above its feet. Of several, it is the lowest that it can get onto or over. Nothing changes.
    pub fn find_ledge(&mut self, character: Character, direction: Vec3, reach: f32, height: f32) -> Result<Ledge> {
        let (slot, given) = (self.slot(character)?, check::vector("direction", direction, LIMITS.length)?);
        let along_up = || check::invalid("direction", given.to_array(), "one that is not along the character's up");
        let direction = level_facing(given, self.actors[slot].motion.up).ok_or_else(along_up)?;
        let reach = check::up_to("reach", reach, 0.0, FARTHEST_PROBE)?;
        let heights = [self.actors[slot].rules.desc.step_height, check::up_to("height", height, 0.0, FARTHEST_PROBE)?];
        let depth = self.moves(character)?.unwrap_or_default().vault_depth;
        Ok(self.with_carried(slot, |Actor { controller, .. }, context, scratch| {
            let (frame, axes, position) = (controller.frame(), controller.axes_in_frame(), controller.motion.position);
            let mut body = controller.body(context, &mut scratch.workspace);
            body.probe.rays = None;
            let mut lowest = None;
            let best = Hands::new(body, axes).find(frame.vector_to_local(direction), reach, heights, |hands, edge| {
                let (onto, over) =
                    (!hands.is_step(edge)).then(|| (hands.way_onto(edge), hands.way_over(edge, depth)))?;
                let ledge = Ledge {
                    flags: LEDGE_FOUND | onto.map_or(0, |_| LEDGE_CAN_MANTLE) | over.map_or(0, |_| LEDGE_CAN_VAULT),
                    height: edge.height,
                    position: Position::of(frame.point_to_world(edge.point)),
                    landing: Position::of(
                        onto.map(|way| position + frame.vector_to_world(way[3]).as_dvec3()).unwrap_or_default(),
                    ),
                    collider: Collider { id: edge.collider },
                    normal: Vec3::of(frame.vector_to_world(edge.normal)),
                    reserved: 0,
                };
                lowest.get_or_insert(ledge);
                (ledge.flags != LEDGE_FOUND).then_some(ledge)
            });
            best.map(|(_, ledge)| ledge).or(lowest).unwrap_or_default()
        }))
    }

    /// The nearest wall within `reach` metres of a character that it could slide, run or jump on. The hit's distance is
    /// the gap beyond its skin. Nothing changes.
    pub fn find_wall(&mut self, character: Character, reach: f32) -> Result<Option<Hit>> {
        let (slot, reach) = (self.slot(character)?, check::up_to("reach", reach, 0.0, FARTHEST_PROBE)?);
        Ok(self.with_carried(slot, |Actor { controller, .. }, context, scratch| {
            let mut body = controller.body(context, &mut scratch.workspace);
            body.probe.filter.neighbours = Neighbours::None;
            let (contact, frame) = (wall::nearest(&mut body, reach + crate::collide::TOUCH)?, body.probe.frame);
            let (point, normal) = (frame.point_to_world(contact.point), frame.vector_to_world(contact.normal));
            let hit = context.scene.hit(contact.source.id, contact.triangle, point, normal, HIT_WALL);
            Some(Hit { distance: contact.gap(glam::Vec3::ZERO).max(0.0), own_part: contact.part.into(), ..hit })
        }))
    }

    /// Wakes it, and gives it moves with no settings if it has none.
    fn moves_mut(&mut self, slot: usize) -> &mut Moves {
        self.in_use.modes = true;
        self.wake(slot);
        let actor = self.actors.at_mut(slot);
        let mode = actor.mode();
        actor.moves.get_or_insert_with(|| Box::new(Moves::new(&actor.controller, mode)))
    }

    pub(super) fn interrupt_moves(&mut self, slot: usize) {
        let Actor { controller, moves, .. } = self.actors.at_mut(slot);
        moves.iter_mut().for_each(|moves| moves.interrupt(controller, &Context::new(&self.scene, self.gravity, 0.0)));
    }

    /// Its mode, its progress in that, and the `STATE_` bits of its moves.
    #[inline]
    pub(super) fn mode_of(&self, slot: usize) -> (u32, f32, u32) {
        let actor = self.actors.at(slot);
        let (progress, flags) =
            actor.moves.as_ref().map_or((0.0, 0), |it| (it.progress(), it.flags(&actor.controller)));
        (actor.mode(), progress, flags)
    }

    /// Tells each motion that goes to a character where that will be after this tick, if it goes on as it is.
    #[inline(always)]
    pub(super) fn aim_motions(&mut self, job: Job, dt: f32) {
        match job {
            _ if !self.in_use.chasing => {}
            Job::TickAll => (0..self.actors.slots.len()).for_each(|slot| self.aim_motions_of(slot, dt)),
            Job::Tick(slot) => self.aim_motions_of(slot, 0.0),
            Job::Move(..) | Job::Snap(_) => {}
        }
    }

    fn aim_motions_of(&mut self, slot: usize, dt: f32) {
        let Some(moves) = self.actors.slots[slot].as_mut().and_then(|actor| actor.moves.as_mut()) else { return };
        let chased: ArrayVec<u64, MOST_MOTIONS> = moves.layers.chased().map(|(id, _)| id).collect();
        for (index, id) in chased.into_iter().enumerate() {
            let Some(other) = self.scene.proxies.roster.slot(id).map(|other| &self.actors[other]) else { continue };
            let way = ride::pending_carry(other, self.scene.platforms()) + (other.own_velocity() * dt).as_dvec3();
            let place = displaced(other.motion.position, way);
            let aim = self.actors.at_mut(slot).moves.as_mut().and_then(|moves| moves.layers.chased().nth(index));
            aim.into_iter().for_each(|(_, aim)| *aim = place);
        }
    }
}

//! The moves of a `FootholdCharacter3D`: its modes, its layered motions and its probes.

use super::FootholdCharacter3D;
use crate::convert::{hit_dictionary, object, point, position, vec3, vector};
use crate::mirror::{Passenger, Region};
use crate::moves::{desc_of, motion};
use crate::space::Space;
use foothold::*;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

#[godot_api(secondary)]
impl FootholdCharacter3D {
    /// How it is moving: one of FootholdMoves' `MODE_` constants.
    #[func]
    fn get_move_mode(&self) -> u32 {
        self.state.mode
    }

    /// All that an animation needs besides `velocity`: `mode`; `progress` through a mantle, a vault or a wall run, from
    /// 0 to 1; the `hold` node that it holds or swims in, with `hold_position` for its hands and `hold_normal`;
    /// `water_depth` from its feet; its present `height`; `air_jumps_left`; the number of `motions`; `forced_mode`;
    /// `forbidden_modes`, with the bit `1 << mode` for each; and the flags `crouching`, `sprinting`, `in_water` and
    /// `underwater`.
    #[func]
    fn get_moves_state(&self) -> VarDictionary {
        let (state, (moves, hold)) = (&self.state, self.moves_state().unwrap_or_default());
        vdict! {
            "mode" => state.mode,
            "progress" => state.mode_progress,
            "hold" => &object(hold).to_variant(),
            "hold_position" => point(moves.hold_position),
            "hold_normal" => vector(moves.hold_normal),
            "water_depth" => moves.water_depth,
            "height" => moves.height,
            "air_jumps_left" => moves.air_jumps_left,
            "motions" => moves.motions,
            "forced_mode" => moves.forced_mode,
            "forbidden_modes" => moves.forbidden_modes,
            "crouching" => state.flags & STATE_CROUCHING != 0,
            "sprinting" => state.flags & STATE_SPRINTING != 0,
            "in_water" => state.flags & STATE_IN_WATER != 0,
            "underwater" => state.flags & STATE_UNDERWATER != 0,
        }
    }

    /// From its next tick it takes this mode wherever that is possible, whatever its settings, and no other.
    /// `MODE_NONE` frees it.
    #[func]
    fn force_mode(&mut self, mode: u32) {
        self.call_core(|_, space, character| space.world.force_mode(character, mode));
    }

    /// From its next tick it leaves this mode and does not take it; or with `forbidden` false, it may again.
    #[func]
    fn forbid_mode(&mut self, mode: u32, #[opt(default = true)] forbidden: bool) {
        self.call_core(|_, space, character| space.world.forbid_mode(character, mode, forbidden));
    }

    /// Layers a motion on its ticks for `duration` seconds, or for one tick. It needs no `moves`, and can have eight at
    /// once. `kind`, `mix` and `finish` are FootholdMoves' `MOTION_`, `MIX_` and `FINISH_` constants. `vector` is along
    /// the world's axes. A `tag` other than 0 names the motion, which replaces any with the same.
    #[func]
    #[allow(clippy::too_many_arguments, reason = "most are optional")]
    fn add_motion(
        &mut self,
        kind: u32,
        vector: Vector3,
        #[opt(default = 0.0)] duration: f32,
        #[opt(default = 0)] tag: i64,
        #[opt(default = 0)] mix: u32,
        #[opt(default = 0)] finish: u32,
        #[opt(default = 100000.0)] finish_speed: f32,
    ) -> bool {
        let desc = motion(kind, vector, duration, tag, (mix, finish, finish_speed));
        self.call_core(|_, space, character| space.world.add_motion(character, &desc)).is_some()
    }

    /// Layers a motion that gets it to `offset` from `target` in `duration` seconds. That is a Vector3 or a Node3D.
    /// A Foothold character is followed, and any other node goes with the PhysicsBody3D that it is, or is under.
    /// The other arguments are those of `add_motion()`.
    #[func]
    #[allow(clippy::too_many_arguments, reason = "most are optional")]
    fn add_motion_to(
        &mut self,
        target: Variant,
        duration: f32,
        #[opt(default = Vector3::ZERO)] offset: Vector3,
        #[opt(default = 0)] tag: i64,
        #[opt(default = 0)] mix: u32,
        #[opt(default = 0)] finish: u32,
        #[opt(default = 100000.0)] finish_speed: f32,
    ) -> bool {
        let mut desc = motion(MOTION_MOVE_TO, Vector3::ZERO, duration, tag, (mix, finish, finish_speed));
        let added = self.call_core(|this, space, character| {
            let (place, node) = this.locate(&target)?;
            let lineage = || std::iter::successors(node.clone(), |node| node.get_parent_node_3d());
            desc.position = position(place + offset);
            if let Some((other, node)) = lineage().find_map(|it| Some((space.character_of(it.instance_id())?, it))) {
                let feet = point(space.world.state(other)?.position);
                let origin = node.get_global_position();
                // A FootholdCharacter3D's origin is its position, even if that has only just been written.
                let from = if node.is_class("CharacterBody3D") { feet } else { origin };
                (desc.character, desc.vector) = (other, vec3(place + offset - from));
            } else if let Some(body) = lineage().find_map(|node| node.try_cast::<PhysicsBody3D>().ok()) {
                desc.collider = space.frame_of(&body)?;
                // The core has the body where the physics server does, which may be a frame from where its node is.
                let in_core = space.mirror.transform_of(desc.collider).unwrap_or(body.get_global_transform());
                desc.position = position(in_core * body.to_local(place + offset));
                space.mirror.records.frames.insert(Passenger::MotionOf(character, desc.collider), desc.collider);
            }
            space.world.add_motion(character, &desc)
        });
        added.is_some()
    }

    /// Ends the layered motion with this tag, or with 0 all of them, as if its time had run out.
    #[func]
    fn stop_motion(&mut self, #[opt(default = 0)] tag: i64) {
        self.call_core(|_, space, character| space.world.stop_motion(character, tag as u64));
    }

    /// The ledge within `reach` metres of its front, along `direction`, that is above its step height and at most
    /// `max_height` above its feet: the hand-hold's `position`, `normal` and `height`; `collider`; `can_mantle`, with its
    /// `landing` on top; and `can_vault`. Empty if there is none.
    #[func]
    fn find_ledge(&mut self, direction: Vector3, reach: f32, max_height: f32) -> VarDictionary {
        let ledge = self.call_core(|this, space, character| {
            let depth = desc_of(this.moves.as_ref()).unwrap_or_default().vault_depth;
            this.mirror_probe(space, character, max_height, reach + depth)?;
            let ledge = space.world.find_ledge(character, vec3(direction), reach, max_height)?;
            Ok(space.world.collider_desc(ledge.collider).ok().map(|owner| (ledge, owner.user_data)))
        });
        ledge.flatten().map_or_else(VarDictionary::new, |(ledge, owner)| {
            vdict! {
                "position" => point(ledge.position),
                "normal" => vector(ledge.normal),
                "height" => ledge.height,
                "collider" => &object(owner).to_variant(),
                "can_mantle" => ledge.flags & LEDGE_CAN_MANTLE != 0,
                "landing" => point(ledge.landing),
                "can_vault" => ledge.flags & LEDGE_CAN_VAULT != 0,
            }
        })
    }

    /// The nearest wall within `reach` metres that it could slide, run or jump on, as FootholdWorld's queries give a
    /// hit. Empty if there is none.
    #[func]
    fn find_wall(&mut self, reach: f32) -> VarDictionary {
        let hit = self.call_core(|this, space, character| {
            this.mirror_probe(space, character, 0.0, reach)?;
            space.world.find_wall(character, reach)
        });
        hit.flatten().as_ref().map_or_else(VarDictionary::new, hit_dictionary)
    }
}

impl FootholdCharacter3D {
    /// With the user value of what it holds. The world must be unlocked.
    fn moves_state(&self) -> Option<(MovesState, u64)> {
        let registration = self.registration.as_ref()?;
        let world = &registration.world.space.lock()?.world;
        let state = world.moves_state(registration.character()).ok()?;
        Some((state, world.collider_desc(state.hold_collider).map_or(0, |desc| desc.user_data)))
    }

    /// Its capsule's height in `state`. The world must be unlocked.
    pub(super) fn height_in(&self, state: &CharacterState, standing: f32) -> f32 {
        let crouched = (state.flags & STATE_CROUCHING != 0).then(|| self.moves_state()).flatten();
        crouched.map_or(standing, |(moves, _)| moves.height)
    }

    pub(super) fn refresh_moves(&mut self, space: &mut Space, character: Character) {
        let desc = desc_of(self.moves.as_ref());
        if space.world.moves(character) != Ok(desc) {
            let node = self.to_gd();
            self.refusals.report("moves", space.world.set_moves(character, desc.as_ref()), &node);
        }
    }

    /// Mirrors what is within `reach` of it, both where it is and `rise` metres higher.
    fn mirror_probe(&self, space: &mut Space, character: Character, rise: f32, reach: f32) -> Result<()> {
        let (state, size) = (space.world.state(character)?, space.size_of(character)?);
        for rise in [0.0, rise] {
            let centre = point(state.position) + vector(state.up) * (rise + size / 2.0);
            space.prepare_query(&Region::sphere(centre, 2.0 * size + rise / 2.0 + reach, self.collision_mask));
        }
        space.apply_exceptions();
        Ok(())
    }
}

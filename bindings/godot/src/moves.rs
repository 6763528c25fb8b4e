//! `FootholdMoves`: the settings of a character's moves, and the arguments of its layered motions.

use crate::convert::vec3;
use crate::settings::with_settings;
use foothold::*;
use godot::prelude::*;

with_settings! {
    /// What a FootholdCharacter3D can do besides walking and jumping. Many characters can share one.
    ///
    /// As it is made, it climbs bodies in the group `foothold_ladder`, swims in Area3Ds in the group `foothold_water`,
    /// crouches and sprints. The other moves are switched on here.
    #[derive(GodotClass)]
    #[class(init, base = Resource)]
    pub struct FootholdMoves {
        ..settings
    }
}

#[godot_api]
impl FootholdMoves {
    /// No mode: nothing is forced.
    #[constant]
    const MODE_NONE: u32 = MODE_NONE;
    /// It is on the floor.
    #[constant]
    const MODE_WALK: u32 = MODE_WALK;
    /// It is in the air, rising or falling.
    #[constant]
    const MODE_FALL: u32 = MODE_FALL;
    /// It flies.
    #[constant]
    const MODE_FLY: u32 = MODE_FLY;
    /// It is `crawling`.
    #[constant]
    const MODE_CRAWL: u32 = MODE_CRAWL;
    /// It is on a ladder.
    #[constant]
    const MODE_LADDER: u32 = MODE_LADDER;
    /// It swims, at the surface or under it.
    #[constant]
    const MODE_SWIM: u32 = MODE_SWIM;
    /// It pulls itself up onto a ledge, off the top of a ladder, or out of water.
    #[constant]
    const MODE_MANTLE: u32 = MODE_MANTLE;
    /// It goes over a thin obstacle.
    #[constant]
    const MODE_VAULT: u32 = MODE_VAULT;
    /// It hangs from a ledge.
    #[constant]
    const MODE_HANG: u32 = MODE_HANG;
    /// It slides down a wall.
    #[constant]
    const MODE_WALL_SLIDE: u32 = MODE_WALL_SLIDE;
    /// It runs along a wall.
    #[constant]
    const MODE_WALL_RUN: u32 = MODE_WALL_RUN;
    /// In the air its velocity heads for the wish.
    #[constant]
    const AIR_CONTROL_STEER: u32 = AIR_CONTROL_STEER;
    /// In the air only its speed along the wish is limited, so it can strafe and surf.
    #[constant]
    const AIR_CONTROL_QUAKE: u32 = AIR_CONTROL_QUAKE;
    /// The vector is a velocity, which holds for the duration: wind, a pull, a slide.
    #[constant]
    const MOTION_VELOCITY: u32 = MOTION_VELOCITY;
    /// The vector is a velocity that throws it. The level part holds until it is no longer in the air.
    #[constant]
    const MOTION_LAUNCH: u32 = MOTION_LAUNCH;
    /// As a launch, but the level part fades evenly to nothing over the duration.
    #[constant]
    const MOTION_KNOCKBACK: u32 = MOTION_KNOCKBACK;
    /// The vector is a displacement, which is made evenly over the duration.
    #[constant]
    const MOTION_DASH: u32 = MOTION_DASH;
    /// The vector is an animation's displacement. It adds to what is left of the root motion with the same tag.
    #[constant]
    const MOTION_ROOT: u32 = MOTION_ROOT;
    /// A dash and a motion to a place override, root motion overrides the level part, and the rest add.
    #[constant]
    const MIX_AUTO: u32 = MIX_AUTO;
    /// The motion adds to the character's own movement.
    #[constant]
    const MIX_ADD: u32 = MIX_ADD;
    /// The motion takes the place of the wish, gravity and the jump.
    #[constant]
    const MIX_OVERRIDE: u32 = MIX_OVERRIDE;
    /// The motion's level part takes the place of the wish.
    #[constant]
    const MIX_OVERRIDE_LEVEL: u32 = MIX_OVERRIDE_LEVEL;
    /// A launch and root motion keep their velocity at the end. The rest resume.
    #[constant]
    const FINISH_AUTO: u32 = FINISH_AUTO;
    /// At the end, the character goes on as it would by itself.
    #[constant]
    const FINISH_RESUME: u32 = FINISH_RESUME;
    /// The motion's last velocity becomes the character's own, up to `finish_speed`.
    #[constant]
    const FINISH_KEEP: u32 = FINISH_KEEP;
    /// At the end, the character stops.
    #[constant]
    const FINISH_STOP: u32 = FINISH_STOP;
}

pub fn desc_of(moves: Option<&Gd<FootholdMoves>>) -> Option<MovesDesc> {
    moves.map(|moves| moves.bind().moves_desc())
}

/// The input of a character with these buttons down: jump, crouch and sprint.
pub fn input(wish: Vector3, [jump, crouch, sprint]: [bool; 3]) -> Input {
    let mut input = Input::new(vec3(wish));
    input.flags = crate::convert::flags([(jump, INPUT_JUMP), (crouch, INPUT_CROUCH), (sprint, INPUT_SPRINT)]);
    input
}

pub fn motion(
    kind: u32,
    vector: Vector3,
    duration: f32,
    tag: i64,
    (mix, finish, speed): (u32, u32, f32),
) -> MotionDesc {
    let mut desc = MotionDesc::default();
    (desc.kind, desc.vector, desc.duration, desc.tag) = (kind, vec3(vector), duration, tag as u64);
    (desc.mix, desc.finish, desc.finish_speed) = (mix, finish, speed);
    desc
}

//! The groups and metadata with which a scene sets what Godot has no property for.

use crate::convert::flags;
use foothold::*;
use godot::prelude::*;

/// The most that the core takes for a grip or a speed scale.
const MOST_SCALE: f32 = 1000.0;

/// Their names.
pub struct Tags {
    groups: [(StringName, u32); 5],
    pub ladder: StringName,
    water: StringName,
    pub steppable: StringName,
    pub solid: StringName,
    pub key: StringName,
    scales: [StringName; 2],
    current: StringName,
}

impl Default for Tags {
    fn default() -> Self {
        const LADDER: &str = "foothold_ladder";
        let groups = [
            ("foothold_never_floor", COLLIDER_NEVER_GROUND),
            ("foothold_never_step", COLLIDER_NEVER_STEP),
            ("foothold_never_grab", COLLIDER_NEVER_GRAB),
            ("foothold_one_way", COLLIDER_ONE_WAY),
            (LADDER, COLLIDER_LADDER),
        ];
        Self {
            groups: groups.map(|(name, flag)| (name.into(), flag)),
            ladder: LADDER.into(),
            water: "foothold_water".into(),
            steppable: "foothold_steppable".into(),
            solid: "foothold_solid".into(),
            key: "foothold_key".into(),
            scales: ["foothold_grip", "foothold_speed_scale"].map(StringName::from),
            current: "foothold_current".into(),
        }
    }
}

/// What they say of all the shapes of one body or area.
#[derive(Clone, Copy, PartialEq)]
pub struct Marking {
    /// `COLLIDER_` bits.
    pub flags: u32,
    pub grip: f32,
    pub speed_scale: f32,
    pub current: Vector3,
}

impl Marking {
    pub const PLAIN: Self = Self { flags: 0, grip: 1.0, speed_scale: 1.0, current: Vector3::ZERO };

    /// A value that the core would refuse is left out and told to `warn`, so that it takes no one's floor away.
    pub fn read(node: Option<&Gd<Node>>, is_area: bool, tags: &Tags, mut warn: impl FnMut(String)) -> Self {
        let Some(node) = node else { return Self::PLAIN };
        let is_water = node.is_in_group(&tags.water);
        if is_water && !is_area {
            warn(format!("is in the group {}, but only an Area3D can be water", tags.water));
        }
        let marked = tags.groups.each_ref().map(|(group, flag)| (!is_area && node.is_in_group(group), *flag));
        let flags = flags(marked) | flags([(is_area, COLLIDER_TRIGGER), (is_area && is_water, COLLIDER_WATER)]);
        let [grip, speed_scale] = tags.scales.each_ref().map(|name| {
            let is_allowed = |scale: &f32| (0.0..=MOST_SCALE).contains(scale);
            metadata(node, name, (is_allowed, "a number from 0 to 1000"), &mut warn).unwrap_or(1.0)
        });
        let allowed = (|current: &Vector3| current.length() <= Limits::get().speed, "a Vector3, in metres per second");
        let current = is_water.then(|| metadata(node, &tags.current, allowed, &mut warn)).flatten();
        Self { flags, grip, speed_scale, current: current.filter(|_| is_area).unwrap_or_default() }
    }

    pub fn is_water(&self) -> bool {
        self.flags & COLLIDER_WATER != 0
    }
}

fn metadata<T: FromGodot>(
    node: &Gd<Node>,
    name: &StringName,
    (is_allowed, allowed): (impl Fn(&T) -> bool, &str),
    warn: &mut impl FnMut(String),
) -> Option<T> {
    let given = node.has_meta(name).then(|| node.get_meta(name))?;
    let value = given.try_to_relaxed::<T>().ok().filter(is_allowed);
    if value.is_none() {
        warn(format!("has {given} as its {name}, which is ignored: it must be {allowed}"));
    }
    value
}

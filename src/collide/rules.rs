//! A character's settings in the form that the solver uses. Characters with equal settings share one copy.

use crate::geometry::{BodyPart, Capsule, Child, Compound};
use crate::math::{Aabb, axis_along, max, min};
use crate::record::{CharacterDesc, Position, STEP_CAST, STEP_LIFT, STEP_OFF};
use crate::stored::is_same_in_bytes;
use glam::{Mat3, Vec3};

#[derive(Debug)]
pub(crate) struct Rules {
    /// Without what differs from one character to the next: see [`Rules::shared_part`].
    pub desc: CharacterDesc,
    /// With the skin. For a shape it is a ball that only gives the frame its origin, and moves their scale.
    pub capsule: Capsule,
    /// Metres from its position up to the frame's origin.
    pub centre: f32,
    pub shape: Option<Compound>,
    /// A `STEP_` value. The step lift's feelers suit only a capsule.
    pub step_mode: u32,
    /// Radians per second.
    pub turn_speed: f32,
    /// Ground's normal has at least this much along up.
    pub least_ground_y: f32,
    pub steepest_gradient: f32,
    /// Cosines of the angles, when they are in use.
    pub wall_stop: Option<f32>,
    pub launch: Option<f32>,
    /// At unit length.
    pub up: Option<Vec3>,
    pub locked_axis: Option<Vec3>,
    /// Metres, without the skin: from its position up to its base, and from there to its top.
    pub lowest: f32,
    pub height: f32,
    /// From its axis to its farthest point; and to its sides, as it goes where it is heading.
    pub reach: f32,
    pub half_width: f32,
    /// Metres that a part can be put into something and still come out the way that it went in.
    pub thinnest: f32,
    /// Radians of a turn about up that keep to that. Infinite if turning changes nothing.
    pub longest_turn: f32,
}

/// Radians. Along a longer arc, a corner could go in and out of something unseen.
const LONGEST_TURN: f32 = 0.1;

impl Rules {
    pub fn shared_part(desc: &CharacterDesc) -> CharacterDesc {
        let (position, gravity, struct_size) =
            (Position::default(), Default::default(), size_of::<CharacterDesc>() as u32);
        CharacterDesc { struct_size, flags: 0, key: 0, layers: 0, user_data: 0, position, gravity, ..*desc }
    }

    pub fn new(desc: &CharacterDesc, shape: Option<&Compound>) -> Self {
        let rules = Self::of_capsule(desc);
        let Some(shape) = shape else { return rules };
        let (Aabb { min: low, max: high }, children) = (shape.extent(), shape.children());
        let radius = max(shape.extent().half().min_element(), 0.01);
        let reach = children.iter().fold(radius, |most, child| max(most, child.reach));
        let margin = |child: &Child| 0.5 * child.thickness + desc.skin;
        let turning = children.iter().filter(|child| !child.is_round_about_y());
        Self {
            capsule: Capsule { radius: radius + desc.skin, length: 0.0 },
            centre: low.y + radius,
            shape: Some(shape.clone()),
            step_mode: if desc.step_mode == STEP_LIFT { STEP_CAST } else { desc.step_mode },
            lowest: low.y,
            height: high.y - low.y,
            reach,
            half_width: if desc.turn_speed_degrees > 0.0 { max(max(-low.x, high.x), radius) } else { reach },
            thinnest: children.iter().map(margin).fold(f32::INFINITY, min),
            longest_turn: turning.map(|child| min(margin(child) / child.reach, LONGEST_TURN)).fold(f32::INFINITY, min),
            ..rules
        }
    }

    fn of_capsule(desc: &CharacterDesc) -> Self {
        let cosine = |degrees: f32| libm::cosf(degrees.to_radians());
        // A slope built at exactly the limit must not be left to rounding.
        let slope = desc.max_slope_degrees + 0.05;
        Self {
            desc: Self::shared_part(desc),
            capsule: Capsule { radius: desc.radius + desc.skin, length: desc.height - 2.0 * desc.radius },
            centre: desc.radius,
            shape: None,
            step_mode: desc.step_mode,
            turn_speed: desc.turn_speed_degrees.to_radians(),
            lowest: 0.0,
            height: desc.height,
            reach: desc.radius,
            half_width: desc.radius,
            thinnest: desc.radius,
            longest_turn: f32::INFINITY,
            least_ground_y: cosine(slope),
            steepest_gradient: libm::tanf(slope.to_radians()),
            wall_stop: (desc.wall_stop_degrees > 0.0).then(|| cosine(desc.wall_stop_degrees)),
            launch: (desc.launch_degrees < 180.0).then(|| cosine(desc.launch_degrees + 0.05)),
            up: axis_along(desc.up.glam()),
            locked_axis: axis_along(desc.locked_axis.glam()),
        }
    }

    /// Whether these rules serve a character with this shared part. The two zeroes differ, as they do in saved bytes.
    pub fn serve(&self, shared: &CharacterDesc, shape: Option<&Compound>) -> bool {
        self.desc == *shared && self.shape.as_ref() == shape && is_same_in_bytes(&self.desc, shared)
    }

    /// Its parts in the frame, where its shape has these axes. A capsule has none.
    #[inline]
    pub fn parts(&self, axes: Mat3) -> impl Iterator<Item = BodyPart> {
        let origin = (axes.y_axis * -self.centre).as_dvec3();
        self.shape.iter().flat_map(move |shape| shape.placed(axes, origin, self.desc.skin))
    }

    /// Metres from the frame's origin to its farthest point along a direction, with the skin.
    pub fn extent(&self, axes: Mat3, along: Vec3) -> f32 {
        let of_capsule = self.capsule.radius + max(0.0, along.y * self.capsule.length);
        self.parts(axes).map(|part| part.farthest(along).dot(along)).reduce(max).unwrap_or(of_capsule)
    }

    /// The height in the frame of a point this many metres above its feet.
    #[inline]
    pub fn over_feet(&self, height: f32) -> f32 {
        height + self.lowest - self.centre
    }

    /// Metres: the highest step that one of its parts climbs.
    #[inline]
    pub fn step_height(&self, part: u8) -> f32 {
        match self.stilt(part) {
            0.0 => self.desc.step_height,
            stilt if self.step_mode == STEP_OFF => stilt,
            stilt => max(stilt, self.desc.step_height),
        }
    }

    /// Whether one of its parts climbs steps by casting.
    #[inline]
    pub fn casts(&self, part: u8) -> bool {
        self.step_mode == STEP_CAST || self.stilt(part) > 0.0
    }

    #[inline]
    fn stilt(&self, part: u8) -> f32 {
        self.shape.as_ref().map_or(0.0, |shape| shape.children()[usize::from(part)].stilt())
    }

    /// Metres by which its axis is past an edge when the touch becomes too steep to walk on.
    pub fn steep_overhang(&self) -> f32 {
        self.capsule.radius * self.least_ground_y * self.steepest_gradient
    }

    #[inline(always)]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.least_ground_y
    }
}

//! A character's settings in the form that the solver uses. Characters with equal settings share one copy.

use crate::geometry::Capsule;
use crate::math::axis_along;
use crate::record::{CharacterDesc, Position};
use crate::stored::is_same_in_bytes;
use glam::Vec3;

#[derive(Debug)]
pub(crate) struct Rules {
    /// Without what differs from one character to the next: see [`Rules::shared_part`].
    pub desc: CharacterDesc,
    /// With the skin.
    pub capsule: Capsule,
    /// Ground's normal has at least this much along up.
    pub least_ground_y: f32,
    pub steepest_gradient: f32,
    /// Cosines of the angles, when they are in use.
    pub wall_stop: Option<f32>,
    pub launch: Option<f32>,
    /// At unit length.
    pub up: Option<Vec3>,
    pub locked_axis: Option<Vec3>,
}

impl Rules {
    pub fn shared_part(desc: &CharacterDesc) -> CharacterDesc {
        let (position, gravity, struct_size) =
            (Position::default(), Default::default(), size_of::<CharacterDesc>() as u32);
        CharacterDesc { struct_size, flags: 0, key: 0, layers: 0, user_data: 0, position, gravity, ..*desc }
    }

    pub fn new(desc: &CharacterDesc) -> Self {
        let cosine = |degrees: f32| libm::cosf(degrees.to_radians());
        // A slope built at exactly the limit must not be left to rounding.
        let slope = desc.max_slope_degrees + 0.05;
        Self {
            desc: Self::shared_part(desc),
            capsule: Capsule { radius: desc.radius + desc.skin, length: desc.height - 2.0 * desc.radius },
            least_ground_y: cosine(slope),
            steepest_gradient: libm::tanf(slope.to_radians()),
            wall_stop: (desc.wall_stop_degrees > 0.0).then(|| cosine(desc.wall_stop_degrees)),
            launch: (desc.launch_degrees < 180.0).then(|| cosine(desc.launch_degrees + 0.05)),
            up: axis_along(desc.up.glam()),
            locked_axis: axis_along(desc.locked_axis.glam()),
        }
    }

    /// Whether these rules serve a character with this shared part. The two zeroes differ, as they do in saved bytes.
    pub fn serve(&self, shared: &CharacterDesc) -> bool {
        self.desc == *shared && is_same_in_bytes(&self.desc, shared)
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

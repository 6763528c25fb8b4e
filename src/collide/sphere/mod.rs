//! One sphere's move over any surface.
//!
//! The centre stays on the surface that lies one radius off all geometry. There a convex edge is an arc and a concave
//! one is two contacts, so corners, thin plates and wedges need no cases of their own, and the centre is never near
//! enough to a face to cross it.

mod escape;
mod flight;
mod heading;
mod hold;
mod roll;
mod turning;

pub(crate) use heading::{Track, Wish};
pub(crate) use hold::{Buffers, Sphere, reach_of, sight_of};
pub(crate) use roll::Crawled;
pub(crate) use turning::{carried, turned_towards};

// Lengths are shares of the radius, so that a crawler of any size behaves alike.

/// A gap below this is a contact.
const TOUCH: f32 = 0.002;
/// The longest step over a curve: it turns the normal by 18°.
const STEP: f32 = 1.0 / 3.0;
/// Pieces within this are known, which covers the gap that one step over an edge opens.
pub(crate) const FEEL: f32 = 0.15;

/// A number's bits, the same for both zeroes.
pub(crate) fn word(number: impl Into<f64>) -> u64 {
    (number.into() + 0.0).to_bits()
}

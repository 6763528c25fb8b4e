//! The ways in which a field can be stored. Those that hundreds of fields use are out of line, to keep the library small.

use super::{Fault, Form, Kind, Read, Reader, Stored, Writer};
use crate::math::is_axis;
use crate::record::{self, LIMITS};
use arrayvec::ArrayVec;
use std::sync::Arc;

/// True. It takes no bytes, since being present says so.
#[derive(Clone, Copy)]
pub(crate) struct Flag;

impl Form<bool> for Flag {
    fn write(self, _: &bool, _: &mut Writer) {}

    fn read(self, _: &mut Reader) -> Read<bool> {
        Ok(true)
    }

    fn is_implied(self, value: &bool, default: &bool, _: &Writer) -> bool {
        debug_assert!(!default);
        !value
    }
}

/// A whole number up to this.
#[derive(Clone, Copy)]
pub(crate) struct UpTo(pub u64);

pub(crate) const WHOLE: UpTo = UpTo(u64::MAX);
/// Leaves room for counting on.
pub(crate) const COUNTER: UpTo = UpTo(1 << 60);

impl<T: Copy + PartialEq + TryFrom<u64> + TryInto<u64>> Form<T> for UpTo {
    #[inline(never)]
    fn write(self, value: &T, out: &mut Writer) {
        out.whole((*value).try_into().unwrap_or(u64::MAX));
    }

    #[inline(never)]
    fn read(self, input: &mut Reader) -> Read<T> {
        let value = input.whole()?;
        let fitting = T::try_from(value).ok().filter(|_| value <= self.0);
        fitting.ok_or_else(|| Fault::new(format_args!("{value} is too large")))
    }

    fn is_implied(self, value: &T, default: &T, _: &Writer) -> bool {
        value == default
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Key;

impl Form<u64> for Key {
    fn write(self, key: &u64, out: &mut Writer) {
        out.key(*key);
    }

    fn read(self, input: &mut Reader) -> Read<u64> {
        input.key()
    }

    fn is_implied(self, key: &u64, default: &u64, _: &Writer) -> bool {
        key == default
    }
}

/// One more than a triangle's index, so that `NO_TRIANGLE` is short.
#[derive(Clone, Copy)]
pub(crate) struct Triangle;

impl Form<u32> for Triangle {
    fn write(self, index: &u32, out: &mut Writer) {
        WHOLE.write(&index.wrapping_add(1), out);
    }

    fn read(self, input: &mut Reader) -> Read<u32> {
        WHOLE.read(input).map(|stored: u32| stored.wrapping_sub(1))
    }

    fn is_implied(self, index: &u32, default: &u32, _: &Writer) -> bool {
        index == default
    }
}

/// The id of a collider or a character, stored as its name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Id {
    /// What the loading world lacks counts as destroyed.
    Any,
    /// The same, except that a collider must be there.
    Needed,
}

impl Form<u64> for Id {
    fn write(self, id: &u64, out: &mut Writer) {
        out.id(*id);
    }

    fn read(self, input: &mut Reader) -> Read<u64> {
        match input.name()? {
            (name, Err(_)) if self == Self::Needed && name.kind == Kind::Collider && name.key != 0 => {
                Err(Fault::new(format_args!("it needs the collider with key {}, which this level lacks", name.key)))
            }
            (_, Ok(id) | Err(id)) => Ok(id),
        }
    }

    fn is_implied(self, id: &u64, _: &u64, _: &Writer) -> bool {
        *id == 0
    }
}

/// A float, a vector or a quaternion.
pub(crate) trait Floats: Copy {
    type Array: AsRef<[f32]> + AsMut<[f32]> + Default + std::fmt::Debug;

    fn split(self) -> Self::Array;

    fn join(array: Self::Array) -> Self;
}

macro_rules! floats {
    ($($type:ty: $count:literal, $split:expr, $join:expr;)+) => {$(
        impl Floats for $type {
            type Array = [f32; $count];

            fn split(self) -> Self::Array {
                $split(self)
            }

            fn join(array: Self::Array) -> Self {
                $join(array)
            }
        }
    )+};
}

floats! {
    f32: 1, |value| [value], |[value]: [f32; 1]| value;
    glam::Vec2: 2, Into::into, From::from;
    glam::Vec3: 3, Into::into, From::from;
    record::Vec3: 3, Into::into, From::from;
    glam::Quat: 4, Into::into, glam::Quat::from_array;
    record::Quat: 4, Into::into, From::from;
}

/// The floats that are allowed. None is ever infinite or NaN.
#[derive(Clone, Copy)]
pub(crate) enum Real {
    /// Each is at most this in size.
    Within(f32),
    /// Together they are of unit length.
    Unit,
    UnitOrZero,
    /// Of unit length to within rounding.
    Axis,
}

/// For a field that is checked along with its struct.
pub(crate) const FINITE: Real = Real::Within(f32::MAX);
// The state can pass a limit that binds the host's values, as when a platform's speed is added to a character's.
pub(crate) const SPEED: Real = Real::Within(16.0 * LIMITS.speed);
pub(crate) const LENGTH: Real = Real::Within(16.0 * LIMITS.length);
/// From a character to what it touches, which is across the world if it is deep inside a plane.
pub(crate) const REACH: Real = Real::Within(16.0 * LIMITS.coordinate as f32);
pub(crate) const SECONDS: Real = Real::Within(1e10);

impl<T: Floats> Form<T> for Real {
    #[inline(never)]
    fn write(self, value: &T, out: &mut Writer) {
        match value.split().as_ref() {
            &[single] => out.float(single),
            several => out.floats(several),
        }
    }

    #[inline(never)]
    fn read(self, input: &mut Reader) -> Read<T> {
        let mut array = T::Array::default();
        match array.as_mut() {
            [single] => *single = input.float()?,
            several => input.floats(several)?,
        }
        let squared: f32 = array.as_ref().iter().map(|value| value * value).sum();
        match self {
            _ if !input.is_checking => Ok(T::join(array)),
            Self::Within(most) if array.as_ref().iter().all(|value| value.abs() <= most) => Ok(T::join(array)),
            Self::Within(most) => Err(Fault::new(format_args!("{array:?} is not within {most:e} of zero"))),
            Self::UnitOrZero if squared == 0.0 => Ok(T::join(array)),
            Self::Axis if is_axis(squared) => Ok(T::join(array)),
            Self::Unit | Self::UnitOrZero if (squared - 1.0).abs() < 0.01 => Ok(T::join(array)),
            _ => Err(Fault::new(format_args!("{array:?} is not of unit length"))),
        }
    }

    fn is_implied(self, value: &T, default: &T, out: &Writer) -> bool {
        let (value, default) = (value.split(), default.split());
        value.as_ref().iter().zip(default.as_ref()).all(|(&a, &b)| out.bits(a) == out.bits(b))
    }
}

/// Three doubles.
#[derive(Clone, Copy)]
pub(crate) struct Place;

impl<T: Copy + From<[f64; 3]> + Into<[f64; 3]>> Form<T> for Place {
    fn write(self, place: &T, out: &mut Writer) {
        out.place((*place).into());
    }

    fn read(self, input: &mut Reader) -> Read<T> {
        let place = input.place()?;
        let inside = !input.is_checking || place.iter().all(|value| value.abs() <= 2.0 * LIMITS.coordinate);
        inside.then(|| place.into()).ok_or_else(|| Fault::new(format_args!("{place:?} is outside the world")))
    }

    fn is_implied(self, place: &T, default: &T, out: &Writer) -> bool {
        let bits = |place: &T| Into::<[f64; 3]>::into(*place).map(|value| out.double_bits(value));
        bits(place) == bits(default)
    }
}

/// A struct with a list of its own.
#[derive(Clone, Copy)]
pub(crate) struct Nested;

impl<T: Stored> Form<T> for Nested {
    fn write(self, value: &T, out: &mut Writer) {
        value.write(out);
    }

    fn read(self, input: &mut Reader) -> Read<T> {
        T::read(input)
    }

    fn is_implied(self, value: &T, default: &T, out: &Writer) -> bool {
        value.differences(default, out) == 0
    }
}

/// As [`Nested`], and it must pass this check.
pub(crate) struct Checked<T>(pub fn(&T) -> record::Result<()>);

impl<T> Clone for Checked<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Checked<T> {}

impl<T: Stored> Form<T> for Checked<T> {
    fn write(self, value: &T, out: &mut Writer) {
        value.write(out);
    }

    fn read(self, input: &mut Reader) -> Read<T> {
        let value = T::read(input)?;
        self.0(&value)?;
        Ok(value)
    }

    fn is_implied(self, value: &T, default: &T, out: &Writer) -> bool {
        Nested.is_implied(value, default, out)
    }
}

/// `Some`. `None` is the field's absence.
#[derive(Clone, Copy)]
pub(crate) struct Maybe<F>(pub F);

impl<T, F: Form<T>> Form<Option<T>> for Maybe<F> {
    fn write(self, value: &Option<T>, out: &mut Writer) {
        value.iter().for_each(|value| self.0.write(value, out));
    }

    fn read(self, input: &mut Reader) -> Read<Option<T>> {
        self.0.read(input).map(Some)
    }

    fn is_implied(self, value: &Option<T>, _: &Option<T>, _: &Writer) -> bool {
        value.is_none()
    }
}

/// One and then the other.
#[derive(Clone, Copy)]
pub(crate) struct Pair<F, G>(pub F, pub G);

impl<A, B, F: Form<A>, G: Form<B>> Form<(A, B)> for Pair<F, G> {
    fn write(self, (a, b): &(A, B), out: &mut Writer) {
        self.0.write(a, out);
        self.1.write(b, out);
    }

    fn read(self, input: &mut Reader) -> Read<(A, B)> {
        Ok((self.0.read(input)?, self.1.read(input)?))
    }

    fn is_implied(self, value: &(A, B), default: &(A, B), out: &Writer) -> bool {
        self.0.is_implied(&value.0, &default.0, out) && self.1.is_implied(&value.1, &default.1, out)
    }
}

pub(crate) trait Items: FromIterator<Self::Item> + std::ops::Deref<Target = [Self::Item]> {
    type Item;
    const CAPACITY: usize = usize::MAX;
}

impl<T> Items for Vec<T> {
    type Item = T;
}

impl<T> Items for Arc<[T]> {
    type Item = T;
}

impl<T, const N: usize> Items for ArrayVec<T, N> {
    type Item = T;
    const CAPACITY: usize = N;
}

/// A count, and that many.
#[derive(Clone, Copy)]
pub(crate) struct List<F>(pub F);

impl<L: Items, F: Form<L::Item>> Form<L> for List<F> {
    fn write(self, items: &L, out: &mut Writer) {
        out.whole(items.len() as u64);
        for item in items.iter() {
            if !out.has_room() {
                return;
            }
            self.0.write(item, out);
        }
    }

    fn read(self, input: &mut Reader) -> Read<L> {
        let count = input.count()?;
        if count > L::CAPACITY {
            return Err(Fault::new(format_args!("{count} items are more than {}", L::CAPACITY)));
        }
        input.allowance.take(format_args!("{count} items"), count, size_of::<L::Item>())?;
        let mut items = Vec::with_capacity(count);
        for index in 0..count {
            items.push(self.0.read(input).map_err(|fault| fault.within(format_args!("[{index}]")))?);
        }
        // For a copy, or for what the caller makes of them.
        input.allowance.take(format_args!("{count} items"), count, size_of::<L::Item>())?;
        Ok(items.into_iter().collect())
    }

    fn is_implied(self, items: &L, _: &L, _: &Writer) -> bool {
        items.is_empty()
    }
}

/// Stored, but not hashed: worlds can differ in it and still move alike.
#[derive(Clone, Copy)]
pub(crate) struct Unhashed<F>(pub F);

impl<T, F: Form<T>> Form<T> for Unhashed<F> {
    fn write(self, value: &T, out: &mut Writer) {
        self.0.write(value, out);
    }

    fn read(self, input: &mut Reader) -> Read<T> {
        self.0.read(input)
    }

    fn is_implied(self, value: &T, default: &T, out: &Writer) -> bool {
        out.is_hashing || self.0.is_implied(value, default, out)
    }
}

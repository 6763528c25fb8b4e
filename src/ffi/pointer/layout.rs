//! Structs that grow: which sizes a caller may have, and copying between its size and ours.

use crate::record::*;
use std::fmt::Display;
use std::marker::PhantomData;

/// No struct will ever be larger. This keeps an uninitialised size from sending a copy far through memory.
const LARGEST: usize = 1024;

/// A struct to which later releases may append fields.
///
/// # Safety
/// It is `repr(C)` with no padding, and any bytes are a valid value.
pub(in crate::ffi) unsafe trait Record: Copy {
    /// Its sizes in earlier releases. A struct that has grown is listed below with them, as `Name [72, 80]`.
    const EARLIER_SIZES: &[usize] = &[];
}

/// A record that starts with its own size.
pub(in crate::ffi) trait Desc: Record + Default {
    fn with_struct_size(self, size: usize) -> Self;
}

macro_rules! records {
    ($($record:ident $([$($earlier:expr),+])?),+ $(,)?) => {$(
        // SAFETY: records hold only integers and floats, and the header is compiled with -Wpadded.
        unsafe impl Record for $record {
            $(const EARLIER_SIZES: &[usize] = &[$($earlier),+];)?
        }
    )+};
}

macro_rules! descs {
    ($($desc:ident $([$($earlier:expr),+])?),+ $(,)?) => {$(
        records!($desc $([$($earlier),+])?);
        impl Desc for $desc {
            fn with_struct_size(mut self, size: usize) -> Self {
                self.struct_size = size as u32;
                self
            }
        }
    )+};
}

records!(
    BodyImpulse,
    BodyState,
    CharacterState[160],
    DebugLine,
    DebugRay,
    Event[80],
    Hit[72],
    Input,
    Limits[64],
    ListedCollider,
    Pose,
    StepLift,
    Triangle
);
descs!(BodyDesc, CharacterDesc[216], ColliderDesc[112], HeightfieldDesc, QueryFilter, StepLiftQuery, WorldDesc);

records!(Ledge, MovesState);
descs!(MotionDesc, MovesDesc);

records!(Goal, SteeringState[36]);
descs!(SteeringDesc);

records!(Aim, CrawlerState, GraphLink, GraphPoint, GraphStatus, PathSummary, Waypoint);
descs!(CrawlerDesc, GraphDesc, PathDesc);
records!(NavArea, NavHit, NavLink, NavPoint, NavTriangle, NavmeshStatus);
descs!(NavmeshDesc);
descs!(RecordingDesc);
records!(ReplayState);
records!(AssistState, Part, Reach, SavedCharacter);

/// The bytes in the caller's `T`: a size that some release, earlier or later, could have given it.
#[derive(Clone, Copy)]
pub(super) struct Size<T>(usize, PhantomData<T>);

impl<T: Copy> Size<T> {
    pub const OURS: Self = Self(size_of::<T>(), PhantomData);

    pub fn bytes(self) -> usize {
        self.0
    }

    /// Fields that the caller lacks are left out, and those that only it has are zeroed.
    #[inline]
    pub unsafe fn write(self, pointer: *mut T, value: T) {
        if self.0 == size_of::<T>() {
            return pointer.write_unaligned(value);
        }
        // A copy, so that only this path needs the value in memory.
        let value = std::hint::black_box(value);
        let (bytes, shared) = (pointer.cast::<u8>(), self.0.min(size_of::<T>()));
        bytes.copy_from_nonoverlapping((&raw const value).cast(), shared);
        bytes.add(shared).write_bytes(0, self.0 - shared);
    }
}

impl<T: Record> Size<T> {
    #[inline]
    pub fn new(name: &str, field: &str, bytes: usize) -> Result<Self> {
        let later = (size_of::<T>()..=LARGEST).contains(&bytes) && bytes.is_multiple_of(4);
        if later || T::EARLIER_SIZES.contains(&bytes) {
            Ok(Self(bytes, PhantomData))
        } else {
            Err(wrong_size(name, field, bytes, size_of::<T>()))
        }
    }

    /// An empty array's stride is not looked at.
    #[inline]
    pub fn of_array(name: &str, count: usize, stride: usize) -> Result<Self> {
        if count == 0 { Ok(Self::OURS) } else { Self::new(name, "stride", stride) }
    }

    /// Refuses a setting that only a later release would understand.
    #[inline]
    pub unsafe fn check_tail(self, name: impl Display, pointer: *const T) -> Result<()> {
        match (size_of::<T>()..self.0).find(|&offset| pointer.cast::<u8>().add(offset).read() != 0) {
            None => Ok(()),
            Some(offset) => Err(Error::InvalidArgument(format!(
                "{name} has a size of {} and its byte {offset} is set; this version of the library knows {} bytes, \
                 and the rest must be zero",
                self.0,
                size_of::<T>()
            ))),
        }
    }

    /// Fields that the caller lacks take their defaults.
    #[inline]
    pub unsafe fn read(self, pointer: *const T) -> T
    where
        T: Default,
    {
        if T::EARLIER_SIZES.is_empty() || self.0 >= size_of::<T>() {
            return pointer.read_unaligned();
        }
        let mut value = T::default();
        (&raw mut value).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), self.0);
        value
    }
}

#[cold]
fn wrong_size(name: &str, field: &str, bytes: usize, ours: usize) -> Error {
    let hint = if field == "struct_size" { ", as its init function sets it" } else { "" };
    check::invalid(format_args!("the {field} of {name}"), bytes, format_args!("the struct's size, {ours}{hint}"))
}

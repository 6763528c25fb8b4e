//! The only code that touches the caller's memory.
//!
//! Every unsafe function here has one contract: its pointer is null, or is valid until the export returns
//! for as many bytes as the sizes and counts beside it say. Nothing need be aligned. No Rust reference is
//! formed to an output or a growable struct, so those may overlap other arguments.

mod layout;
#[cfg(test)]
mod tests;

use crate::record::check;
use crate::{Error, Result};
use layout::Size;
pub(super) use layout::{Desc, Record};
use std::borrow::Cow;

#[cold]
fn null(name: &str) -> Error {
    Error::InvalidArgument(format!("{name} is null"))
}

#[inline]
fn not_null<T>(name: &str, pointer: *const T) -> Result<()> {
    if pointer.is_null() { Err(null(name)) } else { Ok(()) }
}

/// Checks that `count` items, `stride` bytes apart, could be in memory at `pointer`.
#[inline]
fn check_span<T>(name: &str, pointer: *const T, count: usize, stride: usize) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    not_null(name, pointer)?;
    match count.checked_mul(stride) {
        Some(bytes) if bytes <= isize::MAX as usize && pointer.addr().checked_add(bytes).is_some() => Ok(()),
        _ => Err(Error::InvalidArgument(format!("{name} has {count} items of {stride} bytes, which overflows memory"))),
    }
}

/// Reads a value of a type that never grows.
#[inline]
pub(super) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    not_null(name, pointer)?;
    Ok(pointer.read_unaligned())
}

/// Reads a record whose size is an argument.
#[inline]
pub(super) unsafe fn read_record<T: Record + Default>(name: &str, pointer: *const T, size: usize) -> Result<T> {
    not_null(name, pointer)?;
    let size = Size::new(name, "size", size)?;
    size.check_tail(name, pointer)?;
    Ok(size.read(pointer))
}

/// Reads a description, which starts with its own size.
#[inline]
pub(super) unsafe fn read_desc<T: Desc>(name: &str, pointer: *const T) -> Result<T> {
    let size = Size::new(name, "struct_size", read(name, pointer.cast::<u32>())? as usize)?;
    size.check_tail(name, pointer)?;
    Ok(size.read(pointer).with_struct_size(size_of::<T>()))
}

/// As `read_desc`, with null for the defaults.
#[inline]
pub(super) unsafe fn read_optional_desc<T: Desc>(name: &str, pointer: *const T) -> Result<T> {
    if pointer.is_null() { Ok(T::default()) } else { read_desc(name, pointer) }
}

/// Writes a description, marked with the caller's size so that it can be passed back in.
pub(super) unsafe fn write_desc<T: Desc>(name: &str, pointer: *mut T, size: usize, value: T) -> Result<()> {
    Out::record(name, pointer, size)?.fill(Ok(value.with_struct_size(size)))
}

/// Borrows an array of at most `limit` values of a type that never grows, or copies it if it is unaligned.
pub(super) unsafe fn slice<'a, T: Copy>(
    name: &str,
    pointer: *const T,
    count: usize,
    limit: u32,
) -> Result<Cow<'a, [T]>> {
    let values = values(name, pointer, count, limit)?;
    if count > 0 && pointer.is_aligned() {
        return Ok(Cow::Borrowed(std::slice::from_raw_parts(pointer, count)));
    }
    let mut copy = Vec::new();
    copy.try_reserve_exact(count).map_err(|_| Error::Limit(format!("there is no memory to align {name}")))?;
    copy.extend(values);
    Ok(Cow::Owned(copy))
}

/// Reads an array of at most `limit` values of a type that never grows, without allocating.
#[inline]
pub(super) unsafe fn values<T: Copy>(
    name: &str,
    pointer: *const T,
    count: usize,
    limit: u32,
) -> Result<impl Iterator<Item = T> + Clone> {
    check::count(format_args!("the count of {name}"), count, limit)?;
    check_span(name, pointer, count, size_of::<T>())?;
    Ok((0..count).map(move |index| pointer.add(index).read_unaligned()))
}

/// Reads an array of records, without allocating.
#[inline]
pub(super) unsafe fn records<T: Record + Default>(
    name: &str,
    pointer: *const T,
    count: usize,
    stride: usize,
) -> Result<impl Iterator<Item = T> + Clone> {
    let size = Size::of_array(name, count, stride)?;
    check_span(name, pointer, count, stride)?;
    if stride > size_of::<T>() {
        for index in 0..count {
            size.check_tail(format_args!("{name}[{index}]"), pointer.byte_add(index * stride))?;
        }
    }
    Ok((0..count).map(move |index| size.read(pointer.byte_add(index * stride))))
}

/// An output that has been checked, so that setting it cannot fail.
pub(super) struct Out<T> {
    /// Null for an optional output that is not wanted.
    pointer: *mut T,
    size: Size<T>,
}

impl<T: Copy> Out<T> {
    /// For a type that never grows.
    #[inline]
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        not_null(name, pointer)?;
        Ok(Self { pointer, size: Size::OURS })
    }

    #[inline]
    pub fn set(self, value: T) {
        if !self.pointer.is_null() {
            // SAFETY: whoever made this vouched for `size` bytes at the pointer.
            unsafe { self.size.write(self.pointer, value) }
        }
    }

    /// Sets it to a call's result, or passes on the call's error.
    #[inline]
    pub fn fill(self, result: Result<T>) -> Result<()> {
        result.map(|value| self.set(value))
    }
}

impl<T: Record> Out<T> {
    #[inline]
    pub unsafe fn record(name: &str, pointer: *mut T, size: usize) -> Result<Self> {
        not_null(name, pointer)?;
        Self::optional_record(name, pointer, size)
    }

    /// Null means that it is not wanted, and then `size` is not looked at.
    #[inline]
    pub unsafe fn optional_record(name: &str, pointer: *mut T, size: usize) -> Result<Self> {
        Ok(Self { pointer, size: if pointer.is_null() { Size::OURS } else { Size::new(name, "size", size)? } })
    }
}

/// An output array that has been checked. It keeps what fits, and counts all that it is given.
pub(super) struct OutArray<T> {
    pointer: *mut T,
    capacity: usize,
    stride: Size<T>,
    count: usize,
}

impl<T: Record> OutArray<T> {
    #[inline]
    pub unsafe fn new(name: &str, pointer: *mut T, capacity: usize, stride: usize) -> Result<Self> {
        let size = Size::of_array(name, capacity, stride)?;
        check_span(name, pointer, capacity, stride)?;
        Ok(Self { pointer, capacity, stride: size, count: 0 })
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        if self.count < self.capacity {
            // SAFETY: whoever made this vouched for `capacity` strides at the pointer.
            unsafe { self.stride.write(self.pointer.byte_add(self.count * self.stride.bytes()), value) }
        }
        self.count += 1;
    }

    /// Pushes each value. At our own size they are built in place, which a copy by way of the stack would stall.
    #[inline(always)]
    pub fn extend(&mut self, mut values: impl Iterator<Item = T>) {
        if self.stride.bytes() == size_of::<T>() {
            while self.count < self.capacity
                && let Some(value) = values.next()
            {
                // SAFETY: whoever made this vouched for `capacity` strides at the pointer.
                unsafe { self.pointer.add(self.count).write_unaligned(value) }
                self.count += 1;
            }
        }
        values.for_each(|value| self.push(value));
    }

    /// Pushes each of a call's results, or passes on the call's error.
    #[inline]
    pub fn fill(&mut self, result: Result<impl IntoIterator<Item = T>>) -> Result<()> {
        result.map(|values| values.into_iter().for_each(|value| self.push(value)))
    }
}

/// Serves a call that writes up to `capacity` records and sets `count` to how many `fill` pushed.
#[inline]
pub(super) unsafe fn write_list<T: Record>(
    name: &str,
    pointer: *mut T,
    capacity: usize,
    stride: usize,
    count: *mut usize,
    fill: impl FnOnce(&mut OutArray<T>) -> Result<()>,
) -> Result<()> {
    let (mut array, count) = (OutArray::new(name, pointer, capacity, stride)?, Out::new("count", count)?);
    fill(&mut array)?;
    count.fill(Ok(array.count))
}

/// Serves a call that writes all the bytes that `save` gives, and sets `size`. A capacity of 0 only asks for the size.
pub(super) unsafe fn write_bytes(
    pointer: *mut u8,
    capacity: usize,
    size: *mut usize,
    save: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let (size, mut bytes) = (Out::new("size", size)?, Vec::with_capacity(256));
    save(&mut bytes)?;
    if capacity > 0 {
        not_null("bytes", pointer)?;
        if capacity < bytes.len() {
            return Err(check::invalid("capacity", capacity, format_args!("0, or at least {}", bytes.len())));
        }
        pointer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
    }
    size.fill(Ok(bytes.len()))
}

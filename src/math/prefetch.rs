//! Asking for memory before it is needed. It is only a hint, and is given on x86-64 alone.

const CACHE_LINE: usize = 64;

/// Starts to load the cache lines that `value` lies in.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_part(value, 0..size_of::<T>());
}

/// The same for some of its bytes alone.
#[inline(always)]
pub(crate) fn prefetch_part<T>(value: &T, bytes: std::ops::Range<usize>) {
    let start = std::ptr::from_ref(value).cast::<u8>().wrapping_add(bytes.start);
    for index in 0..bytes.len().div_ceil(CACHE_LINE) {
        line(start.wrapping_add(index * CACHE_LINE));
    }
    line(start.wrapping_add(bytes.len() - 1));
}

// Beside the SIMD code: the intrinsic is unsafe only because it is tied to a target feature.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing and cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn line(_: *const u8) {}

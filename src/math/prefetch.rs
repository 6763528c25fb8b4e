//! Asking for memory before it is needed. It is only a hint, and is given on x86-64 alone.

const CACHE_LINE: usize = 64;

/// Starts to load the cache lines that `value` lies in.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE).chain([size_of::<T>() - 1]) {
        line(start.wrapping_add(offset));
    }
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

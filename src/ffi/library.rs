//! The library's version and limits.

use super::guard::guard;
use super::pointer::Out;
use super::status::Status;
use crate::Limits;

/// The version of this header: major * 1000000 + minor * 1000 + patch.
pub const VERSION: u32 = 2000;

/// The version of the library that is loaded. It serves this header if it is at least `VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn fh_version() -> u32 {
    VERSION
}

/// Reads the largest values that the loaded library accepts. Past one, a call fails with `ERROR_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fh_limits_get(limits: *mut Limits, size: usize) -> Status {
    guard(|| {
        Out::record("limits", limits, size)?.set(Limits::get());
        Ok(())
    })
}

#[test]
fn the_version_is_the_crates() {
    let version = format!("{}.{}.{}", VERSION / 1_000_000, VERSION / 1000 % 1000, VERSION % 1000);
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
}

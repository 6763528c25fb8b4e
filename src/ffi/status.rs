//! Statuses and errors.

use super::c_char;
use crate::Error;
use std::cell::Cell;

/// `OK` or an `ERROR_` value. Treat one that you do not know as an error.
pub type Status = i32;

/// The call succeeded.
pub const OK: Status = 0;
/// A value, a pointer or a size is not allowed.
pub const ERROR_INVALID_ARGUMENT: Status = 1;
/// A handle is null, stale, made up, of another kind or from another world.
pub const ERROR_INVALID_HANDLE: Status = 2;
/// One of the `Limits` would be passed, or the system has run out of memory or threads.
pub const ERROR_LIMIT: Status = 3;
/// The library was called from inside one of its callbacks.
pub const ERROR_BUSY: Status = 4;
/// Stored data is damaged or is not what was expected.
pub const ERROR_BAD_DATA: Status = 5;
/// A bug in the library stopped this call or an earlier one. The world can now only be destroyed.
pub const ERROR_PANIC: Status = 6;
/// A character has no room for a shape, and keeps the one that it has.
pub const ERROR_NO_ROOM: Status = 7;

/// A failed call, as C will see it.
#[derive(Debug)]
pub(super) struct Failure {
    pub status: Status,
    pub message: String,
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let (status, message) = match error {
            Error::InvalidArgument(message) => (ERROR_INVALID_ARGUMENT, message),
            Error::InvalidHandle(message) => (ERROR_INVALID_HANDLE, message),
            Error::Limit(message) => (ERROR_LIMIT, message),
            Error::BadData(message) => (ERROR_BAD_DATA, message),
            Error::NoRoom(message) => (ERROR_NO_ROOM, message),
        };
        Self { status, message }
    }
}

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // Not a `String`: a thread-local with a destructor would keep the library from being unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

impl Failure {
    /// Leaves the message for `fh_last_error`.
    #[cold]
    pub fn report(self) -> Status {
        let length = self.message.floor_char_boundary(MESSAGE_BYTES - 1);
        let mut bytes = [0; MESSAGE_BYTES];
        bytes[..length].copy_from_slice(&self.message.as_bytes()[..length]);
        LAST_ERROR.set(bytes);
        self.status
    }
}

/// Why this thread's last failed call failed: the field, its value and what is allowed. UTF-8.
/// Never null, and empty before any failure. Valid until this thread's next failing call.
#[unsafe(no_mangle)]
pub extern "C" fn fh_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

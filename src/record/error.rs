//! Why a call was refused.

/// Why a call was refused. A refused call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not allowed. The message names the field, its value and what is allowed.
    #[error("{0}")]
    InvalidArgument(String),
    /// A handle is null, stale or from another world.
    #[error("{0}")]
    InvalidHandle(String),
    /// One of the `Limits` would be passed, or the system has run out of something.
    #[error("{0}")]
    Limit(String),
    /// Stored bytes are damaged or are not what was expected.
    #[error("{0}")]
    BadData(String),
    /// A character has no room for a shape.
    #[error("{0}")]
    NoRoom(String),
}

impl Error {
    /// Says which of several things it is about.
    pub(crate) fn within(mut self, outer: impl std::fmt::Display) -> Self {
        if let Self::InvalidArgument(message) | Self::Limit(message) = &mut self {
            *message = format!("{outer}: {message}");
        }
        self
    }
}

/// The result of a call that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

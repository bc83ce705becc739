//! How a call ended.

use slidebase::{
    Error, ParseError,
    raw::{Argument, Setting},
};

/// How a call ended. Failures are negative.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum sb_status {
    SB_OK = 0,
    /// An answer, not a failure: the board cannot reach the goal.
    SB_UNSOLVABLE = 1,
    /// A board, a name, a number or a pointer that cannot be used.
    SB_BAD_INPUT = -1,
    /// A table that is needed is missing, damaged or unreadable.
    SB_BAD_TABLE = -2,
    /// The caller's buffer is too small. The message says what would do.
    SB_NO_ROOM = -3,
    SB_TIMEOUT = -4,
    SB_STOPPED = -5,
    SB_NO_MEMORY = -6,
    /// A fault in Slidebase itself.
    SB_INTERNAL = -7,
}

pub(crate) struct Failure(pub sb_status, pub String);

pub(crate) type Outcome = Result<sb_status, Failure>;

impl Failure {
    pub fn input(message: &str) -> Self {
        Self(sb_status::SB_BAD_INPUT, message.into())
    }

    /// Names the argument at fault, unless the message does.
    pub fn about(self, argument: &str) -> Self {
        let Self(status, message) = self;
        let cause = message.strip_prefix(&format!("{argument}: ")).unwrap_or(&message);
        Self(status, format!("{argument}: {cause}"))
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        let message = error.to_string();
        // The advice to name the blank follows a semicolon, and no function here has that option.
        let failure = match (error.setting(), message.split_once("; ")) {
            (Some(Setting::Blank), Some((cause, _))) => Self::input(cause),
            _ => Self::input(&message),
        };
        if error.argument() == Some(Argument::Goal) { failure.about("goal") } else { failure }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Invalid(_) | Error::Unsupported { .. } => sb_status::SB_BAD_INPUT,
            Error::OutOfMemory { .. } => sb_status::SB_NO_MEMORY,
            Error::Stopped { .. } => sb_status::SB_STOPPED,
            _ => sb_status::SB_BAD_TABLE,
        };
        Self(status, error.to_string())
    }
}

//! Points, turns, positions and records as text, in our notation and in those of other programs.

#[cfg(feature = "play")]
mod decode;
mod fen;
mod fields;
mod learning;
mod malom;
mod mif;
mod past;
mod point;
mod position;
#[cfg(feature = "play")]
#[doc(hidden)]
pub mod record;
#[cfg(test)]
mod tests;
mod turn;
mod typed;

#[cfg(feature = "play")]
pub(crate) use decode::{Decoder, LONGEST_LINE};
#[cfg(feature = "play")]
pub(crate) use learning::turn_after;
#[cfg(feature = "play")]
pub(crate) use position::is_position;
pub(crate) use typed::{ZERO_BYTE, excerpt, plain};
#[cfg(feature = "play")]
pub(crate) use typed::{harmless_cell, harmless_json, printable};

use crate::game::InvalidPosition;

/// Why a piece of text is not what it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text does not name a point of the board.
    #[error("{0:?} is not a point of this board")]
    Point(String),
    /// The text is not in the form that was expected, for the reason given.
    #[error("{0}")]
    Malformed(String),
    /// The text uses the feature named, which belongs to rules other than the game's.
    #[error("the position has {0}, which these rules do not have")]
    OtherRules(String),
    /// The text describes something that is not a position.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
    /// The text describes a turn that cannot be made.
    #[error("{turn} is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The turn.
        turn: String,
        /// The rule that it breaks.
        reason: String,
    },
}

/// Returns from the function with a [`ParseError::Malformed`] of this formatted text.
macro_rules! malformed {
    ($($text:tt)*) => {
        return Err($crate::text::ParseError::Malformed(format!($($text)*)).into())
    };
}
pub(crate) use malformed;

fn other_rules<T>(feature: &str) -> Result<T, ParseError> {
    Err(ParseError::OtherRules(feature.to_owned()))
}

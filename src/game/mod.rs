//! Boards, rules, positions, turns, values and the referee. Nothing here knows about tables on disk or about text.

#[doc(hidden)]
mod ban;
pub(crate) mod bitwise;
mod board;
mod catalog;
#[cfg(any(feature = "play", test))]
mod chance;
mod grade;
mod material;
mod measure;
mod motif;
mod moves;
mod names;
mod options;
mod point;
mod position;
#[cfg(test)]
pub(crate) mod random;
#[doc(hidden)]
mod referee;
mod rules;
mod setup;
#[doc(hidden)]
mod slide;
#[doc(hidden)]
mod state;
#[doc(hidden)]
mod symmetry;
mod table_id;
mod turn;
mod value;

pub use board::Board;
pub use catalog::Catalog;
pub use grade::Grade;
pub(crate) use material::Arrival;
pub use material::Material;
pub use measure::Measure;
pub use options::{RuleOption, Setting};
pub use point::{Point, PointSet};
pub use position::{Arrangement, InvalidPosition, Position, Side};
pub use referee::{Ending, Limits, Played, Referee, Score};
pub use rules::{Capture, DoubleMill, FullBoard, Rules};
pub use setup::{Game, InvalidGame};
pub use slide::Slide;
pub use state::{Illegal, Move, Setup, State};
pub use symmetry::Symmetry;
pub use table_id::{Banned, TableId};
pub use turn::Turn;
pub use value::{Outcome, Plies, Value};

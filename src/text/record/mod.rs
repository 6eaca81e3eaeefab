//! Game records, read as people save and paste them, and written as PGN.
//!
//! ```text
//!       decode       layout: json, table, scanner         drafts          games, dialect, replay
//! bytes -----> text -----------------------------> tokens -----> one game's ---------------------> record
//! ```
//!
//! The layout is decided once for a file, and the dialect once for a game. Whatever is passed over
//! though it looks like a move or a rule gets a [`Note`], as does a choice between legal readings.

mod annotation;
mod columns;
mod dialect;
mod drafts;
mod format;
mod games;
mod json;
mod labels;
mod layout;
mod log;
mod movetext;
mod numbering;
mod pgn;
mod prose;
mod reader;
mod recorded;
mod replay;
mod scanner;
mod settings;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod token;
mod tree;
mod unique_keys;
mod words;

pub use annotation::{Annotation, Annotations, Variation};
pub use format::Format;
pub use pgn::Pgn;
pub use reader::LARGEST_FILE;
pub use recorded::{Fault, Note, Record};
#[cfg(feature = "cli")]
pub(crate) use settings::{FIXED_RULES, in_sanmill, setting_key, switch};
pub use tree::{Node, Tree};

//! Table files, read and written. `docs/format.md` specifies them.
//!
//! ```text
//! +--------+---------------------------------+---------+---------+-----
//! | header | end and checksum of each frame  | frame 0 | frame 1 | ...
//! +--------+---------------------------------+---------+---------+-----
//! ```
//!
//! Each frame holds the values of a fixed number of slots and is compressed on its own, so that a
//! probe unpacks one frame and not the table.

#[cfg(feature = "solve")]
mod atomic;
mod cells;
mod codec;
#[cfg(feature = "solve")]
mod counting;
#[cfg(feature = "solve")]
mod cursor;
mod digits;
#[cfg(feature = "solve")]
mod encoder;
mod error;
mod folder;
mod header;
pub mod index;
mod once;
#[cfg(feature = "solve")]
mod packing;
#[cfg(feature = "solve")]
mod peek;
pub mod pocket;
mod reader;
#[cfg(feature = "solve")]
mod rule_fields;
#[cfg(feature = "play")]
mod scan;
mod shell;
mod source;
mod stats;
#[cfg(feature = "solve")]
mod writer;

#[cfg(feature = "solve")]
pub use atomic::{AtomicFile, remove_file};
pub use cells::{Cells, Code};
pub use codec::{Codec, Detail, Frame};
pub use error::Error;
pub(crate) use error::all_of;
pub use error::solve_command;
pub use folder::Folder;
#[cfg(feature = "solve")]
pub use folder::entries;
pub use header::{Content, Header, Storage};
pub(crate) use once::get_or_try;
pub use reader::Table;
#[cfg(feature = "solve")]
pub use rule_fields::{rule_fields, with_rule_fields};
pub use shell::shell_word;
#[cfg(feature = "cli")]
pub(crate) use source::read_exact_at;
pub use source::{Bytes, Mapped, Source};
pub use stats::{Digest, Stats};
#[cfg(feature = "solve")]
pub use writer::{Encoding, write_cells, write_header_only, write_table};

//! When a search has to stop.

use std::time::{Duration, Instant};

/// The time by which an answer is due, if there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// Under this one, a search does not so much as read the clock.
    pub const NONE: Deadline = Deadline(None);

    pub fn after(time: Duration) -> Deadline {
        Deadline(Instant::now().checked_add(time))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|due| Instant::now() >= due)
    }
}

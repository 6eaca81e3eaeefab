//! Ending a solve early, from another thread.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::table::{Error, Folder};

/// A switch that all its clones share. A solver looks at it between its passes over a table.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails if the work on `folder` is to end.
    pub(crate) fn check(&self, folder: &Folder) -> Result<(), Error> {
        match self.is_requested() {
            true => {
                Err(Error::io("go on solving in", folder.root())(io::ErrorKind::Interrupted.into()))
            }
            false => Ok(()),
        }
    }
}

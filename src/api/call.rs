//! What a route is asked.

use std::sync::Arc;

use super::{ApiError, Library, Params};
use crate::game::Referee;
use crate::probe::Tablebase;

pub struct Call<'a> {
    pub library: &'a Library,
    pub params: Params,
    pub body: &'a [u8],
    /// For the routes that draw lots, unless the parameters have one.
    pub seed: u64,
}

impl Call<'_> {
    /// The tables of the game that is asked about, and the way to the position.
    pub(super) fn locate(&self) -> Result<(Arc<Tablebase>, Referee), ApiError> {
        let tables = self.library.tables(self.params.game()?);
        let referee = self.params.referee(&tables)?;
        Ok((tables, referee))
    }

    pub(super) fn seed(&self) -> Result<u64, ApiError> {
        Ok(self.params.get("seed")?.unwrap_or(self.seed))
    }
}

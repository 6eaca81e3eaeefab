//! The arguments that choose some of a game's tables, for `find` and `stats`.

use crate::find::{FindError, Selection};
use crate::game::Material;
use crate::table::Error;

/// Which tables are meant.
#[derive(clap::Args)]
pub(super) struct SelectionArgs {
    /// Only these tables, such as 6-4-0-0: the men on the board and then in hand, the mover's first
    #[arg(long = "table", value_name = "COUNTS", value_delimiter = ',', value_parser = counts)]
    tables: Vec<Material>,

    /// Only the endgames: empty hands, and at most N men a side
    #[arg(long, value_name = "N", conflicts_with = "tables", value_parser = clap::value_parser!(u8).range(3..))]
    max_men: Option<u8>,
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        match self.max_men {
            Some(most) => Selection::Endgames(most),
            None if self.tables.is_empty() => Selection::Game,
            None => Selection::Tables(self.tables.clone()),
        }
    }

    /// `error`, with advice if it says that the folder has too little of the game.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast() {
            Ok(FindError::Table(error @ Error::Missing { .. }))
                if self.selection() == Selection::Game =>
            {
                let advice = "without `--table` or `--max-men`, the whole game is needed";
                anyhow::Error::from(error).context(advice)
            }
            Ok(FindError::Table(error)) => error.into(),
            Ok(error) => error.into(),
            Err(other) => other,
        }
    }
}

fn counts(text: &str) -> Result<Material, &'static str> {
    match text.trim().split('-').map(str::parse::<u8>).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[a, b, c, d]) => Ok(Material { men: [a, b], hands: [c, d] }),
        _ => Err("a table is four counts of men with dashes between, such as 6-4-0-0"),
    }
}

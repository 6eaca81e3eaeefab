//! The rows of a summary as cells, for a spreadsheet or a terminal.

use csv::{QuoteStyle, WriterBuilder};

use super::row::GameRow;
use super::tally::{Standing, Tally};
use crate::text::{harmless_cell, printable};

const GAME_COLUMNS: [&str; 14] = [
    "file",
    "game",
    "white",
    "black",
    "winner",
    "turns",
    "white_slips",
    "black_slips",
    "decisive",
    "by",
    "phase",
    "kind",
    "notes",
    "error",
];

/// Rows of text, each as long as the header.
pub struct Grid {
    pub header: Vec<&'static str>,
    /// They are safe to print.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub(super) fn of_games(games: &[GameRow]) -> Grid {
        let row = |game: &GameRow| {
            let decisive = game.decisive.as_ref();
            let cells: [&str; GAME_COLUMNS.len()] = [
                game.file.as_deref().unwrap_or_default(),
                &game.number.to_string(),
                &game.white.name,
                &game.black.name,
                game.winner.unwrap_or_default(),
                &game.turns.to_string(),
                &game.white.tally.slips.to_string(),
                &game.black.tally.slips.to_string(),
                decisive.map_or("", |it| &it.turn),
                decisive.map_or("", |it| it.side),
                decisive.map_or("", |it| it.phase.name()),
                decisive.and_then(|it| it.kind).map_or("", |kind| kind.name()),
                &game.notes.join(" "),
                game.error.as_deref().unwrap_or_default(),
            ];
            cells.map(printable).to_vec()
        };
        Grid { header: GAME_COLUMNS.to_vec(), rows: games.iter().map(row).collect() }
    }

    pub(super) fn of_players(players: &[Standing]) -> Grid {
        let row = |Standing { name, tally }: &Standing| {
            let counts = tally.counts().into_iter().map(|count| count.to_string());
            [printable(name)].into_iter().chain(counts).collect()
        };
        let header = [&["player"], Tally::NAMES].concat();
        Grid { header, rows: players.iter().map(row).collect() }
    }

    /// As CSV, with no cell that a spreadsheet would take for a formula, and no name that it
    /// would take for a number or a date.
    pub fn csv(&self) -> String {
        const IN_MEMORY: &str = "rows of one length can be written to memory";
        let mut out = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(vec![]);
        out.write_record(&self.header).expect(IN_MEMORY);
        for row in &self.rows {
            let cells = self.header.iter().zip(row).map(|(column, cell)| as_text(column, cell));
            out.write_record(cells).expect(IN_MEMORY);
        }
        String::from_utf8(out.into_inner().expect(IN_MEMORY)).expect("every cell is text")
    }
}

fn as_text(column: &str, cell: &str) -> String {
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && !cell.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    match ["white", "black", "player"].contains(&column) && is_numeric {
        true => format!("'{cell}"),
        false => harmless_cell(cell),
    }
}

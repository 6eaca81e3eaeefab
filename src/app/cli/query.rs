//! `merels query`.

use std::io::{self, Write};

use serde::Serialize;

use super::args::{GameArgs, PositionArgs};
use super::picture::{self, BOLD};
use crate::game::{Limits, PointSet, Referee};
use crate::play::analyse_with_traps;
use crate::probe::{Analysis, Line, LineEnd, Replies, Tablebase};
use crate::table::{Folder, Mapped};

/// Show the value of a position and of each of its turns, the best first
///
/// A position is `WHITE BLACK WHITE_HAND BLACK_HAND SIDE`, a FEN of Sanmill's, an MFEN, or a line of
/// Malom's, NMM_LLM's or the Bologna data set's.
/// In ours, `quiet=N` and `ban=FROM-TO` may follow, for the move limits and the return ban.
/// A turn's value is for the player who makes it, and its depth is in plies.
/// Of the draws, the one after which an opponent is likeliest to err comes first.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels query five
  merels query nine --moves "d6 d2 f4 b4"
  merels query nine "a1,a4,b6,f2 c3,d3,g7 0 0 b" --line
  merels query nine "********/@*@*****/O******O w p p 2 7 2 7 0 0 0 0 0 0 0 0 3" --json
  merels query nine --move-limit 40 "a1,a4,b6,f2 c3,d3,g7 0 0 b quiet=30"
  merels query nine --batch < positions.txt > values.jsonl
  merels query nine --batch --column FEN --csv < puzzles.csv > valued.csv"#)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// Show perfect play to the end of the game
    #[arg(long)]
    line: bool,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Read a position from each line of standard input, and write its value as a line of JSON
    #[arg(long, conflicts_with_all = ["position", "moves", "format", "line"])]
    batch: bool,

    /// Read CSV, with the positions in the column of this name or number [default: position or FEN]
    #[arg(long, value_name = "NAME", requires = "batch")]
    column: Option<String>,

    /// Read CSV, and write its rows back with their values
    #[arg(long, requires = "batch", conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let game = self.game.game()?;
        if self.batch {
            return super::batch::run(
                &Tablebase::open(folder.root(), game),
                self.column.as_deref(),
                self.csv,
            );
        }
        // Windows lets nobody delete a file that is mapped.
        let folder = if cfg!(windows) { folder.clone() } else { Folder::of(Mapped, folder.root()) };
        let tables = Tablebase::in_folder(folder, game, 16 << 20);
        let referee = self.position.referee(&tables, Limits::usual(game.rules()))?;
        let analysis = analyse_with_traps(&tables, &referee)?;
        let line = self.line.then(|| tables.line(referee.state())).transpose()?;
        let report = Report { analysis, line };
        if self.json {
            return super::print_json(&report);
        }
        let mut text = Vec::new();
        report.write(&mut text, &tables, &referee)?;
        Ok(anstream::stdout().write_all(&text)?)
    }
}

impl Report {
    fn write(&self, out: &mut impl Write, tables: &Tablebase, referee: &Referee) -> io::Result<()> {
        let (Analysis { value, position, fen, moves, .. }, state) =
            (&self.analysis, referee.state());
        writeln!(out, "{}\n", picture::board(tables.game().rules(), state, PointSet::EMPTY))?;
        writeln!(out, "Position: {position}")?;
        if let Some(fen) = fen {
            writeln!(out, "FEN:      {fen}")?;
        }
        let verdict = value.in_words(tables.game().rules(), state);
        if moves.is_empty() {
            return writeln!(out, "\n{BOLD}The game is over: {verdict}.{BOLD:#}");
        }
        writeln!(out, "\n{BOLD}{}. With perfect play {verdict}.{BOLD:#}", picture::to_act(state))?;
        if let Some(caveat) = moves.iter().find_map(|turn| tables.caveat(state, *turn.value)) {
            writeln!(out, "{caveat}")?;
        }
        let limit = referee.quiet_limit(state.position().material());
        if let Some((warning, limit)) = self.analysis.warning.zip(limit) {
            writeln!(
                out,
                "Games are usually drawn after {limit} plies without a placement or removal."
            )?;
            writeln!(out, "Here {warning}.")?;
            writeln!(
                out,
                "Solve and query with --move-limit {limit} for the exact value under that rule."
            )?;
        }
        writeln!(out)?;
        for turn in moves {
            let trap = turn.replies.and_then(Replies::in_words);
            let notes = Vec::from_iter(turn.notes.iter().cloned().chain(trap));
            writeln!(out, "  {}", picture::move_row(&turn.name, *turn.value, &notes))?;
        }
        let Some(line) = &self.line else { return Ok(()) };
        writeln!(out, "\n{BOLD}Perfect play:{BOLD:#}")?;
        let sides = [state.side(), !state.side()].into_iter().cycle();
        for ((ply, turn), side) in (1..).zip(&line.moves).zip(sides) {
            let row = picture::move_row(&turn.name, *turn.value, &turn.notes);
            writeln!(out, "{ply:>5}  {side}  {row}")?;
        }
        let end = match line.end {
            LineEnd::GameOver => "The game is over.",
            LineEnd::Repetition => "The position has been here before, so the line stops.",
            LineEnd::CutShort => "No end is in sight, so the line stops.",
        };
        writeln!(out, "{end}")
    }
}

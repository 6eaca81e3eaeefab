//! The conversation with the person who plays.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use anstream::Stdout;
use anyhow::{Context, bail};

use crate::app::cli::lines::Lines;
use crate::app::cli::picture::{self, BOLD};
use crate::game::{Outcome, PointSet, Referee, Score, Side, Turn, Value};
use crate::play::Player;
use crate::probe::{NO_DEPTHS, TableChoice, Tablebase, Timed};
use crate::table::AtomicFile;
use crate::text::record::{Annotations, Pgn};
use crate::text::{plain, printable};

const HELP: &str = "\
Type a turn: a point to place a man (a1), two to move one (a1-a4), and x with a point to remove one.
  hint       the value of the position, and the best turns
  moves      every legal turn
  undo       take back your last turn
  save FILE  keep the game as PGN, from now on
  resign     give up
  quit       leave";

pub(super) struct Session {
    tables: TableChoice,
    referee: Referee,
    you: Side,
    opponent: Player,
    seed: u64,
    has_resigned: bool,
    /// The file that is rewritten after every turn.
    file: Option<PathBuf>,
    /// The last warning given, which is not given again while it holds.
    warning: Option<String>,
    out: Stdout,
}

/// What follows a line from the player.
enum Next {
    Ask,
    ShowBoard,
    Leave,
}

impl Session {
    pub fn new(
        tables: TableChoice,
        referee: Referee,
        you: Side,
        opponent: Player,
        seed: u64,
    ) -> Session {
        let out = anstream::stdout();
        let (has_resigned, file, warning) = (false, None, None);
        Session { tables, referee, you, opponent, seed, has_resigned, file, warning, out }
    }

    pub fn run(mut self, input: &mut Lines<impl Read>) -> anyhow::Result<()> {
        let (game, you, level, seed) =
            (self.referee.game(), self.you, self.opponent.level, self.seed);
        writeln!(self.out, "You are {you} in {game}, against the {level} level (--seed {seed}).")?;
        writeln!(self.out, "Type a turn, or help.")?;
        let mut next = Next::ShowBoard;
        loop {
            match next {
                Next::Leave => return Ok(()),
                Next::ShowBoard => self.advance()?,
                Next::Ask => {}
            }
            let prompt = match self.score() {
                Some(_) => "undo, save FILE or quit".to_owned(),
                None => picture::to_act(self.referee.state()),
            };
            write!(self.out, "{prompt}> ")?;
            self.out.flush()?;
            let Some(line) = input.line()? else { return Ok(writeln!(self.out)?) };
            next = match self.obey(line.trim()) {
                Ok(next) => next,
                Err(error) => {
                    writeln!(self.out, "{}", printable(&format!("{error:#}")))?;
                    Next::Ask
                }
            };
        }
    }

    /// Saves the game to `path` now and after every turn. No file but the game's own is replaced.
    pub fn save_as(&mut self, path: PathBuf) -> anyhow::Result<()> {
        if self.file.as_ref() != Some(&path) {
            File::create_new(&path).with_context(|| format!("cannot create {}", path.display()))?;
            self.file = Some(path);
        }
        self.save()
    }

    fn obey(&mut self, line: &str) -> anyhow::Result<Next> {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (plain(command).to_ascii_lowercase().as_str(), argument.trim()) {
            ("", "") => {}
            ("help" | "?", "") => writeln!(self.out, "{HELP}")?,
            ("quit" | "exit" | "q", "") => return Ok(Next::Leave),
            ("undo", "") => return self.undo(),
            ("save", "") => bail!("name the file, as in: save game.pgn"),
            ("save", path) => {
                self.save_as(path.into())?;
                writeln!(self.out, "Saved to {}.", printable(path))?;
            }
            _ if self.score().is_some() => bail!("the game is over"),
            ("hint", "") => self.hint()?,
            ("moves", "") => {
                let rules = self.referee.game().rules();
                let moves = self.referee.state().moves(rules).into_iter();
                let mut names: Vec<_> = moves.map(|(m, _)| rules.board.move_name(m)).collect();
                names.sort();
                writeln!(self.out, "{}", names.join(" "))?;
            }
            ("resign", "") => {
                self.has_resigned = true;
                return Ok(Next::ShowBoard);
            }
            _ => {
                self.referee.try_move(self.referee.game().rules().board.parse_move(line)?)?;
                if self.referee.state().owed() == 0 {
                    self.announce()?;
                }
                return Ok(Next::ShowBoard);
            }
        }
        Ok(Next::Ask)
    }

    /// Lets the opponent move if it is its turn, and shows where the game stands.
    fn advance(&mut self) -> anyhow::Result<()> {
        self.save_or_warn()?;
        if self.score().is_none()
            && self.referee.state().side() != self.you
            && let Some(reply) =
                self.opponent.choose(self.tables.for_state(self.referee.state()), &self.referee)?
        {
            self.referee.try_move(reply)?;
            self.announce()?;
            self.save_or_warn()?;
        }
        let last = self.referee.turns().last().map(|last| last.turn).unwrap_or_default();
        let step = last.step().into_iter().flat_map(|s: Turn| s.from().into_iter().chain([s.to()]));
        let marked: PointSet = step.chain(last.removals()).collect();
        let rules = self.referee.game().rules();
        writeln!(self.out, "\n{}\n", picture::board(rules, self.referee.state(), marked))?;
        if self.has_resigned {
            writeln!(self.out, "{BOLD}{} resigns, and {} wins.{BOLD:#}", self.you, !self.you)?;
        } else if let Some(ending) = self.referee.ending() {
            writeln!(self.out, "{BOLD}The game is over: {ending}.{BOLD:#}")?;
        } else {
            let warning = self.current_warning();
            if let Some(text) = warning.as_ref().filter(|_| warning != self.warning) {
                writeln!(self.out, "{text}")?;
            }
            self.warning = warning;
        }
        Ok(())
    }

    fn tables(&self) -> &Tablebase {
        self.tables.for_state(self.referee.state())
    }

    /// What the tables cannot promise here. Without tables there is nothing to warn of.
    fn current_warning(&self) -> Option<String> {
        let (tables, state) = (self.tables(), self.referee.state());
        if tables.is_aimless(state, tables.value(state).ok()?) {
            return Some(NO_DEPTHS.to_owned());
        }
        let warning = tables.limit_warning(&self.referee).ok()??;
        Some(format!("From here {warning}."))
    }

    /// Says what the last turn was, and what it does.
    fn announce(&mut self) -> anyhow::Result<()> {
        let Some(last) = self.referee.turns().last() else { return Ok(()) };
        let (rules, state) = (self.referee.game().rules(), last.before.state);
        let (label, name) = (last.before.label(), rules.board.move_name(last.turn));
        let notes = state.explain(rules, last.turn).join(", ");
        let notes = if notes.is_empty() { notes } else { format!(": {notes}") };
        Ok(writeln!(self.out, "{label} {} plays {BOLD}{name}{BOLD:#}{notes}", state.side())?)
    }

    fn hint(&mut self) -> anyhow::Result<()> {
        const MOST_SHOWN: usize = 8;
        let (rules, state) = (self.referee.game().rules(), *self.referee.state());
        let (value, moves) =
            (self.tables().value(&state)?, self.tables().timed_moves(&self.referee)?);
        let is_drawn = moves.first().is_some_and(Timed::is_drawn_by_limit);
        let value = if is_drawn { Value::DRAW } else { value };
        let outcome = value.outcome();
        let keeping = moves.iter().filter(|it| it.value_in_time().outcome() == outcome).count();
        write!(self.out, "With perfect play {}.", value.in_words(rules, &state))?;
        match (outcome, moves.len()) {
            (Outcome::Loss, _) => writeln!(self.out)?,
            (_, all) => writeln!(self.out, " Turns that keep the {outcome}: {keeping} of {all}.")?,
        }
        for timed in moves.iter().take(keeping.min(MOST_SHOWN)) {
            let (name, mut notes) =
                (rules.board.move_name(timed.played), state.explain(rules, timed.played));
            notes.extend(timed.is_drawn_by_limit().then(|| "drawn by the move limit".to_owned()));
            writeln!(self.out, "  {}", picture::move_row(&name, timed.value(), &notes))?;
        }
        self.current_warning().map_or(Ok(()), |warning| Ok(writeln!(self.out, "{warning}")?))
    }

    fn undo(&mut self) -> anyhow::Result<Next> {
        if !std::mem::take(&mut self.has_resigned) {
            let turns = self.referee.turns();
            let yours = turns.iter().rposition(|played| played.before.state.side() == self.you);
            let yours = yours.context("you have no turn to take back")?;
            while self.referee.turns().len() > yours {
                self.referee.undo();
            }
        }
        Ok(Next::ShowBoard)
    }

    fn score(&self) -> Option<Score> {
        let resignation = self.has_resigned.then_some(Score::Won(!self.you));
        resignation.or(self.referee.ending().map(|ending| ending.score()))
    }

    /// A file that cannot be written is no reason to lose the game in progress.
    fn save_or_warn(&mut self) -> anyhow::Result<()> {
        self.save().or_else(|error| Ok(writeln!(self.out, "{}", printable(&format!("{error:#}")))?))
    }

    fn save(&self) -> anyhow::Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        let tags = [
            (self.you.to_string(), "Human".to_owned()),
            ((!self.you).to_string(), format!("merels, {} level", self.opponent.level)),
            ("Seed".to_owned(), self.seed.to_string()),
        ];
        let pgn = Pgn {
            referee: &self.referee,
            tags: &tags,
            score: self.score(),
            annotations: &Annotations::new(),
        };
        AtomicFile::write(path, pgn.to_string().as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

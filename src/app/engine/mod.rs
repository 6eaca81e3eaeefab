//! Sanmill's dialect of UCI, as a function from each line of input to the lines of its answer.
//!
//! Whatever goes wrong is answered with `info string sanmill_error {json}` and no move, as Sanmill
//! does under its `StrictFailurePolicy`.

mod options;

use std::path::{Path, PathBuf};

use options::Options;
pub(crate) use options::Settings;

use crate::game::{Outcome, Referee, Value};
use crate::play::Player;
use crate::probe::{LimitWarning, TableChoice, Tablebase};
use crate::table::Error;
use crate::text::record::{Format, Note};
use crate::text::{excerpt, plain, printable};

/// The most bytes in a command. A game of a hundred thousand turns fits.
const LONGEST_COMMAND: usize = 1 << 20;

pub(crate) struct Engine {
    folder: PathBuf,
    options: Options,
    /// The settings that `tables` and `player` were made for.
    settings: Settings,
    tables: TableChoice,
    player: Player,
    /// The arguments of the last `position`, which are read by the rules in force when needed.
    position: String,
    /// The answer to `go infinite`, which waits for `stop`.
    held: Vec<String>,
}

/// Why a command has no answer.
struct Refusal {
    code: &'static str,
    message: String,
}

impl Refusal {
    /// A function for `map_err`.
    fn with<E: ToString>(code: &'static str) -> impl Fn(E) -> Refusal {
        move |error| Refusal { code, message: error.to_string() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::with("table_unavailable")(error)
    }
}

impl Engine {
    pub fn new(folder: PathBuf, settings: Settings) -> Engine {
        Engine {
            tables: tables(&folder, &settings),
            player: player(&settings),
            options: Options::new(settings),
            position: "startpos".to_owned(),
            held: Vec::new(),
            folder,
            settings,
        }
    }

    /// The lines that answer `line`, or `None` if it is `quit`.
    pub fn answer(&mut self, line: &str) -> Option<Vec<String>> {
        let words = plain(line).to_ascii_lowercase();
        let words: Vec<&str> = words.split_whitespace().collect();
        let Some((&command, arguments)) = words.split_first() else { return Some(Vec::new()) };
        let mut answer = Vec::new();
        let outcome = match command {
            "quit" => return None,
            _ if line.len() > LONGEST_COMMAND => {
                // What was cut off is unknown, so no earlier position may be answered instead.
                self.position.clear();
                Err(Refusal::with("too_long")(format!(
                    "a command has at most {LONGEST_COMMAND} bytes"
                )))
            }
            "position" => {
                let line = plain(line);
                self.position = line.split_whitespace().skip(1).collect::<Vec<_>>().join(" ");
                self.read_position().map(|(_, notes)| {
                    answer.extend(notes.iter().map(|note| format!("info string {}", note.text())));
                })
            }
            _ => self.obey(command, arguments, &mut answer),
        };
        if let Err(Refusal { code, message }) = outcome {
            let error = serde_json::json!({
                "code": code,
                "command": printable(&excerpt(command)),
                "message": printable(&message),
            });
            answer.push(format!("info string sanmill_error {error}"));
        }
        // A runner finds this word anywhere in a line, so none that we echo may have it.
        for line in answer.iter_mut().filter(|line| line.starts_with("info string")) {
            *line = line.replace("bestmove", "best-move");
        }
        answer.extend((command == "isready").then(|| "readyok".to_owned()));
        Some(answer)
    }

    fn obey(
        &mut self,
        command: &str,
        words: &[&str],
        out: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        match command {
            "uci" => {
                out.push(format!("id name merels {}", env!("CARGO_PKG_VERSION")));
                out.push("id author the merels project".to_owned());
                let options = self.options.declarations().into_iter();
                out.extend(options.map(|(name, rest)| format!("option name {name} {rest}")));
                out.push("uciok".to_owned());
            }
            "setoption" => {
                let words = words.strip_prefix(&["name"]).unwrap_or(words);
                let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
                self.options
                    .set(&parts.next().unwrap_or_default(), &parts.next().unwrap_or_default());
            }
            "isready" => self.configure()?,
            "ucinewgame" => self.position = "startpos".to_owned(),
            "go" => {
                out.append(&mut self.held);
                let answer = self.go(words)?;
                if words.contains(&"infinite") { self.held = answer } else { out.extend(answer) }
            }
            "stop" => out.append(&mut self.held),
            "d" => {
                let referee = self.referee()?;
                let solved = self.tables.for_state(referee.state()).game();
                let game = solved.rules().move_limit.map_or(self.settings.named_game(), |_| solved);
                let position = game.rules().state_text(referee.state());
                out.push(format!("info string position {position}"));
            }
            _ => out.push(format!("info string unknown command {:?}", excerpt(command))),
        }
        Ok(())
    }

    /// Takes up the options. Other rules are played only if the folder has their tables, but any
    /// move limits will do.
    fn configure(&mut self) -> Result<(), Refusal> {
        let settings = self.options.settings().map_err(Refusal::with("unsupported_rules"))?;
        if (settings.game, settings.limits) != (self.settings.game, self.settings.limits) {
            let tables = tables(&self.folder, &settings);
            if ![self.settings.game, self.options.default_game()].contains(&settings.game) {
                let start = settings.game.start();
                tables.for_state(&start.into()).probe(&start).map_err(|error| Refusal {
                    code: "unsupported_rules",
                    message: format!(
                        "the options describe {}, whose {error}",
                        settings.named_game()
                    ),
                })?;
            }
            self.tables = tables;
        }
        if settings != self.settings {
            (self.settings, self.player) = (settings, player(&settings));
        }
        Ok(())
    }

    /// The game that the last `position` describes.
    fn referee(&mut self) -> Result<Referee, Refusal> {
        Ok(self.read_position()?.0)
    }

    /// The same, with the notes on its reading. Text among the moves is refused.
    fn read_position(&mut self) -> Result<(Referee, Vec<Note>), Refusal> {
        self.configure()?;
        let Settings { game, limits, .. } = self.settings;
        let words: Vec<&str> = self.position.split(' ').collect();
        let mut parts = words.splitn(2, |word| word.eq_ignore_ascii_case("moves"));
        let start = match parts.next().unwrap_or_default() {
            [word] if word.eq_ignore_ascii_case("startpos") => Ok(game.start().into()),
            [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
                game.parse_setup(&fen.join(" ")).map_err(|error| error.to_string())
            }
            _ => Err("expected `position startpos` or `position fen`, then `moves`".to_owned()),
        };
        let start = start.map_err(Refusal::with("invalid_position"))?;
        self.tables.named().check_state(&start.state).map_err(Refusal::with("invalid_position"))?;
        let mut referee = Referee::new(game, start, limits);
        let moves = parts.next().unwrap_or_default().join(" ");
        let notes = referee.read_list(&moves, Format::default());
        let notes = notes.map_err(Refusal::with("illegal_move"))?;
        match notes.iter().find(|note| matches!(note, Note::Omission(_))) {
            Some(omission) => Err(Refusal::with("illegal_move")(omission.text())),
            None => Ok((referee, notes)),
        }
    }

    fn go(&mut self, words: &[&str]) -> Result<Vec<String>, Refusal> {
        let referee = self.referee()?;
        if let Some(ending) = referee.ending() {
            let best = if ending.is_by_limits() { "draw" } else { "none" };
            return Ok(vec![format!("info string {ending}"), format!("bestmove {best}")]);
        }
        let (state, board) = (referee.state(), referee.game().rules().board);
        let (tables, mut answer) = (self.tables.for_state(state), Vec::new());
        if let Some(count) = words.iter().skip_while(|&&word| word != "topn").nth(1) {
            let mut listed = Vec::new();
            for timed in tables.timed_moves(&referee)? {
                let name = board.move_name(timed.played.first_part());
                if !listed.contains(&name) && listed.len() < count.parse().unwrap_or(0) {
                    let (rank, score) = (listed.len() + 1, centipawns(timed.value_in_time()));
                    answer.push(format!("info topn rank {rank} move {name} score cp {score}"));
                    listed.push(name);
                }
            }
        }
        let chosen = self.player.choose(tables, &referee)?.expect("the game is not over");
        if self.settings.level.reads_tables() {
            answer.extend(assessment(tables, &referee)?);
        }
        answer.push(format!("bestmove {}", board.move_name(chosen.first_part())));
        Ok(answer)
    }
}

/// The true value of the position, for the side to move.
fn assessment(tables: &Tablebase, referee: &Referee) -> Result<Vec<String>, Error> {
    let value = tables.value(referee.state())?;
    // The move stands even if the tables of the rest of the line cannot be read.
    let warning = tables.limit_warning(referee).ok().flatten();
    let scored = if warning == Some(LimitWarning::Drawn) { Value::DRAW } else { value };
    let score = match scored.plies().map(|plies| i32::from(plies.0)) {
        Some(plies) if plies % 2 == 1 => format!("info depth {plies} score mate {}", plies / 2 + 1),
        Some(plies) => format!("info depth {plies} score mate {}", -plies / 2),
        None => format!("info depth 1 score cp {}", centipawns(scored)),
    };
    let remarks = [
        Some(format!("value {value}")),
        value.has_only_dtz().then(|| value.in_words(referee.game().rules(), referee.state())),
        tables.is_aimless(referee.state(), value).then(|| crate::probe::NO_DEPTHS.to_owned()),
        warning.map(|warning| warning.to_string()),
    ];
    let remarks = remarks.into_iter().flatten().map(|remark| format!("info string {remark}"));
    Ok([score].into_iter().chain(remarks).collect())
}

fn tables(folder: &Path, settings: &Settings) -> TableChoice {
    TableChoice::open(folder, settings.game, settings.limits).naming(settings.named_game())
}

fn player(settings: &Settings) -> Player {
    let mut player = Player::new(settings.level, settings.seed);
    player.sets_traps = settings.sets_traps;
    player
}

/// A score that is ordered like values. For a win it is 10000 less the depth, or else 9500 less the
/// dtz, or else 9000.
fn centipawns(value: Value) -> i32 {
    let size = match (value.plies(), value.dtz()) {
        (Some(depth), _) => 10_000 - i32::from(depth.0),
        (None, Some(dtz)) => 9_500 - i32::from(dtz.0),
        (None, None) => 9_000,
    };
    match value.outcome() {
        Outcome::Win => size,
        Outcome::Draw => 0,
        Outcome::Loss => -size,
    }
}

//! Sanmill's dialect of UCI, as a function from each line of input to the lines of its answer.
//!
//! Whatever goes wrong is answered with a [`Refusal`] and no move.

mod go;
mod options;
mod refusal;

use std::path::{Path, PathBuf};

use go::Go;
use options::Options;
pub(crate) use options::Settings;
use refusal::Refusal;

use crate::game::{Game, Referee};
use crate::play::Player;
use crate::probe::TableChoice;
use crate::table::Error;
use crate::text::record::{Format, Note};
use crate::text::{excerpt, plain};

/// The most bytes in a command. A game of a hundred thousand turns fits.
const LONGEST_COMMAND: usize = 1 << 20;

pub(crate) struct Engine {
    folder: PathBuf,
    options: Options,
    /// What the options said when `tables` and `player` were made.
    asked: Settings,
    /// The same, with the game that is played for them.
    settings: Settings,
    /// What has yet to be said of a choice between two games.
    remark: Option<String>,
    tables: TableChoice,
    player: Player,
    /// The arguments of the last `position`, which are read by the rules in force when needed.
    position: String,
    /// The answer to `go infinite`, which waits for `stop`.
    held: Vec<String>,
}

impl Engine {
    pub fn new(folder: PathBuf, settings: Settings) -> Engine {
        Engine {
            tables: tables(&folder, &settings),
            player: player(&settings),
            options: Options::new(settings),
            position: "startpos".to_owned(),
            held: Vec::new(),
            remark: None,
            asked: settings,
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
        answer.extend(self.remark.take().map(|remark| format!("info string {remark}")));
        answer.extend(outcome.err().map(|refusal| refusal.line(command)));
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
                let (go, referee) = (Go(words), self.referee()?);
                let answer = go.answer(&self.tables, &self.settings, &mut self.player, &referee)?;
                if go.is_held() { self.held = answer } else { out.extend(answer) }
            }
            "stop" | "ponderhit" => out.append(&mut self.held),
            "moves" => {
                let referee = self.referee()?;
                let rules = referee.game().rules();
                let acts = referee.state().acts(rules).into_iter();
                let names = acts.map(|(act, _)| format!(" {}", rules.board.move_name(act)));
                out.push(format!("moves{}", String::from_iter(names)));
            }
            "fen" => {
                let referee = self.referee()?;
                let ours = || referee.game().rules().state_text(referee.state());
                out.push(format!("fen {}", referee.fen().unwrap_or_else(ours)));
            }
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
        let asked = self.options.settings().map_err(Refusal::with("unsupported_rules"))?;
        let rules = |it: Settings| (it.game, it.sanmills_game, it.limits);
        let mut settings = Settings { game: self.settings.game, ..asked };
        if rules(asked) != rules(self.asked) {
            settings.game = self.playable_game(asked)?;
            self.tables = tables(&self.folder, &settings);
        }
        // A runner may set the time anew for each move, and must not get the same lots each time.
        if settings.seed != self.settings.seed {
            self.player = player(&settings);
        }
        (self.player.level, self.player.traps) = (settings.level, settings.traps);
        (self.asked, self.settings) = (asked, settings);
        Ok(())
    }

    /// The game that Sanmill would play by the options if the folder has it, and otherwise ours.
    fn playable_game(&mut self, asked: Settings) -> Result<Game, Refusal> {
        let check = |game: Game| -> Result<(), Error> {
            let (tables, start) = (tables(&self.folder, &Settings { game, ..asked }), game.start());
            tables.for_state(&start.into()).probe(&start).map(drop)
        };
        let (ours, sanmills) = (asked.game, asked.sanmills_game);
        if sanmills != ours && check(sanmills).is_ok() {
            self.remark = Some(format!("playing {sanmills}, as Sanmill does by these options"));
            return Ok(sanmills);
        }
        if ![self.settings.game, self.options.default_game()].contains(&ours) {
            let described = format!("the options describe {}", asked.named_game());
            check(ours).map_err(|error| {
                Refusal::with("unsupported_rules")(format!("{described}, whose {error}"))
            })?;
        }
        self.remark = (sanmills != ours).then(|| {
            format!(
                "playing {ours}; by these options Sanmill plays {sanmills}, which is not solved"
            )
        });
        Ok(ours)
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
        let referee = Referee::new(game, start, limits).lifting_broken_bans();
        let moves = parts.next().unwrap_or_default();
        replay(&referee, moves).map_err(|message| {
            let counts = Vec::from_iter(1..=moves.len());
            let index = counts.partition_point(|&count| replay(&referee, &moves[..count]).is_ok());
            let action = moves.get(index).map(|&token| (index, token.to_owned()));
            Refusal { code: "illegal_move", message, action }
        })
    }
}

/// The game after `moves`, and the notes on their reading.
fn replay(start: &Referee, moves: &[&str]) -> Result<(Referee, Vec<Note>), String> {
    let mut referee = start.clone();
    let notes = referee.read_list(&moves.join(" "), Format::default());
    let notes = notes.map_err(|error| error.to_string())?;
    match notes.iter().find(|note| matches!(note, Note::Omission(_))) {
        Some(omission) => Err(omission.text().to_owned()),
        None => Ok((referee, notes)),
    }
}

fn tables(folder: &Path, settings: &Settings) -> TableChoice {
    TableChoice::open(folder, settings.game, settings.limits).naming(settings.named_game())
}

fn player(settings: &Settings) -> Player {
    let mut player = Player::new(settings.level, settings.seed);
    player.traps = settings.traps;
    player
}

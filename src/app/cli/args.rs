//! The arguments that several commands share.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::game::{Game, InvalidGame, Limits, Referee, RuleOption};
use crate::play::{Level, Traps};
use crate::probe::Tablebase;
use crate::text::record::{Format, Note};
use crate::text::{excerpt, printable, turn_after};

/// How the computer plays.
#[derive(clap::Args)]
pub(super) struct LevelArgs {
    /// How well the computer plays
    #[arg(long, value_parser = one_of(Level::ALL), default_value_t)]
    pub level: Level,

    /// The perfect level chooses among equal turns at random, as a neutral measure of a player
    #[arg(long)]
    no_traps: bool,

    /// The perfect level plays a lost position for the opponent's errors, and not for the longest defence
    #[arg(long, conflicts_with = "no_traps")]
    swindle: bool,
}

impl LevelArgs {
    pub fn traps(&self) -> Traps {
        Traps::new(!self.no_traps, self.swindle)
    }
}

/// A game by name, and changes to its rules.
#[derive(clap::Args)]
#[group(args = ["named"])]
pub(crate) struct GameArgs {
    /// five, six, nine, eleven, twelve, lasker or morabaraba
    #[arg(value_name = "GAME")]
    named: Game,

    #[command(flatten)]
    rules: RuleArgs,
}

impl GameArgs {
    pub fn game(&self) -> Result<Game, InvalidGame> {
        self.rules.applied_to(self.named)
    }

    /// Takes `--move-limit` out of the rules, for a referee to keep. He can count further than tables.
    pub fn take_move_limit(&mut self) -> anyhow::Result<Option<u32>> {
        let given = self.rules.0.extract_if(.., |(option, _)| *option == "move-limit").next();
        let Some((_, word)) = given else { return Ok(None) };
        let (most, shown) = (u32::MAX, excerpt(&word));
        let plies = word.trim().parse().ok().with_context(|| {
            format!("move-limit is a number of plies up to {most}, or 0 for none, not {shown:?}")
        });
        plies.map(Some)
    }
}

/// The help of `--move-limit` in the commands that have a referee.
pub(crate) const REFEREES_LIMIT: &str = "The game is drawn after this many plies without a placement \
    or removal; 0 for never. Tables for this limit are used if the folder has them [default: 100]";

/// The options that were given, each with its word.
pub(super) struct RuleArgs(Vec<(&'static str, String)>);

impl RuleArgs {
    pub fn applied_to(&self, game: Game) -> Result<Game, InvalidGame> {
        self.0.iter().try_fold(game, |game, (option, word)| game.with(option, word))
    }

    fn flag(option: &RuleOption) -> Arg {
        let flag = Arg::new(option.name).long(option.name).help(option.help);
        if option.is_switch() {
            return flag.num_args(0).default_missing_value("true");
        } else if option.most_plies.is_some() {
            return flag.value_name("PLIES");
        }
        let words = PossibleValuesParser::new(option.choices.iter().map(|choice| choice.0));
        let help = format!("{} [default: {}]", option.help, option.choices[0].0);
        flag.value_name("RULE").value_parser(words).help(help)
    }
}

impl clap::Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let help = "The men that each player starts with, or the first player and the second";
        let men = Arg::new("men").long("men").value_name("N[,M]").help(help);
        let flags = [men].into_iter().chain(RuleOption::ALL.iter().map(RuleArgs::flag));
        command.args(
            flags.map(|flag| flag.action(ArgAction::Set).requires("named").help_heading("Rules")),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        RuleArgs::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<RuleArgs, clap::Error> {
        let names = RuleOption::ALL.iter().map(|option| option.name).chain(["men"]);
        Ok(RuleArgs(
            names.filter_map(|n| Some((n, matches.get_one::<String>(n)?.clone()))).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        RuleArgs::from_arg_matches(matches).map(|given| *self = given)
    }
}

/// Reads one of `all`, each with its name and its help. The library's types have no traits of clap.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [(T, &'static str, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    let names = all.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names)
        .map(move |given| all.iter().find(|one| one.1 == given).expect("clap has checked it").0)
}

/// A position, and turns that lead on from it.
#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// The position, such as "a7,d7 d6,f4 7 7 w"; quiet=N and ban=FROM-TO may follow [default: the start]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,

    /// Turns to play from the position first, such as "d6 f4 d7", in any spelling that review reads
    #[arg(long, value_name = "TURNS")]
    moves: Option<String>,

    #[command(flatten)]
    format: FormatArgs,
}

impl PositionArgs {
    pub fn are_given(&self) -> bool {
        !self.position.is_empty() || self.moves.is_some()
    }

    /// The game so far. No table is read. Notes on its reading go to standard error.
    pub fn referee(&self, tables: &Tablebase, limits: Limits) -> anyhow::Result<Referee> {
        let (game, text) = (tables.game(), self.position.join(" "));
        let (position, own_moves) = text.split_once(" moves ").unwrap_or((&text, ""));
        let start = match self.position.is_empty() {
            true => game.start().into(),
            false => game.parse_setup(position)?,
        };
        tables.check_state(&start.state)?;
        let mut referee = Referee::new(game, start, limits);
        let moves = format!("{own_moves} {}", self.moves.as_deref().unwrap_or_default());
        let notes = referee.read_list(&moves, self.format.format())?;
        tables.check_state(&referee.start().state)?;
        let unplayed = turn_after(position).map(|turn| {
            format!(
                "The turn after the position is not played; for that, add --moves {}.",
                printable(turn)
            )
        });
        for note in notes.iter().map(Note::text).chain(unplayed.as_deref()) {
            // The answer is still worth giving if nobody reads standard error.
            drop(writeln!(io::stderr(), "note: {note}"));
        }
        Ok(referee)
    }
}

/// The choices for moves that can be read in two ways.
#[derive(clap::Args)]
pub(crate) struct FormatArgs {
    /// How the moves are written, where a note says that they can be read in two ways
    ///
    /// Several may be given, with commas between:
    ///   playok, openspiel            numbers are points from 1, or actions from 0
    ///   numbered, unnumbered         some of them count the moves, or none does
    ///   one-game, paragraphs, lines  what separates games that have no result
    ///   cells, comments              what follows a semicolon
    #[arg(long, value_name = "FORMAT", verbatim_doc_comment)]
    format: Option<Format>,
}

impl FormatArgs {
    pub fn format(&self) -> Format {
        self.format.unwrap_or_default()
    }
}

/// How many threads to work on.
#[derive(clap::Args)]
pub(crate) struct ThreadArgs {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    /// Sets up the process's thread pool.
    pub fn install(&self) -> anyhow::Result<()> {
        super::threads::install(self.threads)
    }
}

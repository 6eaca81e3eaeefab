//! The parameters of a request. The rules are named as on the command line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::error::ApiError;
use crate::game::{Game, Limits, Referee, RuleOption};
use crate::probe::Tablebase;
use crate::text::record::{Format, Note};
use crate::text::{excerpt, printable};

/// The names that are not rules.
const OTHERS: [&str; 13] = [
    "game", "position", "moves", "format", "empty", "level", "plies", "number", "seed", "no-traps",
    "swindle", "player", "frugal",
];

pub struct Params(BTreeMap<String, String>);

impl Params {
    /// A name that is not known is refused, since a misspelt rule would be answered for another game.
    pub fn new(pairs: Vec<(String, String)>) -> Result<Params, ApiError> {
        let mut params = BTreeMap::new();
        for (name, value) in pairs {
            let refuse = |why| {
                Err(ApiError::bad_input(format!("{why} field `{}`", printable(&excerpt(&name)))))
            };
            if name != "men" && RuleOption::named(&name).is_none() && !OTHERS.contains(&&*name) {
                return refuse("unknown");
            } else if params.insert(name.clone(), value).is_some() {
                return refuse("duplicate");
            }
        }
        Ok(Params(params))
    }

    /// The value of the parameter `name`, if it is given.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, ApiError> {
        let value = self.0.get(name).map(|value| value.parse()).transpose();
        value.map_err(|cause| ApiError::bad_input(format!("{name}: {cause}")))
    }

    /// The same, with `value` for `name` unless that is given.
    #[must_use]
    pub fn or(mut self, name: &str, value: &str) -> Params {
        self.0.entry(name.into()).or_insert_with(|| value.into());
        self
    }

    /// Whether the switch `name` is given as `true`.
    pub fn is_on(&self, name: &str) -> Result<bool, ApiError> {
        Ok(self.get(name)? == Some(true))
    }

    pub fn game(&self) -> Result<Game, ApiError> {
        let missing = || ApiError::bad_input("name a game, as in game=nine");
        let named: Game = self.0.get("game").ok_or_else(missing)?.parse()?;
        let mut rules = self.0.iter().filter(|(name, _)| !OTHERS.contains(&name.as_str()));
        Ok(rules.try_fold(named, |game, (option, word)| game.with(option, word))?)
    }

    /// The parameters that name `game`, with none to spare.
    pub fn naming(game: Game) -> BTreeMap<&'static str, String> {
        game.changes().into_iter().chain([("game", game.nearest_named().0.to_owned())]).collect()
    }

    pub fn format(&self) -> Result<Format, ApiError> {
        Ok(self.get("format")?.unwrap_or_default())
    }

    /// Plays `moves` from `position`, for a route whose answer has no place for a note on them.
    pub fn referee(&self, tables: &Tablebase) -> Result<Referee, ApiError> {
        let (referee, notes) = self.read_moves(tables)?;
        notes.first().map_or(Ok(referee), |note| {
            Err(ApiError::bad_input(format!(
                "moves: this route takes none that need a note: {}",
                note.text()
            )))
        })
    }

    /// Plays `moves` from `position`, and tells how they were read. No table is read.
    pub fn read_moves(&self, tables: &Tablebase) -> Result<(Referee, Vec<Note>), ApiError> {
        let game = tables.game();
        let start = self.0.get("position").map(|text| game.parse_setup(text)).transpose()?;
        let start = start.unwrap_or(game.start().into());
        tables.check_state(&start.state)?;
        let mut referee = Referee::new(game, start, Limits::usual(game.rules()));
        let moves = self.0.get("moves").map_or("", String::as_str);
        let notes = referee.read_list(moves, self.format()?)?;
        tables.check_state(&referee.start().state)?;
        Ok((referee, notes))
    }
}

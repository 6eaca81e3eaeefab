//! The games, levels and rules that there are to choose from.

use std::collections::HashSet;

use serde_json::{Value as Object, json};

use crate::game::{Game, RuleOption};
use crate::play::Level;

/// The `first` games, the named ones, and those that are `held`, each once.
pub(super) fn known(first: &[Game], held: &[Game]) -> Vec<Game> {
    let (named, mut seen) = (Game::NAMED.map(|(_, game)| game), HashSet::new());
    first.iter().chain(&named).chain(held).copied().filter(|&game| seen.insert(game)).collect()
}

/// All that there is to choose from, with the entry that `describe` gives each game.
pub(in crate::app) fn catalog(held: &[Game], describe: impl Fn(Game) -> Object) -> Object {
    let games: Object = known(&[], held).into_iter().map(describe).collect();
    let levels = Level::ALL.map(|(level, name, about)| {
        json!({"name": name, "about": about, "reads_tables": level.reads_tables()})
    });
    let menu = |o: &RuleOption| json!({"name": o.name, "label": o.label, "choices": o.choices});
    let options: Object = RuleOption::ALL.iter().map(menu).collect();
    json!({"games": games, "levels": levels, "options": options})
}

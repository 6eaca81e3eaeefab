//! What the names of files say. They still say it when a file is damaged.

use std::path::Path;

use super::Holding;
use crate::game::{Banned, Board, Game, Material, Measure, RuleOption, Rules, TableId};
use crate::table::Folder;

/// The name of the record of `holding` without its extension, such as `nine+no-flying+max-men-4`.
pub(super) fn record_name(holding: Holding) -> String {
    holding.in_full().to_string().replace(" --", "+").replace([' ', ','], "-")
}

/// The holding whose record has this name. The name does not say whether all tables are kept.
pub(super) fn holding_named(name: &str) -> Option<Holding> {
    let mut words = name.split('+');
    let (mut game, mut max_men) = (words.next()?.parse::<Game>().ok()?, None);
    for word in words {
        if let Some(most) = word.strip_prefix("max-men-") {
            max_men = Some(most.parse().ok()?);
        } else if let Some(men) = word.strip_prefix("men-") {
            game = game.with("men", &men.replace('-', ",")).ok()?;
        } else {
            game = Game::new(with_option(game.rules(), word), game.men()).ok()?;
        }
    }
    let kinds = Measure::ALL.map(|measure| Holding::up_to(game, max_men).measured(measure));
    kinds.into_iter().find(|&holding| record_name(holding) == name)
}

/// The rules and the measure of the tables in `subfolder`, unless it is none of ours.
///
/// An option of a later release is passed over. What is left are the rules that such tables come
/// down to once the option has stopped mattering.
pub(super) fn family_of(subfolder: &Path) -> Option<(Rules, Measure)> {
    let words: Vec<_> = subfolder.file_name()?.to_str()?.split('+').collect();
    let any = Material { men: [Material::FEWEST; 2], hands: [0; 2] };
    let mut usual = Board::ALL.into_iter().map(Rules::standard);
    let usual = usual.find(|&rules| TableId::new(rules, any).family() == words[0])?;
    let measure = if words.contains(&"quick") { Measure::Dtz } else { Measure::Depth };
    Some((words.into_iter().fold(usual, with_option), measure))
}

/// The table that belongs at `path`, if any does.
pub(super) fn table_at(path: &Path) -> Option<TableId> {
    let (rules, measure) = family_of(path.parent()?)?;
    let stem = path.file_name()?.to_str()?.strip_suffix(Folder::EXTENSION)?.strip_suffix('.')?;
    let counts: Vec<u8> =
        stem.split('+').next()?.split('-').map(|n| n.parse::<u8>().ok()).collect::<Option<_>>()?;
    let [a, b, c, d] = counts[..] else { return None };
    Game::new(rules, [a.checked_add(c)?, b.checked_add(d)?]).ok()?;
    let table = TableId::new(rules, Material { men: [a, b], hands: [c, d] }).measured(measure);
    let banned = [None, Some(Banned::Mover), Some(Banned::Opponent)];
    let mut parts = table.layers().flat_map(|layer| banned.map(|banned| layer.under_ban(banned)));
    parts.find(|part| part.stem() == stem)
}

/// `rules` with the option that `word` sets, such as `capture-any`, if it sets one.
fn with_option(mut rules: Rules, word: &str) -> Rules {
    for option in RuleOption::ALL {
        let Some(rest) = word.strip_prefix(option.name) else { continue };
        let choice = if rest.is_empty() { Some("true") } else { rest.strip_prefix('-') };
        if let Some(Ok(setting)) = choice.map(|choice| option.setting(choice)) {
            (option.set)(&mut rules, setting);
        }
    }
    rules
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random;

    #[test]
    fn every_name_is_read_as_it_is_written() {
        let (mut rng, folder) = (random::seeded(12), Folder::new("tables"));
        for measure in Measure::ALL.repeat(500) {
            let table = random::table(&mut rng).measured(measure).after_quiet(2);
            assert_eq!(table_at(&folder.path(table)), Some(table));
            let game = random::game(&mut rng);
            for holding in [None, Some(4)].map(|n| Holding::up_to(game, n).measured(measure)) {
                assert_eq!(holding_named(&record_name(holding)), Some(holding));
            }
        }
    }

    #[test]
    fn other_names_say_nothing() {
        for name in ["", "notes", "five copy", "five+old", "9", "five+men-99"] {
            assert_eq!(holding_named(name), None, "{name}");
        }
        let paths = ["old/3-3-0-0.mrl", "small/3-3-0.mrl", "small/9-3-0-0.mrl", "small/3-3-0-0"];
        for path in paths.into_iter().chain(["small/255-3-255-0.mrl", "small/._3-3-0-0.mrl"]) {
            assert_eq!(table_at(Path::new(path)), None, "{path}");
        }
    }
}

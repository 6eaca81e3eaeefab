//! What a record says about its rules: in tags, as Sanmill's settings, or in passing.

use std::collections::{BTreeMap, BTreeSet};

use super::labels;
use super::pgn::{VARIANTS, sanmills_meaning};
use super::prose::letters;
use super::recorded::{Note, Record};
use super::token::{Item, Token};
use crate::game::{Board, FullBoard, Game, Limits, RuleOption, Side};
use crate::text::{excerpt, plain};

/// Sanmill's settings for rules that we play in one way only, and the value for that way.
pub const FIXED_RULES: [(&str, &str); 10] = [
    ("FlyPieceCount", "3"),
    ("PiecesAtLeastCount", "3"),
    ("StalemateAction", "0"),
    ("MillFormationActionInPlacingPhase", "0"),
    ("OneTimeUseMill", "false"),
    ("IsDefenderMoveFirst", "false"),
    ("StopPlacingWhenTwoEmptySquares", "false"),
    ("CustodianCaptureEnabled", "false"),
    ("InterventionCaptureEnabled", "false"),
    ("LeapCaptureEnabled", "false"),
];

/// The settings without which not even the board and the men are the same.
const ESSENTIAL: [&str; 3] = ["PiecesCount", "HasDiagonalLines", "MayMoveInPlacingPhase"];

/// What PlayOK's tag `GameType` has for its usual rules.
const PLAYOK_KINDS: [&str; 2] = ["70", "70,0"];

/// Words that suggest a rule, in a title or a tag that we cannot read as one.
const HINTS: &str = "rule rules ruleset variant men piece pieces stones fly flying diagonal \
    diagonals oblique banned remove capture stalemate full lose mills morris lasker morabaraba regel regeln \
    variante springen zwölfmühle règle règles reglas";

/// Words that may say who begins.
const BEGINS: &str =
    "start starts started starting begin begins began first move beginnt commencent";

/// Hints in Chinese, which has no gaps between its words: "rules", and the ends of games' names.
const CHINESE_HINTS: [&str; 4] = ["规则", "規則", "子棋", "三棋"];

/// The same for all the spellings that Sanmill reads of a setting's name.
pub fn setting_key(name: &str) -> String {
    let key = letters(name);
    if key == "piececount" { letters(ESSENTIAL[0]) } else { key }
}

/// Whether a `word` in small letters turns a switch on, if it is one that Sanmill reads.
pub fn switch(word: &str) -> Option<bool> {
    match word {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub(super) fn is_position_tag(name: &str) -> bool {
    ["FEN", "Position"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The game that a `Variant` tag names, if it is one of ours.
pub(super) fn variant(value: &str) -> Option<Game> {
    VARIANTS.iter().find(|(name, _)| letters(name) == letters(value)).map(|&(_, game)| game)
}

/// `game` with the rules that Sanmill takes for granted, where it has been set up by Sanmill's
/// settings and none names those rules.
pub fn in_sanmill(game: Game, is_set: impl Fn(&str) -> bool) -> Game {
    let (mut rules, sanmills) = (game.rules(), game.with_sanmills_defaults().rules());
    if is_set("PiecesCount") && !is_set("BoardFullAction") {
        rules.full_board = sanmills.full_board;
    }
    if is_set("MayMoveInPlacingPhase") && !is_set("MayFlyWithMenInHand") {
        rules.late_flying = sanmills.late_flying;
    }
    Game::new(rules, game.men()).expect("the men fit the same board")
}

/// Compares the records of a file with the game that they are read for.
pub(super) struct Settings {
    game: Game,
    /// Each known setting by its [`setting_key`], with its own spelling and the game's value.
    known: BTreeMap<String, (&'static str, String)>,
    /// Those that differ, each with its line and value. They hold for later games too.
    differing: BTreeMap<&'static str, (usize, String)>,
    /// All that the file has named so far.
    given: BTreeSet<&'static str>,
}

impl Settings {
    pub fn new(game: Game) -> Settings {
        let rules = game.rules();
        let mut all = Vec::from(FIXED_RULES.map(|(name, value)| (name, value.to_owned())));
        all.push(("PiecesCount", game.men()[0].to_string()));
        all.push(("HasDiagonalLines", (rules.board == Board::Diagonal).to_string()));
        if game.men().iter().sum::<u8>() >= rules.board.points().len() {
            let action = if rules.full_board == FullBoard::Loss { "0" } else { "4" };
            all.push(("BoardFullAction", action.to_owned()));
        }
        all.push(("NMoveRule", rules.move_limit.map_or(0, |it| it.get()).to_string()));
        all.push(("EndgameNMoveRule", rules.endgame_limit.map_or(0, |it| it.get()).to_string()));
        for option in RuleOption::ALL {
            let is_on = |&(name, setting)| (name, ((option.get)(rules) == setting).to_string());
            all.extend(option.engine.iter().map(is_on));
        }
        let known =
            all.into_iter().map(|(name, value)| (setting_key(name), (name, value))).collect();
        Settings { game, known, differing: BTreeMap::new(), given: BTreeSet::new() }
    }

    /// Reads the text among `items`, and tells `records`, which were made of them, what it says.
    pub fn judge(&mut self, items: &[Item], records: &mut [Record]) {
        let (mut hint, mut has_moves, mut black_begins) = (None, false, None);
        for Item { line, token } in items {
            let (text, may_hint) = match token {
                Token::Tag(name, _) if ["variant", "rules"].contains(&&*letters(name)) => continue,
                Token::Tag(name, value) => (format!("{name} {value}"), true),
                Token::Prose(text) => (text.clone(), true),
                Token::Comment(text) | Token::Aside(text) => (text.clone(), !has_moves),
                _ => {
                    has_moves |= token.word().is_some();
                    continue;
                }
            };
            if !has_moves && says_black_begins(&text) {
                black_begins.get_or_insert(Note::Doubt(format!(
                    "Line {line} may say that Black begins, but the first move is read as White's. \
                     If it is Black's, write 1... before it."
                )));
            }
            if !self.read(*line, &text) && may_hint && hint.is_none() && self.is_hint(&text) {
                hint = Some(Note::Doubt(format!(
                    "Line {line} may name other rules, {:?}, but the values are those of {}.",
                    excerpt(text.trim()),
                    self.game
                )));
            }
        }
        for record in records {
            self.judge_tags(record);
            self.judge_settings(record);
            let is_whites = record.referee.start().state.side() == Side::White;
            let hints = hint.iter().chain(black_begins.iter().filter(|_| is_whites));
            hints.for_each(|hint| record.add_note(hint.clone()));
        }
    }

    /// Takes up the settings in `text`, and tells whether there are any.
    fn read(&mut self, line: usize, text: &str) -> bool {
        const MOST_WORDS: usize = 8;
        let text = plain(text).to_lowercase().replace('_', "").replace(['=', ':'], " value ");
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let (words, mut has_settings) = (Vec::from_iter(words), false);
        for end in 1..=words.len() {
            // A name in several words could be prose, so it counts only before `value`, `=` or `:`.
            let longest = if words.get(end) == Some(&"value") { MOST_WORDS } else { 1 };
            let names = (end.saturating_sub(longest)..end).map(|start| words[start..end].concat());
            let mut names = names.filter(|name| name.chars().all(char::is_alphabetic));
            let Some((name, ours)) = names.find_map(|name| self.known.get(&setting_key(&name)))
            else {
                continue;
            };
            let value = words[end..].iter().find(|&&word| word != "value").map_or("", |it| *it);
            let as_switch = switch(value).filter(|_| ours.parse::<bool>().is_ok());
            let value = as_switch.map_or(value, |is_on| if is_on { "true" } else { "false" });
            self.given.insert(name);
            match value == ours || self.is_idle_limit(name, value) {
                true => self.differing.remove(name),
                false => self.differing.insert(name, (line, excerpt(value))),
            };
            has_settings = true;
        }
        has_settings
    }

    /// Whether a setting is a move limit that the game lacks, and that adds nothing to the one
    /// which it is played under anyway.
    fn is_idle_limit(&self, name: &str, value: &str) -> bool {
        let (rules, Ok(plies)) = (self.game.rules(), value.parse::<u32>()) else { return false };
        let general = rules.move_limit.map_or(Limits::USUAL, |limit| limit.get().into());
        match name {
            "NMoveRule" => rules.move_limit.is_none() && plies == general,
            "EndgameNMoveRule" => rules.endgame_limit.is_none() && plies >= general,
            _ => false,
        }
    }

    /// Whether `text` speaks of rules, other than by the name of this very game.
    fn is_hint(&self, text: &str) -> bool {
        let name = text.rsplit([':', '=', '#']).next().unwrap_or(text).trim();
        if let Some(named) = name.parse::<Game>().ok().filter(|_| name.parse::<u8>().is_err()) {
            return named != self.game;
        }
        let text = in_small_words(&plain(text));
        let own = VARIANTS.iter().find(|(_, named)| *named == self.game);
        let text = own.map_or(text.clone(), |(name, _)| text.replace(&name.to_lowercase(), ""));
        let mut words = text.split(|c: char| !c.is_alphabetic());
        words.any(|word| HINTS.split(' ').any(|hint| hint == word))
            || CHINESE_HINTS.iter().any(|hint| text.contains(hint))
    }

    fn judge_settings(&self, record: &mut Record) {
        let (game, sanmills) = (self.game, in_sanmill(self.game, |name| self.given.contains(name)));
        if sanmills != game {
            record.add_note(Note::Doubt(format!(
                "By these settings Sanmill plays {sanmills}, but the values are those of {game}."
            )));
        }
        for (name, (line, value)) in &self.differing {
            if !ESSENTIAL.contains(name) {
                let doubt = format!(
                    "Line {line} has {name} = {value}, but the values are those of {game}."
                );
                record.add_note(Note::Doubt(doubt));
            } else if record.objection.is_none() || *name == ESSENTIAL[0] {
                record.objection =
                    Some(format!("line {line} has {name} = {value}, so this is no game of {game}"));
            }
        }
    }

    fn judge_tags(&self, record: &mut Record) {
        let game = self.game;
        let named = record.tag("Variant").and_then(variant);
        let (stated, sanmills) = (record.tag("Rules"), named.map(sanmills_meaning));
        let doubt = stated.or(record.tag("Variant")).and_then(|rules| match (stated, sanmills) {
            (None, Some(sanmills)) if sanmills == game => None,
            (None, Some(sanmills)) if named == Some(game) => {
                Some(format!("In Sanmill, {:?} is {sanmills}", excerpt(rules)))
            }
            _ if rules.parse() == Ok(game) => None,
            _ => Some(format!("The record's rules are {:?}", excerpt(rules))),
        });
        if let Some(doubt) = doubt {
            record.add_note(Note::Doubt(format!("{doubt}, but the values are those of {game}.")));
        }
        if let Some(kind) = record.tag("GameType").filter(|kind| !PLAYOK_KINDS.contains(kind)) {
            let kind = excerpt(kind);
            let doubt = format!("The GameType is {kind:?}, but the values are those of {game}.");
            record.add_note(Note::Doubt(doubt));
        }
        let essence = |game: Game| (game.rules().board, game.rules().lasker, game.men());
        record.objection = named.filter(|&named| essence(named) != essence(game)).map(|named| {
            format!("the Variant tag says that this is a game of {named}, not of {game}")
        });
    }
}

/// Whether `text` is like `Black starts` or `firstPlayer: black`, and names no other side.
fn says_black_begins(text: &str) -> bool {
    let text = in_small_words(text);
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words.clone().any(|word| BEGINS.split(' ').any(|verb| verb == word))
        && words.filter_map(labels::side).eq([Side::Black])
}

/// `text` in small letters, with the words of a name such as `hasObliqueLines` set apart.
fn in_small_words(text: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in text.chars() {
        words.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        words.extend(c.to_lowercase());
        last = c;
    }
    words
}

//! The options of the protocol, and the game that they describe. They have Sanmill's names, except
//! for those that it lacks.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::game::{Board, FullBoard, Game, Limits, RuleOption, Setting};
use crate::play::Level;
use crate::text::excerpt;
use crate::text::record::FIXED_RULES;

/// The values of `BoardFullAction` that we play.
const FULL_BOARD_LOSES: u8 = 0;
const FULL_BOARD_DRAWS: u8 = 4;

/// How the engine plays, as far as the command line or the options can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// It has no move limits: they are among the `limits`, as the folder may lack their tables.
    pub game: Game,
    pub limits: Limits,
    pub level: Level,
    pub sets_traps: bool,
    pub seed: u64,
}

impl Settings {
    /// For `game`, under its own limits unless a `move_limit` is given, and else under the usual one.
    pub fn new(game: Game, move_limit: Option<u32>, level: Level, seed: u64) -> Settings {
        let mut rules = game.rules();
        let (general, endgame) = (rules.move_limit.take(), rules.endgame_limit.take());
        let quiet = general.map(NonZeroU32::from).or(Limits::usual(game.rules()).quiet);
        let quiet = move_limit.map_or(quiet, NonZeroU32::new);
        // Sanmill always has a limit for the endgame. By default it is not the lower one.
        let idle = quiet.max(Limits::default().quiet).filter(|_| quiet.is_some());
        let endgame_quiet = endgame.map(NonZeroU32::from).or(idle);
        Settings {
            game: Game::new(rules, game.men()).expect("the men fit the same board"),
            limits: Limits { repetition: true, quiet, endgame_quiet },
            level,
            sets_traps: true,
            seed,
        }
    }

    /// The game to name if tables are missing: with the limits, but for the usual one.
    pub fn named_game(&self) -> Game {
        let Limits { quiet, endgame_quiet, .. } = self.limits;
        let is_unusual = |limit: &NonZeroU32| limit.get() != Limits::USUAL;
        let is_lower = |&limit: &NonZeroU32| quiet.is_none_or(|general| limit < general);
        let endgame_quiet = endgame_quiet.filter(is_unusual).filter(is_lower);
        Limits { quiet: quiet.filter(is_unusual), endgame_quiet, ..self.limits }
            .as_rules_of(self.game)
    }
}

/// The options as they were set. They are judged together, as they arrive one at a time.
pub(super) struct Options {
    defaults: Settings,
    /// By [`key`].
    values: BTreeMap<String, String>,
}

/// Names are the same in any letter case, with spaces or without.
fn key(name: &str) -> String {
    name.replace(' ', "").to_ascii_lowercase()
}

impl Options {
    pub fn new(defaults: Settings) -> Options {
        Options { defaults, values: BTreeMap::new() }
    }

    /// Each option's name, and the rest of its `option` line.
    pub fn declarations(&self) -> Vec<(&'static str, String)> {
        let Settings { game, limits, level, sets_traps, seed } = self.defaults;
        let (rules, most) = (game.rules(), game.rules().board.points().len() / 2);
        let check = |default: bool| format!("type check default {default}");
        let spin = |default: u64, min: u8, max: u64| {
            format!("type spin default {default} min {min} max {max}")
        };
        let plies = |limit: Option<NonZeroU32>| {
            spin(limit.map_or(0, NonZeroU32::get).into(), 0, i32::MAX as u64)
        };
        let levels = Level::ALL.map(|(_, name, _)| format!(" var {name}")).concat();
        let [white, black] = game.men().map(u64::from);
        let mut all = vec![
            ("PiecesCount", spin(white, 3, most.into())),
            ("BlackPiecesCount", spin(if black == white { 0 } else { black }, 0, most.into())),
            ("HasDiagonalLines", check(rules.board == Board::Diagonal)),
        ];
        for option in RuleOption::ALL {
            let is_on = |&(name, setting)| (name, check((option.get)(rules) == setting));
            all.extend(option.engine.iter().map(is_on));
        }
        let loses = rules.full_board == FullBoard::Loss;
        let action = if loses { FULL_BOARD_LOSES } else { FULL_BOARD_DRAWS };
        all.extend([
            ("BoardFullAction", spin(action.into(), 0, FULL_BOARD_DRAWS.into())),
            ("NMoveRule", plies(limits.quiet)),
            ("EndgameNMoveRule", plies(limits.endgame_quiet)),
            ("ThreefoldRepetitionRule", check(limits.repetition)),
            ("Level", format!("type combo default {level}{levels}")),
            ("SetTraps", check(sets_traps)),
            ("Seed", format!("type string default {seed}")),
        ]);
        all.extend(FIXED_RULES.map(|(name, value)| match value.parse() {
            Ok::<u8, _>(only) => (name, spin(only.into(), only, only.into())),
            Err(_) => (name, check(false)),
        }));
        all
    }

    /// The game that the options describe until one is set.
    pub fn default_game(&self) -> Game {
        self.defaults.game
    }

    /// Sets an option, or ignores one that is not ours.
    pub fn set(&mut self, name: &str, value: &str) {
        let is_known = self.declarations().iter().any(|(known, _)| key(known) == key(name));
        if is_known {
            self.values.insert(key(name), value.to_ascii_lowercase());
        }
    }

    /// What the options say, or why we cannot play by them.
    pub fn settings(&self) -> Result<Settings, String> {
        let Settings { limits, level, sets_traps, seed, .. } = self.defaults;
        let plies =
            |name, default| Ok::<_, String>(self.get(name)?.map_or(default, NonZeroU32::new));
        Ok(Settings {
            game: self.game()?,
            limits: Limits {
                repetition: self.get("ThreefoldRepetitionRule")?.unwrap_or(limits.repetition),
                quiet: plies("NMoveRule", limits.quiet)?,
                endgame_quiet: plies("EndgameNMoveRule", limits.endgame_quiet)?,
            },
            level: self.get("Level")?.unwrap_or(level),
            sets_traps: self.get("SetTraps")?.unwrap_or(sets_traps),
            seed: self.get("Seed")?.unwrap_or(seed),
        })
    }

    fn game(&self) -> Result<Game, String> {
        let mut rules = self.defaults.game.rules();
        let men = self.men()?;
        rules.board = match (rules.board, self.get("HasDiagonalLines")?) {
            (Board::Small, Some(true)) => return Err(unplayable("HasDiagonalLines", "true")),
            (board @ Board::Small, _) | (board, None) => board,
            (_, Some(true)) => Board::Diagonal,
            (_, Some(false)) => Board::Standard,
        };
        for option in RuleOption::ALL {
            let setting = self.setting(option, (option.get)(rules))?;
            (option.set)(&mut rules, setting);
        }
        let can_fill_board = men[0].saturating_add(men[1]) >= rules.board.points().len();
        match self.get("BoardFullAction")?.filter(|_| can_fill_board) {
            Some(FULL_BOARD_LOSES) => rules.full_board = FullBoard::Loss,
            Some(FULL_BOARD_DRAWS) => rules.full_board = FullBoard::Draw,
            Some(other) => return Err(unplayable("BoardFullAction", &other.to_string())),
            None => {}
        }
        for (name, only) in FIXED_RULES {
            let matters = name != "FlyPieceCount" || rules.flying;
            if let Some(other) = self.values.get(&key(name)).filter(|set| matters && *set != only) {
                return Err(unplayable(name, other));
            }
        }
        Game::new(rules, men).map_err(|error| format!("PiecesCount: {error}"))
    }

    fn men(&self) -> Result<[u8; 2], String> {
        let [white, black] = self.get("PiecesCount")?.map_or(self.defaults.game.men(), |n| [n; 2]);
        let given = self.get("BlackPiecesCount")?;
        Ok([white, given.map_or(black, |men| if men == 0 { white } else { men })])
    }

    /// What the switches of `option` make of its `default`. The first is Sanmill's, and a runner
    /// that turns it off without knowing ours means them all off.
    fn setting(&self, option: &RuleOption, default: Setting) -> Result<Setting, String> {
        let (mut on, mut otherwise) = (None, default);
        for (place, &(name, setting)) in option.engine.iter().enumerate() {
            match (self.get(name)?, on) {
                (Some(true), Some((other, _))) => {
                    return Err(format!("{other} and {name} cannot both be true"));
                }
                (Some(true), None) => on = Some((name, setting)),
                (Some(false), _) if place == 0 || setting == default => {
                    otherwise = (setting == 0).into()
                }
                _ => {}
            }
        }
        Ok(on.map_or(otherwise, |(_, setting)| setting))
    }

    fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |value: &String| {
            value.parse().map_err(|_| format!("{:?} is not a value of {name}", excerpt(value)))
        };
        self.values.get(&key(name)).map(parse).transpose()
    }
}

fn unplayable(name: &str, value: &str) -> String {
    format!("there are no tables for the rule {name} = {}", excerpt(value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Capture, Rules, random};

    fn options(game: Game) -> Options {
        Options::new(Settings::new(game, None, Level::Perfect, 1))
    }

    #[test]
    fn the_options_can_turn_any_game_into_any_other_with_as_many_points() {
        let mut rng = random::seeded(13);
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| random::game(&mut rng));
            if from.rules().board.points() != to.rules().board.points() {
                continue;
            }
            let mut options = options(from);
            for (name, declaration) in self::options(to).declarations() {
                options.set(name, declaration.split(' ').nth(3).unwrap());
            }
            let wanted = Settings::new(to, None, Level::Perfect, 1);
            assert_eq!(options.settings().unwrap().limits, wanted.limits);
            let mut rules = wanted.game.rules();
            if to.men().iter().sum::<u8>() < rules.board.points().len() {
                rules.full_board = from.rules().full_board;
            }
            assert_eq!(options.game(), Ok(Game::new(rules, to.men()).unwrap()));
        }
    }

    #[test]
    fn any_other_option_at_its_default_changes_nothing() {
        let mut rng = random::seeded(14);
        for game in (0..100).map(|_| random::game(&mut rng)) {
            let mut declarations = options(game).declarations();
            declarations
                .retain(|(name, _)| !["PiecesCount", "MayRemoveFromMillsAlways"].contains(name));
            for (name, declaration) in declarations {
                let mut options = options(game);
                options.set(name, declaration.split(' ').nth(3).unwrap());
                assert_eq!(options.settings(), Ok(options.defaults), "{name}");
            }
        }
    }

    #[test]
    fn a_runner_that_knows_only_sanmills_options_gets_sanmills_rules() {
        let rules = Rules { capture: Capture::OutsideMillsOnly, ..Game::NINE.rules() };
        let mut options = options(Game::new(rules, [9, 7]).unwrap());
        options.set("PiecesCount", "9");
        options.set("may remove from mills always", "False");
        assert_eq!(options.game(), Ok(Game::NINE));
    }
}

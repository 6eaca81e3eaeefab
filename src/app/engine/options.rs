//! The options of the protocol, and the game that they describe. They have Sanmill's names, except
//! for those that it lacks.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use crate::game::{Board, FullBoard, Game, Limits, RuleOption, Setting};
use crate::play::{Level, Traps};
use crate::text::excerpt;
use crate::text::record::{FIXED_RULES, in_sanmill, setting_key, switch};

/// The values of `BoardFullAction` that we play.
const FULL_BOARD_LOSES: u8 = 0;
const FULL_BOARD_DRAWS: u8 = 4;

/// How the engine plays, as far as the command line or the options can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// It has no move limits: they are among the `limits`, as the folder may lack their tables.
    pub game: Game,
    /// The same, with Sanmill's rules where its options are set and ours are not.
    pub sanmills_game: Game,
    pub limits: Limits,
    /// Whether it answers `draw` as soon as the limits make one by our count.
    pub claims_draws: bool,
    pub level: Level,
    pub traps: Traps,
    pub seed: u64,
    /// For a `go` that names no time.
    pub move_time: Option<Duration>,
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
        let game = Game::new(rules, game.men()).expect("the men fit the same board");
        Settings {
            game,
            sanmills_game: game,
            limits: Limits { repetition: true, quiet, endgame_quiet },
            level,
            traps: Traps::default(),
            seed,
            claims_draws: false,
            move_time: None,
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
    /// By [`setting_key`].
    values: BTreeMap<String, String>,
}

impl Options {
    pub fn new(defaults: Settings) -> Options {
        Options { defaults, values: BTreeMap::new() }
    }

    /// Each option's name, and the rest of its `option` line.
    pub fn declarations(&self) -> Vec<(&'static str, String)> {
        let Settings { game, limits, level, traps, seed, .. } = self.defaults;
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
            ("ClaimDraws", check(false)),
            ("MoveTime", spin(0, 0, 60)),
            ("MoveTimeMs", spin(0, 0, 60_000)),
            ("Level", format!("type combo default {level}{levels}")),
            ("SetTraps", check(traps != Traps::Never)),
            ("Swindle", check(traps == Traps::InDrawsAndLosses)),
            ("Seed", format!("type string default {seed}")),
            ("SearchShuffleSeed", "type string default auto".to_owned()),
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
        let (key, value) = (setting_key(name), value.to_ascii_lowercase());
        let declarations = self.declarations();
        let Some((name, rest)) = declarations.iter().find(|it| setting_key(it.0) == key) else {
            return;
        };
        // These change no rule and no result, so a bad value is no reason to stop a match.
        if (name.starts_with("MoveTime") && value.parse::<u64>().is_err())
            || (*name == "SearchShuffleSeed" && value.parse::<ShuffleSeed>().is_err())
        {
            return;
        }
        // Of two options for one thing, the later holds.
        let twins = [["MoveTime", "MoveTimeMs"], ["Seed", "SearchShuffleSeed"]];
        for twin in twins.iter().filter(|twins| twins.contains(name)).flatten() {
            self.values.remove(&setting_key(twin));
        }
        let as_switch = switch(&value).filter(|_| rest.starts_with("type check"));
        self.values.insert(key, as_switch.map_or(value, |is_on| is_on.to_string()));
    }

    /// What the options say, or why we cannot play by them.
    pub fn settings(&self) -> Result<Settings, String> {
        let (Settings { limits, level, traps, seed, .. }, game) = (self.defaults, self.game()?);
        let plies =
            |name, default| Ok::<_, String>(self.get(name)?.map_or(default, NonZeroU32::new));
        let seconds = self.get("MoveTime")?.map(Duration::from_secs);
        let move_time = self.get("MoveTimeMs")?.map(Duration::from_millis).or(seconds);
        let shuffle = self.get("SearchShuffleSeed")?.and_then(|ShuffleSeed(seed)| seed);
        Ok(Settings {
            game,
            sanmills_game: in_sanmill(game, |name| self.values.contains_key(&setting_key(name))),
            limits: Limits {
                repetition: self.get("ThreefoldRepetitionRule")?.unwrap_or(limits.repetition),
                quiet: plies("NMoveRule", limits.quiet)?,
                endgame_quiet: plies("EndgameNMoveRule", limits.endgame_quiet)?,
            },
            claims_draws: self.get("ClaimDraws")?.unwrap_or(false),
            level: self.get("Level")?.unwrap_or(level),
            traps: Traps::new(
                self.get("SetTraps")?.unwrap_or(traps != Traps::Never),
                self.get("Swindle")?.unwrap_or(traps == Traps::InDrawsAndLosses),
            ),
            seed: self.get("Seed")?.or(shuffle).unwrap_or(seed),
            move_time: move_time.filter(|time| !time.is_zero()),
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
            if let Some(other) =
                self.values.get(&setting_key(name)).filter(|set| matters && *set != only)
            {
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
        self.values.get(&setting_key(name)).map(parse).transpose()
    }
}

/// A number, in decimal or after `0x`, or else `auto`.
struct ShuffleSeed(Option<u64>);

impl FromStr for ShuffleSeed {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<ShuffleSeed, Self::Err> {
        let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
        (text != "auto").then(|| u64::from_str_radix(digits, radix)).transpose().map(ShuffleSeed)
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
            let ours = |settings: Settings| Settings { sanmills_game: game, ..settings };
            for (name, declaration) in declarations {
                let mut options = options(game);
                options.set(name, declaration.split(' ').nth(3).unwrap());
                assert_eq!(options.settings().map(ours), Ok(ours(options.defaults)), "{name}");
            }
        }
    }

    #[test]
    fn names_and_switches_are_read_in_each_of_sanmills_spellings() {
        for (on, off) in [("true", "FALSE"), ("1", "0"), ("Yes", "no"), ("on", "Off")] {
            for count in ["PiecesCount", "pieces count", "PieceCount", "Piece Count"] {
                let mut options = options(Game::NINE);
                options.set(count, "11");
                options.set("has diagonal lines", on);
                options.set("OneTimeUseMill", off);
                assert_eq!(options.game(), Ok(Game::ELEVEN), "{count}, {on}");
            }
        }
    }

    #[test]
    fn of_two_options_for_one_thing_the_later_holds() {
        let mut options = options(Game::NINE);
        for (name, value, seed, milliseconds) in [
            ("SearchShuffleSeed", "0x1F", 31, None),
            ("Seed", "7", 7, None),
            ("MoveTimeMs", "250", 7, Some(250)),
            ("MoveTime", "2", 7, Some(2000)),
            ("search shuffle seed", "auto", 1, Some(2000)),
            ("MoveTimeMs", "0", 1, None),
        ] {
            options.set(name, value);
            let settings = options.settings().unwrap();
            let expected = (seed, milliseconds.map(Duration::from_millis));
            assert_eq!((settings.seed, settings.move_time), expected, "{name}");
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

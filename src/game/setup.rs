//! A game: rules, and the men that the players start with.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::names::usual_name;
use super::{Board, Material, RuleOption, Rules};

/// Rules, and the number of men that each player starts with.
///
/// It is written and read as on the command line, such as `nine --no-flying`.
///
/// ```
/// use merels::Game;
///
/// let mut rules = Game::NINE.rules();
/// rules.flying = false;
/// assert_eq!(Game::new(rules, [9, 9])?.to_string(), "nine --no-flying");
/// assert_eq!("nine --no-flying".parse(), Game::new(rules, [9, 9]));
/// # Ok::<(), merels::InvalidGame>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game {
    rules: Rules,
    men: [u8; 2],
}

/// Why there is no such game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidGame {
    /// The name is not that of a game.
    #[error(
        "unknown game {0:?}: the games are five, six, nine, eleven, twelve, lasker and morabaraba"
    )]
    Name(String),
    /// There is no such option, or it has no such setting.
    #[error("{0}")]
    Option(String),
    /// The board cannot be played with that many men.
    #[error("a player has 3 to {most} men on this board, not {men}")]
    #[non_exhaustive]
    Men {
        /// The number asked for.
        men: u8,
        /// The most that the board has room for.
        most: u8,
    },
}

impl Game {
    /// Five Men's Morris.
    pub const FIVE: Game = Game::usual(Board::Small, 5);
    /// Six Men's Morris.
    pub const SIX: Game = Game::usual(Board::Small, 6);
    /// Nine Men's Morris.
    pub const NINE: Game = Game::usual(Board::Standard, 9);
    /// Eleven Men's Morris.
    pub const ELEVEN: Game = Game::usual(Board::Diagonal, 11);
    /// Twelve Men's Morris.
    pub const TWELVE: Game = Game::usual(Board::Diagonal, 12);
    /// Lasker Morris.
    pub const LASKER: Game =
        Game { rules: Rules { lasker: true, ..Rules::standard(Board::Standard) }, men: [10, 10] };
    /// Morabaraba: Twelve Men's Morris with the return ban, and an endgame limit of ten plies.
    pub const MORABARABA: Game = Game {
        rules: Rules { return_ban: true, endgame_limit: NonZeroU8::new(10), ..Game::TWELVE.rules },
        ..Game::TWELVE
    };

    /// The games that have a name.
    pub(crate) const NAMED: [(&'static str, Game); 7] = [
        ("five", Game::FIVE),
        ("six", Game::SIX),
        ("nine", Game::NINE),
        ("eleven", Game::ELEVEN),
        ("twelve", Game::TWELVE),
        ("lasker", Game::LASKER),
        ("morabaraba", Game::MORABARABA),
    ];

    const fn usual(board: Board, men: u8) -> Game {
        Game { rules: Rules::standard(board), men: [men, men] }
    }

    /// The game in which the first player has `men[0]` men and the second `men[1]`.
    ///
    /// # Errors
    ///
    /// A player needs at least three men, and at most half as many as the board has points.
    pub fn new(rules: Rules, men: [u8; 2]) -> Result<Game, InvalidGame> {
        let most = rules.board.points().len() / 2;
        match men.into_iter().find(|men| !(Material::FEWEST..=most).contains(men)) {
            Some(men) => Err(InvalidGame::Men { men, most }),
            None => Ok(Game { rules, men }),
        }
    }

    /// The rules.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The men of the first player and of the second.
    pub const fn men(self) -> [u8; 2] {
        self.men
    }

    /// The game that Sanmill plays with this board and these men unless it is told more: a full
    /// board loses, and three men fly only once the hand is empty. A rule that cannot matter stays.
    #[cfg(feature = "play")]
    pub(crate) fn with_sanmills_defaults(mut self) -> Game {
        if self.men.iter().sum::<u8>() == self.rules.board.points().len() {
            self.rules.full_board = super::FullBoard::Loss;
        }
        self.rules.late_flying |= self.rules.lasker && self.rules.flying;
        self
    }

    /// The named game that it is called after: one that has no option which this game lacks.
    ///
    /// Records and manifests are named by it. So a further named game must have an option that no
    /// release has had, or it would rename games that are stored.
    pub(crate) fn nearest_named(self) -> (&'static str, Game) {
        let usual = Rules::standard(self.rules.board);
        let options = |named: &Game| RuleOption::differing(named.rules, usual);
        let fits = |(_, named): &(&str, Game)| {
            named.rules.board == usual.board && options(named).all(|o| (o.get)(self.rules) != 0)
        };
        let likeness = |(_, named): &(&str, Game)| (named.men == self.men, options(named).count());
        let nearest = Game::NAMED.into_iter().filter(fits).max_by_key(likeness);
        nearest.expect("every board has a named game with the usual rules")
    }

    /// The changes that make this game of its nearest named one, as options and their words.
    pub(crate) fn changes(self) -> Vec<(&'static str, String)> {
        let named = self.nearest_named().1;
        let men = match self.men {
            men if men == named.men => None,
            [first, second] if first == second => Some(("men", first.to_string())),
            [first, second] => Some(("men", format!("{first},{second}"))),
        };
        let options = RuleOption::differing(self.rules, named.rules);
        men.into_iter()
            .chain(options.map(|option| (option.name, option.word(self.rules))))
            .collect()
    }

    /// This game with `option`, a [`RuleOption`] or `men`, set to `word`.
    pub(crate) fn with(mut self, option: &str, word: &str) -> Result<Game, InvalidGame> {
        let word: String = word.chars().take(40).collect();
        let refuse =
            |expected| InvalidGame::Option(format!("{option} is {expected}, not {word:?}"));
        if option == "men" {
            let (first, second) = word.split_once(',').unwrap_or((&word, &word));
            let (Ok(first), Ok(second)) = (first.trim().parse(), second.trim().parse()) else {
                return Err(refuse("a number such as 9, or two such as 9,8".to_owned()));
            };
            return Game::new(self.rules, [first, second]);
        }
        let unknown = || InvalidGame::Option(format!("there is no rule {option:?}"));
        let known = RuleOption::named(option).ok_or_else(unknown)?;
        let setting = known.setting(&word).map_err(refuse)?;
        // What a named game has by itself cannot be switched off.
        if setting > 0 || !known.is_switch() {
            (known.set)(&mut self.rules, setting);
        }
        Ok(self)
    }
}

impl FromStr for Game {
    type Err = InvalidGame;

    /// Reads a game as it is written: its name in any letter case, and then any options.
    ///
    /// The usual other names will do, such as `9`, `mill` or `Nine Men's Morris`.
    fn from_str(text: &str) -> Result<Game, InvalidGame> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts = text.split(" --");
        let name = parts.next().unwrap_or_default();
        let usual = usual_name(name);
        let named = Game::NAMED.iter().find(|&&(known, _)| Some(known) == usual);
        let &(_, named) = named.ok_or_else(|| InvalidGame::Name(name.to_owned()))?;
        parts.try_fold(named, |game, part| {
            let (option, word) = part.split_once([' ', '=']).unwrap_or((part, "true"));
            game.with(option, word)
        })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.changes().into_iter().map(|(option, word)| match &*word {
            "true" => format!(" --{option}"),
            word => format!(" --{option} {word}"),
        });
        f.pad(&(self.nearest_named().0.to_owned() + &flags.collect::<String>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Capture, random};

    #[test]
    fn games_are_written_as_on_the_command_line() {
        for (name, game) in Game::NAMED {
            assert_eq!((game.to_string().as_str(), name.parse()), (name, Ok(game)));
        }
        let rules = Rules { capture: Capture::Any, ..Game::LASKER.rules() };
        let written = |men| Game::new(rules, men).unwrap().to_string();
        assert_eq!(written([9, 9]), "nine --lasker --capture any");
        assert_eq!(written([3, 4]), "lasker --men 3,4 --capture any");
    }

    #[test]
    fn games_are_known_by_their_usual_names_and_no_others() {
        let nine = "9|mill|Mills|muehle|MÜHLE|Mu\u{308}hle|Mühlespiel|9mm|Nine Men's Morris|\
                    nine men’s morris|nine-mens-morris|NineMensMorris|9 Man Morris";
        for (names, game) in [
            (nine, Game::NINE),
            ("5|Five Men's Morris", Game::FIVE),
            ("6|six_mens_morris", Game::SIX),
            ("11", Game::ELEVEN),
            ("12|12MM|Twelve Men's Morris", Game::TWELVE),
            ("Lasker Morris|Lasker-Mühle|lasker's", Game::LASKER),
            ("9 --lasker --men 10", Game::LASKER),
            ("Morabaraba|umlabalaba|12 --return-ban --endgame-limit 10", Game::MORABARABA),
        ] {
            names.split('|').for_each(|name| assert_eq!(name.parse(), Ok(game), "{name}"));
        }
        for name in ["", "1", "1 2", "90", "9-5", "ten", "nineteen", "morris"] {
            assert_eq!(name.parse::<Game>(), Err(InvalidGame::Name(name.to_owned())));
        }
    }

    #[test]
    fn every_game_is_read_as_it_is_written() {
        let mut rng = random::seeded(6);
        for game in (0..500).map(|_| random::game(&mut rng)) {
            assert_eq!(game.to_string().parse(), Ok(game));
        }
    }

    #[test]
    fn games_with_the_options_of_the_first_release_keep_the_names_that_it_gave_them() {
        let mut rng = random::seeded(7);
        for mut game in (0..3000).map(|_| random::game(&mut rng)) {
            let later = RuleOption::ALL.iter().filter(|option| !option.is_original());
            later.for_each(|option| (option.set)(&mut game.rules, 0));
            let name = match (game.rules.board, game.men) {
                (Board::Small, [5, 5]) => "five",
                (Board::Small, _) => "six",
                (Board::Diagonal, [11, 11]) => "eleven",
                (Board::Diagonal, _) => "twelve",
                (_, men) if game.rules.lasker && men != [9, 9] => "lasker",
                _ => "nine",
            };
            assert_eq!(game.nearest_named().0, name);
        }
    }

    #[test]
    fn the_men_must_fit_the_board() {
        assert_eq!(Game::new(Game::SIX.rules(), [8, 9]), Err(InvalidGame::Men { men: 9, most: 8 }));
        assert_eq!(
            Game::new(Game::NINE.rules(), [2, 9]),
            Err(InvalidGame::Men { men: 2, most: 12 })
        );
    }
}

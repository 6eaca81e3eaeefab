//! The one list of rule options. Flags, parameters, the engine's options, the page's menus, the
//! names of games and folders, and the bytes of headers all follow from it.

use std::num::{NonZeroU8, NonZeroU16};

use super::{Capture, DoubleMill, FullBoard, Rules};

/// How an option is set: the place of its word among the choices, or a number of plies. 0 is
/// always the usual rule.
pub type Setting = u16;

/// One way in which rules can differ on the same board.
#[derive(Debug)]
pub struct RuleOption {
    /// The flag without its dashes, which is also the parameter and the part of a folder's name.
    pub name: &'static str,
    /// The flag's help.
    pub help: &'static str,
    /// The heading of its menu.
    pub label: &'static str,
    /// For each setting, its word and its entry in the menu. A switch has `false` and `true`,
    /// and a number those that people usually want.
    pub choices: &'static [(&'static str, &'static str)],
    /// The greatest setting, if the option is a number of plies.
    pub most_plies: Option<Setting>,
    /// The engine's switches, each with the setting that it stands for when it is on.
    pub engine: &'static [(&'static str, Setting)],
    /// Its first byte in a table's header. Format 1 has those before byte 18.
    pub header_byte: usize,
    /// Its setting in some rules.
    pub get: fn(Rules) -> Setting,
    /// Changes some rules to one of its settings.
    pub set: fn(&mut Rules, Setting),
}

impl RuleOption {
    /// In the order of the names of games and folders, so a new option goes last.
    pub const ALL: &[RuleOption] = &[
        RuleOption {
            name: "lasker",
            help: "A player may move before all men are placed",
            label: "With men in hand",
            choices: &[("false", "Place"), ("true", "Place or move")],
            most_plies: None,
            engine: &[("MayMoveInPlacingPhase", 1)],
            header_byte: 17,
            get: |rules| rules.lasker.into(),
            set: |rules, to| rules.lasker = to == 1,
        },
        RuleOption {
            name: "no-flying",
            help: "A player with three men still slides",
            label: "With three men",
            choices: &[("false", "Fly anywhere"), ("true", "Slide as before")],
            most_plies: None,
            engine: &[("MayFly", 0)],
            header_byte: 13,
            get: |rules| (!rules.flying).into(),
            set: |rules, to| rules.flying = to == 0,
        },
        RuleOption {
            name: "capture",
            help: "Which men a mill may remove",
            label: "Men in mills",
            choices: &[
                ("outside-mills-first", "Taken last"),
                ("outside-mills-only", "Never taken"),
                ("any", "Taken freely"),
            ],
            most_plies: None,
            engine: &[("MayRemoveFromMillsAlways", 2), ("MillsAlwaysProtect", 1)],
            header_byte: 14,
            get: |rules| rules.capture as Setting,
            set: |rules, to| rules.capture = Capture::ALL[usize::from(to)],
        },
        RuleOption {
            name: "double-mill",
            help: "How many men a turn removes when it closes several mills",
            label: "Two mills at once",
            choices: &[("one", "Take one man"), ("each", "Take one for each")],
            most_plies: None,
            engine: &[("MayRemoveMultiple", 1)],
            header_byte: 15,
            get: |rules| rules.double_mill as Setting,
            set: |rules, to| {
                rules.double_mill = [DoubleMill::One, DoubleMill::Each][usize::from(to)]
            },
        },
        RuleOption {
            name: "full-board",
            help: "What a full board means for the player to move",
            label: "A full board",
            choices: &[("draw", "Is a draw"), ("loss", "Loses for the mover")],
            most_plies: None,
            engine: &[],
            header_byte: 16,
            get: |rules| rules.full_board as Setting,
            set: |rules, to| rules.full_board = FullBoard::ALL[usize::from(to)],
        },
        RuleOption {
            name: "late-flying",
            help: "Three men fly only once the hand is empty, as in Sanmill; it matters with --lasker",
            label: "Three men, some in hand",
            choices: &[("false", "May fly"), ("true", "Only slide")],
            most_plies: None,
            engine: &[("MayFlyWithMenInHand", 0)],
            header_byte: 80,
            get: |rules| rules.late_flying.into(),
            set: |rules, to| rules.late_flying = to == 1,
        },
        RuleOption {
            name: "return-ban",
            help: "A man that went from one mill to another may not go straight back",
            label: "From mill to mill",
            choices: &[("false", "Back at once"), ("true", "Not straight back")],
            most_plies: None,
            engine: &[("RestrictRepeatedMillsFormation", 1)],
            header_byte: 81,
            get: |rules| rules.return_ban.into(),
            set: |rules, to| rules.return_ban = to == 1,
        },
        RuleOption {
            name: "move-limit",
            help: "The game is drawn after this many plies without a placement or removal; 0 for never",
            label: "Move limit",
            choices: &[("0", "None"), ("40", "40 plies"), ("100", "100 plies")],
            most_plies: Some(u16::MAX),
            engine: &[],
            header_byte: 82,
            get: |rules| rules.move_limit.map_or(0, NonZeroU16::get),
            set: |rules, to| rules.move_limit = NonZeroU16::new(to),
        },
        RuleOption {
            name: "endgame-limit",
            help: "The same limit, but only while the hands are empty and a side has three men",
            label: "Limit with three men",
            choices: &[("0", "None"), ("10", "10 plies"), ("20", "20 plies")],
            most_plies: Some(u8::MAX as Setting),
            engine: &[],
            header_byte: 84,
            get: |rules| rules.endgame_limit.map_or(0, |limit| limit.get().into()),
            set: |rules, to| rules.endgame_limit = NonZeroU8::new(to as u8),
        },
    ];

    /// The option called `name`.
    pub fn named(name: &str) -> Option<&'static RuleOption> {
        RuleOption::ALL.iter().find(|option| option.name == name)
    }

    /// Whether its flag takes no word.
    pub fn is_switch(&self) -> bool {
        matches!(self.choices, [("false", _), _])
    }

    /// Whether the first release had it. Its files have no place for any other.
    pub fn is_original(&self) -> bool {
        self.header_byte < 18
    }

    /// Whether there is such a setting.
    pub fn allows(&self, setting: Setting) -> bool {
        setting <= self.most_plies.unwrap_or(self.choices.len() as Setting - 1)
    }

    /// The bytes of a table's header that hold its setting.
    pub fn header_bytes(&self) -> std::ops::Range<usize> {
        self.header_byte..self.header_byte + if self.allows(256) { 2 } else { 1 }
    }

    /// The word for its setting in `rules`.
    pub fn word(&self, rules: Rules) -> String {
        match (self.most_plies, (self.get)(rules)) {
            (Some(_), plies) => plies.to_string(),
            (None, place) => self.choices[usize::from(place)].0.to_owned(),
        }
    }

    /// The setting that `word` stands for, or else what it could have been.
    pub fn setting(&self, word: &str) -> Result<Setting, String> {
        if let Some(most) = self.most_plies {
            let plies = word.trim().parse().ok().filter(|&plies| plies <= most);
            return plies.ok_or_else(|| format!("a number of plies up to {most}, or 0 for none"));
        }
        let words = self.choices.iter().map(|choice| choice.0);
        let place = words.clone().position(|known| known == word).map(|place| place as Setting);
        place.ok_or_else(|| format!("one of {}", words.collect::<Vec<_>>().join(", ")))
    }

    /// Its name and setting in `rules` as words, such as `capture any` or just `no-flying`.
    pub fn phrase(&self, rules: Rules) -> String {
        if self.is_switch() {
            self.name.into()
        } else {
            format!("{} {}", self.name, self.word(rules))
        }
    }

    /// The options that are not set in `rules` as they are in `base`.
    pub fn differing(rules: Rules, base: Rules) -> impl Iterator<Item = &'static RuleOption> {
        RuleOption::ALL.iter().filter(move |option| (option.get)(rules) != (option.get)(base))
    }
}

impl Capture {
    const ALL: [Capture; 3] = [Capture::OutsideMillsFirst, Capture::OutsideMillsOnly, Capture::Any];
}

impl FullBoard {
    pub(crate) const ALL: [FullBoard; 2] = [FullBoard::Draw, FullBoard::Loss];
}

//! What tells one table from another, and which tables play leads to from it.

use std::fmt;

use super::{Arrival, Board, Material, Measure, Plies, PointSet, RuleOption, Rules, Symmetry};

/// The identity of a table: its counts, its measure, and only those rules that can still matter in
/// it.
///
/// Games that play alike from some counts on get the same identity there, and so share the table.
/// It is written as the table's place in a folder, such as `standard/5-6-3-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId {
    rules: Rules,
    material: Material,
    measure: Measure,
    /// The quiet plies that have been played. It is 0 unless the table [is layered](Self::is_layered).
    quiet: u8,
    banned: Option<Banned>,
}

/// Who is under the return ban in all positions of a table. Such tables serve the solver alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Banned {
    Mover,
    /// The mover may be under one too.
    Opponent,
}

impl TableId {
    /// The table with these counts, in the best measure that the rules allow.
    pub(crate) fn new(rules: Rules, material: Material) -> TableId {
        let measure = rules.measures()[0];
        TableId { rules: rules.relevant_to(material), material, measure, quiet: 0, banned: None }
    }

    /// The table of the same positions in another measure.
    pub(crate) fn measured(self, measure: Measure) -> TableId {
        TableId { measure, ..self }
    }

    /// The table of the same measure for counts that play can lead to.
    pub(crate) fn with_material(self, material: Material) -> TableId {
        TableId::new(self.rules, material).measured(self.measure)
    }

    /// What its distances count.
    pub fn measure(self) -> Measure {
        self.measure
    }

    /// The rules, with options that cannot matter in this table at their defaults.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// The counts of men.
    pub fn material(self) -> Material {
        self.material
    }

    /// Whether its depths depend on the quiet plies played, so that each count has a table of its
    /// own, a *layer*. A dtz needs none, as it only has to be compared with the plies left.
    #[inline]
    pub(crate) fn is_layered(self) -> bool {
        self.measure == Measure::Depth && self.limit().is_some()
    }

    /// The quiet plies in a row that draw a game with its counts.
    #[inline]
    pub(crate) fn limit(self) -> Option<Plies> {
        self.rules.quiet_limit(self.material)
    }

    #[inline]
    pub(crate) fn quiet(self) -> u8 {
        self.quiet
    }

    /// Whether it is the layer in which the limit has been reached, so that every game is over.
    pub(crate) fn is_at_limit(self) -> bool {
        self.limit() == Some(Plies(self.quiet.into()))
    }

    /// The table that holds its positions after so many `quiet` plies.
    #[inline]
    pub(crate) fn after_quiet(self, quiet: u32) -> TableId {
        let last = self.limit().filter(|_| self.is_layered()).map_or(0, |limit| limit.0);
        TableId { quiet: quiet.min(last.into()) as u8, ..self }
    }

    /// This table and its further layers, if it has any.
    pub(crate) fn layers(self) -> impl Iterator<Item = TableId> {
        (0..=self.after_quiet(u32::MAX).quiet).map(move |quiet| TableId { quiet, ..self })
    }

    pub(crate) fn banned(self) -> Option<Banned> {
        self.banned
    }

    pub(crate) fn under_ban(self, banned: Option<Banned>) -> TableId {
        TableId { banned, ..self }
    }

    /// The rules that its positions are played by. A ban may last into counts that allow no new one.
    #[cfg(feature = "solve")]
    pub(crate) fn rules_in_play(self) -> Rules {
        Rules { return_ban: self.rules.return_ban || self.banned.is_some(), ..self.rules }
    }

    /// The table that a turn leads to if it leaves that player `banned`, unless it cannot.
    #[cfg(feature = "solve")]
    pub(crate) fn after_ban(
        self,
        arrival: Arrival,
        removed: u8,
        banned: Banned,
    ) -> Option<TableId> {
        self.kinds_of_turn().find(|&kind| kind == (arrival, removed))?;
        let next = self.after(arrival, removed)?;
        let is_possible = match banned {
            // The man and the two that he would make a mill with.
            Banned::Mover => self.banned == Some(Banned::Opponent) && next.material.men[0] >= 3,
            Banned::Opponent => {
                let may_change_mills = self.material.men[0] >= Rules::FEWEST_FOR_BAN;
                self.rules.return_ban
                    && arrival == Arrival::Slide
                    && removed > 0
                    && may_change_mills
            }
        };
        is_possible.then(|| next.under_ban(Some(banned)))
    }

    /// The position of this table that has these men, and White to move.
    #[cfg(feature = "solve")]
    #[inline]
    pub(crate) fn position(self, men: super::Arrangement) -> super::Position {
        super::Position::from_arrangement(men, self.material.hands)
            .with_quiet_plies(self.quiet.into())
    }

    /// The table without bans that a turn leads to, or `None` if the turn wins by its removals.
    pub(crate) fn after(self, arrival: Arrival, removed: u8) -> Option<TableId> {
        let (next, resets) = (self.material.after(arrival, removed), arrival.resets(removed));
        let quiet = if resets { 0 } else { u32::from(self.quiet) + 1 };
        (!next.is_lost()).then(|| self.with_material(next).after_quiet(quiet))
    }

    /// Each way of arriving with each number of removals, those with more removals first.
    pub(crate) fn kinds_of_turn(self) -> impl Iterator<Item = (Arrival, u8)> {
        self.rules.kinds_of_turn(self.material).filter(move |_| !self.is_at_limit())
    }

    /// The tables without bans that one turn can lead to, those with more removals first.
    #[doc(hidden)]
    pub fn successors(self) -> impl Iterator<Item = TableId> {
        self.kinds_of_turn().filter_map(move |(arrival, removed)| self.after(arrival, removed))
    }

    /// The name of its file without the extension, such as `3-5-0-0+quiet-4`.
    pub(crate) fn stem(self) -> String {
        let quiet = if self.quiet > 0 { format!("+quiet-{}", self.quiet) } else { String::new() };
        let banned = match self.banned {
            None => "",
            Some(Banned::Mover) => "+mover-banned",
            Some(Banned::Opponent) => "+opponent-banned",
        };
        format!("{}{quiet}{banned}", self.material)
    }

    /// The name that all tables with these rules and this measure share, such as
    /// `diagonal+full-board-loss+quick`.
    pub(crate) fn family(self) -> String {
        let board = match self.rules.board {
            Board::Small => "small",
            Board::Standard => "standard",
            Board::Diagonal => "diagonal",
        };
        let options = RuleOption::differing(self.rules, Rules::standard(self.rules.board));
        let words = options.map(|option| option.phrase(self.rules).replace(' ', "-"));
        let words = words.chain((self.measure == Measure::Dtz).then(|| "quick".into()));
        words.fold(board.into(), |name, word| name + "+" + &word)
    }

    /// The number of positions that differ by more than a symmetry, by Burnside's lemma.
    #[doc(hidden)]
    pub fn positions(self) -> u64 {
        let flips = Symmetry::all().flat_map(|symmetry| [(symmetry, false), (symmetry, true)]);
        flips.map(|(symmetry, flip)| self.arrangements_fixed_by(symmetry, flip)).sum::<u64>() / 16
    }

    /// An arrangement is its own image if each cycle of points holds one kind of man, or none.
    fn arrangements_fixed_by(self, symmetry: Symmetry, flip: bool) -> u64 {
        let [mover, opponent] = self.material.men.map(usize::from);
        let mut ways = vec![vec![0; opponent + 1]; mover + 1];
        ways[0][0] = 1;
        let mut unseen = self.rules.board.points();
        while let Some(point) = unseen.iter().next() {
            let mut image = PointSet::EMPTY.with(point);
            let mut length = 0;
            while unseen.contains_all(image) {
                unseen = unseen - image;
                image = image.transformed(symmetry, flip);
                length += 1;
            }
            for a in (0..=mover).rev() {
                for b in (0..=opponent).rev() {
                    ways[a][b] += a.checked_sub(length).map_or(0, |a| ways[a][b])
                        + b.checked_sub(length).map_or(0, |b| ways[a][b]);
                }
            }
        }
        ways[mover][opponent]
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.family(), self.stem()))
    }
}

//! The tables of positions under the return ban. A ban lapses, so each is worth its best turn.

use rayon::prelude::*;

use super::inputs::Inputs;
use crate::game::{Arrangement, Banned, Position, Side, Slide, TableId, Turn, Value};
use crate::table::Cells;
use crate::table::index::{BanIndex, Row};

/// The cells of `table`, in which `banned` is under a ban.
pub(super) fn cells(table: TableId, banned: Banned, inputs: &Inputs) -> Cells {
    let index = BanIndex::of(table);
    let of_row = |&row: &Row| {
        index.others(row).map(move |others| {
            let (men, side) = match banned {
                Banned::Mover => (Arrangement { mover: row.men, opponent: others }, Side::White),
                Banned::Opponent => (Arrangement { mover: others, opponent: row.men }, Side::Black),
            };
            Choice::new(table, &table.position(men).with_way_back(side, Some(row.slide)), inputs)
        })
    };
    let choices: Vec<Choice> = index.rows().par_iter().flat_map_iter(of_row).collect();
    let mut cells = Cells { measure: table.measure(), ..Cells::default() };
    choices.iter().for_each(|choice| cells.push(choice.best));
    if banned == Banned::Opponent {
        let spares = || choices.iter().map(|choice| choice.spare);
        spares().for_each(|spare| cells.push(spare.map_or(Value::DRAW, |(_, value)| value)));
        cells.codes.extend(spares().map(|it| it.map_or(0, |(slide, _)| BanIndex::code(slide))));
    }
    cells
}

/// What the mover can get.
struct Choice {
    best: Value,
    /// A slide that could be banned and is better than any other, and what is left without it.
    spare: Option<(Slide, Value)>,
}

impl Choice {
    fn new(table: TableId, position: &Position, inputs: &Inputs) -> Choice {
        let mut turns: Vec<(Turn, Value)> = Vec::new();
        inputs.for_each_exit(table, position, |turn, value| turns.push((turn, value)));
        let Some(&(turn, best)) = turns.iter().max_by_key(|(_, value)| value) else {
            let finished = table.rules_in_play().finished(position);
            return Choice { best: finished.expect("it has no turn"), spare: None };
        };
        let (board, men) = (table.rules().board, position.arrangement().mover);
        let may_be_banned =
            |it: &Slide| it.closes_mill(board, men) && board.neighbours(it.from).contains(it.to);
        let spare = Slide::of(turn).filter(may_be_banned).map(|slide| {
            let others = turns.iter().filter(|(other, _)| Slide::of(*other) != Some(slide));
            (slide, others.map(|&(_, value)| value).max().unwrap_or(Value::LOST))
        });
        Choice { best, spare: spare.filter(|&(_, second)| second < best) }
    }
}

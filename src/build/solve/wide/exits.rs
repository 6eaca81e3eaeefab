//! The best *exit* of every position: its best turn that leads out of the unit.
//!
//! In a table without cycles every turn is an exit, and this is all the work there is.

use super::banned::{BanGains, Closing, NewBans, mend};
use super::buffer::{Pools, with_scratch};
use super::files::Gain;
use super::grid::{Grid, GridReader};
use super::kernel::Byte;
use super::layout::Form;
use super::moves::Moves;
use super::removal::best_removals;
use super::results::{ExitResult, PlacingResult, ScoreCell};
use super::score::Window;
use super::spot::Scores;
use crate::build::solve::Unit;
use crate::game::{Arrival, Banned, Capture, Material, Measure, TableId, Value};
use crate::table::{Error, Folder, Header, Table};
use crate::vector::{Vectors, kernel};

/// The form in which the exits of `unit` are found: bits if they all reset a dtz.
pub(super) fn exit_form(unit: &Unit) -> Form {
    let table = unit.tables()[0];
    if unit.inputs().iter().chain([&table]).any(|table| table.banned().is_some()) {
        return Form::Bytes;
    }
    match (table.measure(), table.rules().movement(table.material())) {
        (Measure::Dtz, None) => Form::of::<PlacingResult>(),
        (Measure::Dtz, Some(_)) if unit.has_cycles() => Form::of::<ExitResult>(),
        _ => Form::of::<Byte>(),
    }
}

/// The gains of one way of arriving, by the removals earned. Turns within the unit have none.
pub(super) type Sources = Vec<Option<Grid>>;

/// What finding the exits of a unit takes.
pub(super) struct Exits<'a> {
    pub simd: Vectors,
    pub unit: &'a Unit,
    pub inputs: &'a [Table],
    pub folder: &'a Folder,
    pub pools: &'a Pools,
    /// An input whose scores in the first window are still in memory from solving it.
    pub kept: Option<(Header, Grid)>,
}

impl Exits<'_> {
    /// The score of each position's best exit, or if it has none, that of having no turn at all.
    /// They are in bytes unless they are final, and two bits will do.
    pub fn of(&mut self, table: TableId, window: Window) -> Result<Grid, Error> {
        match exit_form(self.unit) {
            Form::Bytes if table.after_ban(Arrival::Slide, 1, Banned::Opponent).is_some() => {
                self.with_bans(table, window)
            }
            Form::Bytes => self.best::<Byte>(table, window),
            form if form == Form::of::<PlacingResult>() => {
                self.best::<PlacingResult>(table, window)
            }
            _ => {
                let results = self.best::<ExitResult>(table, window)?;
                self.in_bytes(table, &results)
            }
        }
    }

    fn in_bytes(&self, table: TableId, results: &Grid) -> Result<Grid, Error> {
        let (simd, mut grid) = (self.simd, self.grid::<Byte>(table.material())?);
        grid.for_each_slab(|mut slab| {
            for block in slab.blocks() {
                let (results, out) = (results.rows(block), slab.rows(block));
                kernel!(spread_results, simd, {
                    let rows = results.bytes.chunks(results.stride);
                    for (scores, row) in out.bytes.chunks_mut(out.stride).zip(rows) {
                        ExitResult::unpack(simd, row, scores);
                    }
                });
            }
        });
        Ok(grid)
    }

    fn best<C: ScoreCell>(&mut self, table: TableId, window: Window) -> Result<Grid, Error> {
        let mut best = None;
        for arrival in table.rules().arrivals(table.material()) {
            let sources = self.sources::<C>(table, arrival, window)?;
            self.improve::<C>(
                table,
                arrival,
                window,
                sources.iter().map(Option::as_ref),
                &mut best,
            )?;
        }
        Ok(best.expect("a player has a man to place or one to move"))
    }

    /// The exits of a table in which a slide from mill to mill brings on a ban.
    fn with_bans(&mut self, table: TableId, window: Window) -> Result<Grid, Error> {
        let (scores, sources, mut best) = self.by_closing_moves(table, window)?;
        let closing = [None].into_iter().chain(sources[1..].iter().map(Option::as_ref));
        self.improve::<Byte>(table, Arrival::Slide, window, closing, &mut best)?;
        let mut best = best.expect("it has just been made");
        mend(table, &scores, &mut best);
        Ok(best)
    }

    /// The best exits in the rows of the table's index of bans. With them come the sources of its
    /// moves, and the best exits apart from moves that close a mill, if there are any.
    pub fn by_closing_moves(
        &mut self,
        table: TableId,
        window: Window,
    ) -> Result<(Vec<u8>, Sources, Option<Grid>), Error> {
        let (rules, material, mut best) = (table.rules(), table.material(), None);
        if material.hands[0] > 0 {
            let sources = self.sources::<Byte>(table, Arrival::Place, window)?;
            let sources = sources.iter().map(Option::as_ref);
            self.improve::<Byte>(table, Arrival::Place, window, sources, &mut best)?;
        }
        let movement = rules.movement(material).expect("a ban is of a move");
        let sources = self.sources::<Byte>(table, movement, window)?;
        if let Some(quiet) = &sources[0] {
            self.improve::<Byte>(table, movement, window, [Some(quiet), None], &mut best)?;
        }
        let closing = Closing {
            simd: self.simd,
            table,
            movement,
            sources: sources.iter().map(|grid| grid.as_ref().map(Scores::of)).collect(),
            new_bans: &self.new_bans(table, window)?,
            others: best.as_ref().map(Scores::of),
            stuck: window.score(Value::LOST),
        };
        Ok((closing.scores(), sources, best))
    }

    /// Improves `best` with the turns of arriving so, after making it if there is none.
    fn improve<'a, C: ScoreCell>(
        &self,
        table: TableId,
        arrival: Arrival,
        window: Window,
        sources: impl IntoIterator<Item = Option<&'a Grid>>,
        best: &mut Option<Grid>,
    ) -> Result<(), Error> {
        let (simd, rules, material) = (self.simd, table.rules(), table.material());
        let (stuck, is_new) = (window.score(rules.value_without_turns(material)), best.is_none());
        let grid = match best {
            Some(grid) => grid,
            None => best.insert(self.grid::<C>(material)?),
        };
        let (moves, sources) = (Moves::new(rules, arrival), Vec::from_iter(sources));
        grid.for_each_slab(|mut slab| {
            with_scratch(|[a, b, c, transposed @ ..]| {
                let reader =
                    |(grid, scratch)| Some(GridReader::<C>::new(*Option::as_ref(grid)?, scratch));
                let mut readers: Vec<_> = sources.iter().zip(transposed).map(reader).collect();
                let mut scratch = [a, b, c];
                for block in slab.blocks() {
                    let mut out = slab.rows(block);
                    if is_new {
                        C::fill(out.bytes, stuck);
                    }
                    moves.apply(simd, block, &mut readers, &mut scratch, &mut out);
                }
            });
        });
        Ok(())
    }

    /// The gains of the slides from mill to mill in `table`.
    pub fn new_bans(&self, table: TableId, window: Window) -> Result<NewBans, Error> {
        self.ban_gains(table, Arrival::Slide, Banned::Opponent, window).map(NewBans)
    }

    /// The gains of arriving so and leaving that player `banned`, by the number of men removed.
    pub fn ban_gains(
        &self,
        table: TableId,
        arrival: Arrival,
        banned: Banned,
        window: Window,
    ) -> Result<Vec<Option<BanGains>>, Error> {
        let load = |removed| {
            let input = self.input(table.after_ban(arrival, removed, banned)?)?;
            let gain = Gain { window, resets: arrival.resets(removed), limit: table.limit() };
            Some(BanGains::load(self.simd, input, gain, table.banned() == Some(Banned::Opponent)))
        };
        let most = table.rules().most_removals(table.material(), arrival);
        (0..=most).map(|removed| load(removed).transpose()).collect()
    }

    fn input(&self, table: TableId) -> Option<&Table> {
        self.inputs.iter().find(|input| input.header().table == table)
    }

    /// The gains of arriving so, by the number of removals earned.
    pub fn sources<C: ScoreCell>(
        &mut self,
        table: TableId,
        arrival: Arrival,
        window: Window,
    ) -> Result<Sources, Error> {
        let after = |removed| table.material().after(arrival, removed);
        if table.is_at_limit() {
            // The game is drawn unless the mover is blocked, just as if every move were a draw.
            return Ok(vec![Some(self.filled::<C>(after(0), window.score(Value::DRAW))?)]);
        }
        let can_close_mills = after(0).men[1] >= 3;
        let most = if can_close_mills {
            table.rules().most_removals(table.material(), arrival)
        } else {
            0
        };
        // Working back from the last removal: the gains with `removed` men gone, by how many are owed.
        let mut owing = Sources::new();
        for removed in (0..=most).rev() {
            let gain = Gain { window, resets: arrival.resets(removed), limit: table.limit() };
            let next = (after(removed), table.after(arrival, removed));
            let spares = table.rules().capture == Capture::OutsideMillsOnly;
            let mut none_owed = if spares { self.gains::<C>(next, gain)? } else { None };
            for grid in owing.iter_mut().flatten() {
                let mut before = self.grid::<C>(after(removed))?;
                best_removals::<C>(self.simd, table.rules(), grid, none_owed.as_ref(), &mut before);
                *grid = before;
            }
            // If it can wait until now, it takes a buffer that has just come free.
            if !spares {
                none_owed = self.gains::<C>(next, gain)?;
            }
            owing.insert(0, none_owed);
        }
        Ok(owing)
    }

    /// The scores of the turns that lead to these counts and their table, if they have one, or
    /// `None` if it is within the unit.
    fn gains<C: ScoreCell>(
        &mut self,
        (material, table): (Material, Option<TableId>),
        gain: Gain,
    ) -> Result<Option<Grid>, Error> {
        let Some(table) = table else {
            return self.filled::<C>(material, gain.of(Value::LOST)).map(Some);
        };
        if let Some((header, mut grid)) = self.kept.take_if(|kept| kept.0.table == table) {
            gain.convert(self.simd, &header, &mut grid);
            return Ok(Some(grid));
        }
        let Some(input) = self.input(table) else { return Ok(None) };
        let mut grid = self.grid::<C>(material)?;
        gain.load::<C>(self.simd, input, &mut grid)?;
        Ok(Some(grid))
    }

    fn filled<C: ScoreCell>(&self, material: Material, score: u8) -> Result<Grid, Error> {
        let mut grid = self.grid::<C>(material)?;
        grid.for_each_slab(|mut slab| {
            slab.blocks().for_each(|block| C::fill(slab.rows(block).bytes, score));
        });
        Ok(grid)
    }

    fn grid<C: ScoreCell>(&self, material: Material) -> Result<Grid, Error> {
        Grid::new::<C>(self.pools, material.men).map_err(self.out_of_memory())
    }

    /// A function for `map_err`, for when the pool has no buffer.
    pub fn out_of_memory(&self) -> impl Fn(std::io::Error) -> Error {
        let path = self.folder.path(self.unit.tables()[0]);
        move |cause| Error::io("solve", &path)(cause)
    }
}

//! From a position and its table to the value: through bans, quiet plies, layers and frames.

use super::Tablebase;
use crate::game::{Measure, Plies, Position, TableId, Value};
use crate::probe::cache::OpenTable;
use crate::probe::search::{LeftOut, Search};
use crate::table::{Content, Error, Storage, Table};

impl Tablebase {
    /// The value of `position`, given the first layer of its `table`.
    #[inline]
    pub(super) fn look_up(&self, table: &OpenTable, position: &Position) -> Result<Value, Error> {
        if self.game().rules().bans(position) == [None; 2] {
            return self.without_bans(table, position, LeftOut::Searched);
        }
        self.search(table.header().table.measure(), |search| search.banned(position))
    }

    /// The same for a position in which nobody is under a ban.
    #[inline]
    fn without_bans(
        &self,
        table: &OpenTable,
        position: &Position,
        left_out: LeftOut,
    ) -> Result<Value, Error> {
        let (rules, id) = (self.game().rules(), table.header().table);
        let left = rules.quiet_plies_left(position).filter(|_| position.quiet_plies() > 0);
        match left {
            None => self.read(table, position, left_out),
            Some(Plies(0)) => Ok(rules.finished(position).expect("the limit is reached")),
            Some(_) if id.is_layered() => {
                self.read(self.layer(table, position.quiet_plies())?, position, left_out)
            }
            Some(_) if table.header().has_distances(Measure::Dtz) => {
                Ok(self.read(table, position, left_out)?.within(left))
            }
            Some(_) => Err(Error::packed(self.game(), self.folder.root(), id)),
        }
    }

    /// The layer of `table` for so many `quiet` plies.
    fn layer<'a>(&self, table: &'a OpenTable, quiet: u32) -> Result<&'a OpenTable, Error> {
        let layer = table.header().table.after_quiet(quiet);
        let open = || self.folder.require(self.game(), layer, Content::Results);
        table.layer(layer, || Ok(self.cache.admit(open()?)))
    }

    /// What `table` says of `position`.
    #[inline]
    fn read(
        &self,
        table: &OpenTable,
        position: &Position,
        left_out: LeftOut,
    ) -> Result<Value, Error> {
        let cached = |frame, place| self.cache.value(table, frame, place);
        match self.read_from(&table.file, position, left_out, cached) {
            Err(Error::Damaged { .. }) => {
                self.read_afresh(table.header().table, position, left_out)
            }
            value => value,
        }
    }

    /// Looks in the file that has the table's name now, as a repair may have replaced the open one.
    #[cold]
    fn read_afresh(
        &self,
        id: TableId,
        position: &Position,
        left_out: LeftOut,
    ) -> Result<Value, Error> {
        let table = self.folder.require(self.game(), id, Content::Results)?;
        let uncached = |frame, place| Ok(table.frame(frame)?.value(place));
        self.read_from(&table, position, left_out, uncached)
    }

    /// The value of `position` in its `table`. `read` gives the value at a place in a frame.
    #[inline]
    fn read_from(
        &self,
        table: &Table,
        position: &Position,
        left_out: LeftOut,
        read: impl FnOnce(usize, usize) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let (header, measure) = (table.header(), table.header().table.measure());
        match header.storage {
            Storage::Frames { shift, .. } => {
                let slot = table.index().slot(position.arrangement());
                read(slot >> shift, slot & ((1 << shift) - 1))
            }
            Storage::LeftOut if left_out == LeftOut::Searched => {
                let value = self.search(measure, |search| search.left_out(position))?;
                let is_exact = header.has_distances(measure);
                Ok(if is_exact { value } else { Value::without_depth(value.outcome()) })
            }
            // No turn leads from one left-out table to another in a packed game.
            _ => Err(Error::missing(self.game(), self.folder.root(), header.table, false)),
        }
    }

    /// Runs a search in the tables of `measure`.
    pub(super) fn search(
        &self,
        measure: Measure,
        run: impl FnOnce(&mut Search) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let unbanned = |position: &Position, left_out| {
            let shelf = self.shelf_of(position)?;
            match shelf.iter().find(|table| table.header().table.measure() == measure) {
                Some(table) => self.without_bans(table, position, left_out),
                None if shelf.is_empty() => self.without_table(position),
                None => {
                    let id = self.id(position.material(), measure);
                    let table = self.folder.require(self.game(), id, Content::Results)?;
                    self.without_bans(&self.cache.admit(table), position, left_out)
                }
            }
        };
        run(&mut Search::new(self.game().rules(), measure, &unbanned))
    }
}

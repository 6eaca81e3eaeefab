//! Copying a game into a smaller form, for shipping.
//!
//! Two things save room. Tables in which the mover is ahead are left out, as one turn of search
//! recovers them. That halves a game. And the rest can be cut down to results, without distances.

mod check;

use crate::build::solve::Stop;
use crate::build::store::{Holding, Lock};
use crate::game::{Measure, TableId};
use crate::probe::Tablebase;
use crate::table::{
    Cells, Content, Detail, Encoding, Error, Folder, Header, Storage, Table, write_header_only,
    write_table,
};
use crate::vector::Vectors;

/// A copy of one holding from a folder, which is only read, into another.
pub struct Pack<'a> {
    from: &'a Folder,
    to: &'a Folder,
    holding: Holding,
    detail: Detail,
    /// The tables to copy. The left-out ones come last, as their check reads the others.
    originals: Vec<Table>,
}

impl<'a> Pack<'a> {
    /// A copy of `holding` in the best kind of table that `from` has all of: full, or else quick.
    ///
    /// Damage is an error, and no reason to pack the lesser kind.
    pub fn of_best_kind(
        from: &'a Folder,
        to: &'a Folder,
        holding: Holding,
        detail: Detail,
    ) -> Result<Pack<'a>, Error> {
        for measure in Measure::ALL {
            match Pack::new(from, to, holding.measured(measure), detail) {
                Err(Error::Missing { .. }) => {}
                pack => return pack,
            }
        }
        // The error is about the kind that is nearer to being whole.
        Pack::new(from, to, holding.as_measured_in(from), detail)
    }

    /// Opens the tables of `holding`, and fails if any that the copy needs lacks its distances.
    pub fn new(
        from: &'a Folder,
        to: &'a Folder,
        holding: Holding,
        detail: Detail,
    ) -> Result<Pack<'a>, Error> {
        let open = |table: TableId| {
            let is_copied = !table.material().is_ahead();
            from.require(
                holding.game,
                table,
                if is_copied { Content::Complete } else { Content::Distances },
            )
        };
        let mut tables = holding.tables();
        // The search behind a ban may come to left-out tables, which have fewer men.
        tables.sort_by_key(|table| {
            let material = table.material();
            material.is_ahead().then(|| material.totals().iter().sum::<u8>())
        });
        let originals = tables.into_iter().map(open).collect::<Result<_, _>>()?;
        Ok(Pack { from, to, holding, detail, originals })
    }

    pub fn holding(&self) -> Holding {
        self.holding
    }

    /// The tables to copy, in the order that [`Pack::copy`] must have them.
    pub fn originals(&self) -> &[Table] {
        &self.originals
    }

    /// The positions that copying `table` has to compress.
    pub fn work(table: TableId) -> u64 {
        if table.material().is_ahead() { 0 } else { table.positions() }
    }

    /// Becomes the only writer of the new folder. `waiting` is as for [`Lock::exclusive`].
    pub fn begin(&self, waiting: impl FnOnce()) -> Result<Lock, Error> {
        let lock = Lock::exclusive(self.to, &Stop::default(), waiting)?;
        self.holding.record(self.to)?;
        Ok(lock)
    }

    /// Writes one table unless a sound copy is there already, and checks it against its original.
    pub fn copy(&self, original: &Table) -> Result<Header, Error> {
        match self.checked_copy(original) {
            Err(Error::Damaged { path, .. }) if path == self.to.path(original.header().table) => {}
            Ok(None) => {}
            Ok(Some(header)) => return Ok(header),
            Err(error) => return Err(error),
        }
        self.write(original)?;
        let table = original.header().table;
        self.checked_copy(original)?
            .ok_or_else(|| Error::damaged(&self.to.path(table), "it is not as it was written"))
    }

    /// Under a limit, the result after quiet plies follows from the dtz, so that has to stay.
    fn detail(&self, table: TableId) -> Detail {
        let needs_dtz = table.measure() == Measure::Dtz && table.limit().is_some();
        if needs_dtz { Detail::Distances } else { self.detail }
    }

    fn write(&self, original: &Table) -> Result<Header, Error> {
        let table = original.header().table;
        if table.material().is_ahead() {
            return write_header_only(
                self.to,
                original.header(),
                self.detail(table),
                Storage::LeftOut,
            );
        }
        let simd = Vectors::widest();
        write_table(self.to, table, Encoding::new(table, self.detail(table), simd), || {
            let mut cursor = original.cursor(simd);
            move |slots, cells: &mut Cells| cursor.read(slots, cells)
        })
    }

    /// The header of the copy of `original`, or `None` if there is none that says enough.
    ///
    /// One that says more will do, so that packing never takes from a game that is there already.
    fn checked_copy(&self, original: &Table) -> Result<Option<Header>, Error> {
        let Some(copy) = self.to.open(original.header().table)? else { return Ok(None) };
        let header = *copy.header();
        let least = if self.detail(header.table) == Detail::Distances {
            Content::Distances
        } else {
            Content::Results
        };
        if header.content() < least {
            return Ok(None);
        }
        if header.storage == Storage::LeftOut {
            let Holding { game, measure, .. } = self.holding;
            let open = |folder: &Folder| Tablebase::open(folder.root(), game).limited_to(measure);
            check::sample(&copy, &open(self.to), &open(self.from))?;
        } else {
            check::every_slot(&copy, original)?;
        }
        check::header(&copy, original).map(|()| Some(header))
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Catalog, Game, random};

    #[test]
    fn no_turn_leads_from_a_left_out_table_to_another() {
        let mut rng = random::seeded(11);
        let named = Game::NAMED.map(|(_, game)| Catalog::new(game).tables_up_to(None));
        let tables = named.into_iter().flatten().chain((0..2000).map(|_| random::table(&mut rng)));
        let left_out: Vec<_> = tables.filter(|table| table.material().is_ahead()).collect();
        assert!(left_out.len() > 2000);
        for table in left_out {
            let mut successors = table.successors();
            assert!(successors.all(|next| !next.material().is_ahead()), "{table}");
        }
    }
}

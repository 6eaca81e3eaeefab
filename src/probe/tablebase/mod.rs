//! The tables of a game, and which of them answers a position.

#[cfg(feature = "solve")]
mod many;
mod reading;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cache::{FrameCache, OpenTable};
use super::held::HeldTable;
use super::pocket::{Pocket, PocketSlot};
use crate::game::{
    Catalog, Game, InvalidPosition, Material, Measure, Position, State, TableId, Value,
};
#[cfg(feature = "cli")]
use crate::table::pocket::PocketFile;
use crate::table::{Content, Error, Folder, Header, all_of};

/// The tables of one game in one folder.
///
/// It answers from full tables where the folder has them, otherwise from quick ones, and otherwise
/// from a pocket file. Such a file may also stand in the place of the folder.
///
/// Files are opened on first use, so tables that appear later are found, and so are those that are
/// repaired; but counts that have had an answer keep to the kinds of table that gave it. A file
/// that is cut short meanwhile is an error. All methods take `&self`, and any number of threads may
/// probe at once.
pub struct Tablebase {
    catalog: Catalog,
    folder: Folder,
    /// The kinds of table that it looks for.
    measures: Vec<Measure>,
    /// The tables opened so far, by [`shelf_number`]. A shelf has the best of them first, and is
    /// empty if the pocket file answers.
    shelves: Arc<[OnceLock<Box<[OpenTable]>>]>,
    cache: FrameCache,
    pocket: Arc<PocketSlot>,
}

impl Tablebase {
    /// The memory that [`Tablebase::open`] allows for unpacked frames, in bytes.
    const DEFAULT_CACHE: usize = 64 << 20;
    /// The same for the blocks of a pocket file, which are far smaller.
    const DEFAULT_POCKET_CACHE: usize = 8 << 20;

    /// The tables of `game` in `folder`, with a cache of 64 MiB, or of 8 MiB for a pocket file.
    /// Nothing is read yet.
    pub fn open(folder: impl Into<PathBuf>, game: Game) -> Tablebase {
        let pocket = PocketSlot::empty(Tablebase::DEFAULT_POCKET_CACHE).into();
        Tablebase { pocket, ..Tablebase::with_cache(folder, game, Tablebase::DEFAULT_CACHE) }
    }

    /// Like [`Tablebase::open`], with at most `cache_bytes` of unpacked values kept in memory
    /// for the tables, and as many for a pocket file.
    pub fn with_cache(folder: impl Into<PathBuf>, game: Game, cache_bytes: usize) -> Tablebase {
        Tablebase::in_folder(Folder::new(folder), game, cache_bytes)
    }

    /// Like [`Tablebase::with_cache`], wherever the folder has its files from.
    #[doc(hidden)]
    pub fn in_folder(folder: Folder, game: Game, cache_bytes: usize) -> Tablebase {
        Tablebase {
            catalog: Catalog::new(game),
            folder,
            measures: game.rules().measures().into(),
            shelves: (0..COUNTS.pow(4)).map(|_| OnceLock::new()).collect(),
            cache: FrameCache::new(cache_bytes),
            pocket: PocketSlot::empty(cache_bytes).into(),
        }
    }

    /// A tablebase that reads nothing but `file`.
    #[cfg(feature = "cli")]
    pub(crate) fn of_pocket(file: PocketFile, cache_bytes: usize) -> Tablebase {
        let fresh = Tablebase::with_cache(file.path(), file.extent().game, 0);
        Tablebase {
            measures: Vec::new(),
            pocket: PocketSlot::with(file, cache_bytes).into(),
            ..fresh
        }
    }

    /// A tablebase that reads only the tables of `measure`, such as the quick ones of a folder that
    /// has both kinds.
    #[must_use]
    pub fn limited_to(self, measure: Measure) -> Tablebase {
        let shelves = self.shelves.iter().map(|_| OnceLock::new()).collect();
        Tablebase { shelves, measures: vec![measure], pocket: PocketSlot::closed().into(), ..self }
    }

    /// A tablebase for very many probes, which keeps every frame that it unpacks. That takes up to
    /// a byte for each slot of the tables that it reads.
    ///
    /// It reads no pocket file.
    #[cfg(feature = "cli")]
    pub(crate) fn keeping_every_frame(&self) -> Tablebase {
        let fresh = Tablebase::in_folder(self.folder.clone(), self.game(), 0);
        let (measures, cache) = (self.measures.clone(), FrameCache::Everything);
        Tablebase { measures, cache, pocket: PocketSlot::closed().into(), ..fresh }
    }

    /// The game that the tables are for.
    pub fn game(&self) -> Game {
        self.catalog.game()
    }

    /// The value of `position` for the side to move, with the quiet plies and the bans that it has
    /// come by.
    ///
    /// # Errors
    ///
    /// If the position is not one of the game's, or a table that it needs is missing or damaged. A
    /// pocket file also refuses some positions that cannot arise in play.
    pub fn probe(&self, position: &Position) -> Result<Value, Error> {
        let best = self.shelf_of(position)?.first();
        best.map_or_else(|| self.without_table(position), |table| self.look_up(table, position))
    }

    /// The value of `position` from the table of `measure`, or from the best if there is none.
    #[doc(hidden)]
    pub fn probe_for(&self, measure: Measure, position: &Position) -> Result<Value, Error> {
        let shelf = self.shelf_of(position)?;
        let wanted = shelf.iter().find(|table| table.header().has_distances(measure));
        let best = wanted.or(shelf.first());
        best.map_or_else(|| self.without_table(position), |table| self.look_up(table, position))
    }

    /// For a `position` under a ban: a value of at most `goal` that its own does not exceed, or else
    /// one above `goal`. That takes far less search than its own.
    #[cfg(feature = "cli")]
    pub(crate) fn bound(
        &self,
        measure: Measure,
        position: &Position,
        goal: Value,
    ) -> Result<Value, Error> {
        self.search(measure, |search| search.beside(position, goal))
    }

    /// The value of a position whose shelf is empty.
    fn without_table(&self, position: &Position) -> Result<Value, Error> {
        match self.pocket.opened().filter(|_| !position.material().is_lost()) {
            Some(pocket) => pocket.search(|search| search.value(position)),
            None => Ok(Value::LOST),
        }
    }

    /// Whether it takes a search in a pocket file to value `position`.
    #[cfg(feature = "play")]
    pub(crate) fn is_in_pocket(&self, position: &Position) -> bool {
        self.pocket.opened().is_some() && matches!(self.shelf_of(position), Ok([]))
    }

    /// The pocket file that it has come to read.
    #[cfg(feature = "cli")]
    pub(crate) fn pocket_file(&self) -> Option<&PocketFile> {
        self.pocket.opened().map(Pocket::file)
    }

    /// Whether the turns of `position`, which that file stores, bear out the band of its entry.
    #[cfg(feature = "cli")]
    pub(crate) fn is_in_band(&self, position: &Position) -> Result<bool, Error> {
        self.pocket.opened().map_or(Ok(false), |pocket| pocket.search(|it| it.is_in_band(position)))
    }

    /// The pocket file that can show the way from `position`, even if tables have its result.
    pub(super) fn guide(&self, position: &Position) -> Option<&Pocket> {
        self.pocket.if_any(&self.folder, self.game()).filter(|pocket| pocket.covers(position))
    }

    /// The pocket file of the game, if the folder has one with these counts.
    fn pocket_for(&self, material: Material) -> Result<Option<&Pocket>, Error> {
        let pocket = self.pocket.open(&self.folder, self.game())?;
        Ok(pocket.filter(|pocket| pocket.file().table(material).is_some()))
    }

    /// The measure that [`Tablebase::probe`] answers `state` in, and that its turns are judged by.
    #[doc(hidden)]
    pub fn measure_of(&self, state: &State) -> Measure {
        let best = self.shelf_for(state).first();
        let is_dtz = best.is_some_and(|table| table.header().has_distances(Measure::Dtz));
        if is_dtz { Measure::Dtz } else { Measure::Depth }
    }

    /// Whether the folder holds the dtz of `state`, if only beside its depth.
    pub(super) fn has_dtz(&self, state: &State) -> bool {
        self.shelf_for(state).iter().any(|table| table.header().has_distances(Measure::Dtz))
    }

    /// Whether the game has been solved in `measure`, in whole or in part.
    #[doc(hidden)]
    pub fn holds(&self, measure: Measure) -> bool {
        let endgames = self.shelf(LAST_ENDGAME).unwrap_or_default();
        endgames.iter().any(|table| table.header().has_distances(measure))
    }

    /// The game's tables that the folder can answer from, in the order of their counts.
    ///
    /// # Errors
    ///
    /// If the header of a table is damaged or cannot be read. The rest of a file is not checked.
    pub fn tables(&self) -> Result<Vec<HeldTable>, Error> {
        let held = |id: TableId| {
            let headers = all_of(self.kinds(id.material()).map(|table| self.folder.header(table)))?;
            let sound = headers.into_iter().flatten().filter(Header::has_values);
            let mut held = Vec::from_iter(sound.map(HeldTable::of));
            if held.is_empty() && self.pocket_for(id.material())?.is_some() {
                held.push(HeldTable::in_pocket(id));
            }
            Ok(held)
        };
        Ok(all_of(self.catalog.tables().into_iter().map(held))?.into_iter().flatten().collect())
    }

    /// The files with these counts, the full one first, or an error if there is none.
    #[cfg(feature = "play")]
    pub(crate) fn files(&self, material: Material) -> Result<Vec<crate::table::Table>, Error> {
        let files = self.kinds(material).filter_map(|id| self.folder.open(id).transpose());
        let files = files.collect::<Result<Vec<_>, _>>()?;
        if files.is_empty() {
            let usual = self.id(material, self.usual_measure());
            return Err(Error::missing(self.game(), self.folder.root(), usual, false));
        }
        Ok(files)
    }

    /// The tables with these counts that the folder has a file for, whatever state that is in, the
    /// full one first. If there is none, it is the one table that should be there.
    #[cfg(feature = "cli")]
    pub(crate) fn solved_kinds(&self, material: Material) -> Vec<TableId> {
        let has_file = |id: &TableId| !matches!(self.folder.header(*id), Ok(None));
        let solved: Vec<_> = self.kinds(material).filter(has_file).collect();
        if solved.is_empty() { vec![self.id(material, self.usual_measure())] } else { solved }
    }

    /// The header of `table`, which a table that was deleted still has.
    #[cfg(feature = "cli")]
    pub(crate) fn header(&self, table: TableId) -> Result<Header, Error> {
        let missing = || Error::missing(self.game(), self.folder.root(), table, false);
        self.folder.header(table)?.ok_or_else(missing)
    }

    /// The folder that the tables are read from.
    #[doc(hidden)]
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(super) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Fails unless a table or a pocket file has `position`. It reads no value.
    #[doc(hidden)]
    pub fn require(&self, position: &Position) -> Result<(), Error> {
        match (self.shelf_of(position)?, self.pocket.opened()) {
            ([], Some(pocket)) if !position.material().is_lost() => {
                pocket.table_of(position).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Checks that `position` is one of the game's, without reading any table.
    pub(crate) fn check(&self, position: &Position) -> Result<(), InvalidPosition> {
        self.catalog.check(position)
    }

    /// The position whose table `state` goes by. A pending removal has no table of its own, and takes
    /// that of the turn's end.
    pub(super) fn turns_end(&self, state: &State) -> Position {
        match state.owed() {
            0 => *state.position(),
            _ => state.moves(self.game().rules())[0].1,
        }
    }

    /// The tables that tell which measures `state` has, or none if they cannot be opened.
    fn shelf_for(&self, state: &State) -> &[OpenTable] {
        let position = self.turns_end(state);
        match self.shelf_of(&position) {
            Ok([]) if position.material().is_lost() => self.shelf(LAST_ENDGAME).unwrap_or_default(),
            shelf => shelf.unwrap_or_default(),
        }
    }

    /// The tables that hold `position`. There are none if its mover has too few men, or if the
    /// pocket file has it.
    #[inline]
    fn shelf_of(&self, position: &Position) -> Result<&[OpenTable], Error> {
        let material = position.material();
        let on_board = self.game().rules().board.points().contains_all(position.occupied());
        match shelf_number(material).filter(|_| on_board).and_then(|n| self.shelves[n].get()) {
            Some(shelf) => Ok(shelf),
            None => {
                self.check(position)?;
                if material.is_lost() { Ok(&[]) } else { self.shelf(material) }
            }
        }
    }

    /// The tables with these counts, which are the game's, or an error if there are none.
    fn shelf(&self, material: Material) -> Result<&[OpenTable], Error> {
        let shelf = &self.shelves[shelf_number(material).expect("the counts are the game's")];
        if let Some(tables) = shelf.get() {
            return Ok(tables);
        }
        let (mut tables, mut deleted) = (Vec::new(), None);
        for id in self.kinds(material) {
            match self.folder.open(id)? {
                Some(table) if table.header().has_values() => tables.push(self.cache.admit(table)),
                Some(_) => deleted = deleted.or(Some(id)),
                None => {}
            }
        }
        if tables.is_empty() && self.pocket_for(material)?.is_none() {
            let usual = || self.id(material, self.usual_measure());
            let (game, root) = (self.game(), self.folder.root());
            return Err(Error::missing(
                game,
                root,
                deleted.unwrap_or_else(usual),
                deleted.is_some(),
            ));
        }
        tables.sort_by_key(|table| table.header().content() < Content::Distances);
        Ok(shelf.get_or_init(|| tables.into()))
    }

    /// The kind of table to ask for when one is missing: that which the game has been solved in.
    fn usual_measure(&self) -> Measure {
        let is_held = |id: &TableId| matches!(self.folder.header(*id), Ok(Some(_)));
        let best = self.measures.first().unwrap_or(&self.game().rules().measures()[0]);
        self.kinds(LAST_ENDGAME).find(is_held).map_or(*best, TableId::measure)
    }

    /// The tables that may hold positions with these counts.
    fn kinds(&self, material: Material) -> impl Iterator<Item = TableId> {
        self.measures.iter().map(move |&measure| self.id(material, measure))
    }

    fn id(&self, material: Material, measure: Measure) -> TableId {
        TableId::new(self.game().rules(), material).measured(measure)
    }
}

/// The counts that every game comes down to, and that are solved first.
const LAST_ENDGAME: Material = Material { men: [Material::FEWEST; 2], hands: [0; 2] };

/// The place of the shelf for these counts, unless they are too large for any game.
#[inline]
fn shelf_number(Material { men, hands }: Material) -> Option<usize> {
    let mut counts = [men[0], men[1], hands[0], hands[1]].into_iter().map(usize::from);
    counts.try_fold(0, |shelf, count| (count < COUNTS).then_some(shelf * COUNTS + count))
}

/// A player has 0 to 12 men in hand, and as many on the board.
const COUNTS: usize = 13;

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields
            .field("game", &self.game())
            .field("folder", &self.folder.root())
            .finish_non_exhaustive()
    }
}

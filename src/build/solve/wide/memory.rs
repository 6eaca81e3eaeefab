//! How much memory solving a unit takes.

use super::buffer::{Demand, SCRATCH_BLOCK, SCRATCH_BLOCKS};
use super::cycle::plane_bytes;
use super::exits::exit_form;
use super::layout::{Form, Layout};
use crate::build::solve::Unit;
use crate::game::{Arrival, Capture, Rules, TableId};
use crate::table::index::{BanIndex, slots};

/// The buffers that a unit needs at one time. Each holds a grid, or the planes of a table. Planes
/// take buffers of the kind that the exits were found in, which are free by then.
pub(in crate::build::solve) struct Needs {
    pub(super) bytes: Demand,
    pub(super) bits: Demand,
    /// The bytes for positions under the return ban, which are not kept in buffers.
    bans: u64,
}

impl Needs {
    pub fn of(unit: &Unit) -> Needs {
        let (tables, rules, form) = (unit.tables(), unit.tables()[0].rules(), exit_form(unit));
        let materials = tables
            .iter()
            .flat_map(|table| rules.successors(table.material()).chain([table.material()]));
        let grids = materials.map(|material| Layout::new(material.men, form).len());
        let cycling = if unit.has_cycles() { tables } else { &[] };
        let len = grids.chain(cycling.iter().map(|&table| plane_bytes(table))).max();
        let len = len.unwrap_or_default();

        if form != Form::Bytes {
            let count =
                tables.iter().map(|&table| for_exits(table, unit)).fold(cycling.len(), usize::max);
            let scores = cycling.iter().map(|it| Layout::new(it.material().men, Form::Bytes).len());
            let bytes = Demand { count: cycling.len(), len: scores.max().unwrap_or_default() };
            return Needs { bytes, bits: Demand { count, len }, bans: 0 };
        }
        let while_finding_exits = |(done, &table): (usize, &TableId)| done + for_exits(table, unit);
        let exits = tables.iter().enumerate().map(while_finding_exits).max().unwrap_or_default();
        // With the usual rules no depth passes the first window. With others, a later window may
        // have to find its exits while the planes and the first scores are still held.
        let usual = Rules { full_board: rules.full_board, ..Rules::standard(rules.board) };
        let count = if rules == usual {
            exits.max(2 * cycling.len())
        } else {
            exits + tables.len() + cycling.len()
        };
        Needs { bytes: Demand { count, len }, bits: Demand::default(), bans: for_bans(unit) }
    }

    /// The most bytes that the process takes while it solves the unit on so many threads.
    pub fn bytes(&self, threads: usize) -> u64 {
        self.bytes.bytes() + self.bits.bytes() + self.overhead(threads)
    }

    /// Divides `memory` between the buffers for bytes and those for bits, by their needs.
    pub(super) fn shares(&self, memory: u64) -> [usize; 2] {
        let total = u128::from(self.bytes.bytes() + self.bits.bytes());
        let share = |demand: Demand| u128::from(memory) * u128::from(demand.bytes()) / total;
        [self.bytes, self.bits].map(|demand| share(demand).try_into().unwrap_or(usize::MAX))
    }

    /// What comes on top of the buffers: look-up tables, lists of positions, and files in transit.
    pub(super) fn overhead(&self, threads: usize) -> u64 {
        const SHARED: usize = 160 << 20;
        const FILES_PER_THREAD: usize = 8 << 20;
        (SHARED + threads * (SCRATCH_BLOCKS * SCRATCH_BLOCK + FILES_PER_THREAD)) as u64 + self.bans
    }
}

/// The bytes for the tables of bans that `unit` reads or writes, and for their indexes.
fn for_bans(unit: &Unit) -> u64 {
    let (inputs, own) = (unit.inputs(), unit.tables()[0]);
    let banned: Vec<_> = inputs.iter().chain([&own]).filter(|it| it.banned().is_some()).collect();
    // The rows for a table's own slides are as many as those after them, and hardly longer. A
    // later window doubles what is written.
    let cells: usize = banned.iter().map(|&&table| slots(table)).sum::<usize>()
        + if own.banned().is_some() { slots(own) } else { 0 };
    let indexes = banned.iter().map(|&&table| BanIndex::of(table).bytes()).max();
    // Indexes stay, and those for fewer men add up to less than twice the last, of each kind.
    (cells + 6 * indexes.unwrap_or_default()) as u64
}

/// The grids in use at one time while the exits of `table` are found.
fn for_exits(table: TableId, unit: &Unit) -> usize {
    let (rules, material) = (table.rules(), table.material());
    let for_arrival = |(earlier, arrival): (usize, Arrival)| {
        let quiet = usize::from(arrival == Arrival::Place || !unit.has_cycles());
        let removals = usize::from(rules.most_removals(material, arrival));
        let spared = if rules.capture == Capture::OutsideMillsOnly { quiet } else { 0 };
        // Either while making the last grid of removals, or with all sources and the result.
        (earlier + removals + 1 + spared).max(removals + quiet + 1)
    };
    let each = rules.arrivals(material).enumerate().map(for_arrival);
    // The replies to a ban hold the sources of both ways of arriving at once.
    if table.banned().is_some() { each.sum() } else { each.max().unwrap_or_default() }
}

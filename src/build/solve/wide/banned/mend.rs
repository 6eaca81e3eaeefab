//! Putting right the exits of the positions in which the mover can go from mill to mill.

use std::sync::LazyLock;

use super::super::grid::Grid;
use super::super::lanes::Lanes;
use crate::game::{PointSet, TableId};
use crate::table::index::{BanIndex, Class, Pattern};
use crate::vector::prefetch;

/// Gives those positions of `grid`, with all their repeats, the `scores` of their slots in the
/// table's [`BanIndex`].
pub(in super::super) fn mend(table: TableId, scores: &[u8], grid: &mut Grid) {
    let index = BanIndex::of(table);
    grid.for_each_slab(|mut slab| {
        let (middle, mut copies) = (slab.middle.pattern(), Vec::new());
        for block in slab.blocks() {
            let out = slab.rows(block);
            for (outer, out) in block.outer.patterns().iter().zip(out.bytes.chunks_mut(out.stride))
            {
                for (inner, lanes) in lanes_by_mover(block.inner) {
                    let men = PointSet::from_rings([outer.mover, middle.mover, *inner]);
                    for view in index.views(men) {
                        for &(inner, lane) in lanes {
                            let others =
                                PointSet::from_rings([outer.opponent, middle.opponent, inner]);
                            if !others.contains(view.slide().to) {
                                let slot = index.slot(view, others);
                                prefetch(scores, slot);
                                copies.push((lane, slot));
                            }
                        }
                    }
                }
                copies.drain(..).for_each(|(lane, slot)| out[usize::from(lane)] = scores[slot]);
            }
        }
    });
}

/// The mover's men on a ring, and each lane that has them with the opponent's men in it.
type Group = (u8, Vec<(u8, u16)>);

fn lanes_by_mover(class: Class) -> &'static [Group] {
    fn groups(class: Class) -> Vec<Group> {
        let pattern = |&rank: &u16| class.patterns()[usize::from(rank)];
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (Pattern { mover, opponent }, lane) in
            Lanes::of(class).ranks().iter().map(pattern).zip(0..)
        {
            groups.entry(mover).or_default().push((opponent, lane));
        }
        groups.into_iter().collect()
    }
    static ALL: LazyLock<Vec<Vec<Group>>> = LazyLock::new(|| Class::all().map(groups).collect());
    &ALL[class.number()]
}

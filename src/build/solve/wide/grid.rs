//! A table of scores in memory.

use std::io;
use std::marker::PhantomData;

use rayon::prelude::*;

use super::buffer::{Buffer, Pools};
use super::kernel::{Cell, Mode, Rows, RowsMut, transpose};
use super::lanes::Lanes;
use super::layout::{Form, Layout};
use super::moves::Source;
use crate::table::index::{Block, Middle};
use crate::vector::Vectors;

/// A [`Cell`] for each lane of the stored blocks of a table.
pub(super) struct Grid {
    layout: Layout,
    bytes: Buffer,
}

impl Grid {
    /// A grid whose cells are all still to be written.
    pub fn new<C: Cell>(pools: &Pools, men: [u8; 2]) -> io::Result<Grid> {
        let pool = if C::IS_BIT { &pools.bits } else { &pools.bytes };
        Ok(Grid { layout: Layout::new(men, Form::of::<C>()), bytes: pool.take()? })
    }

    pub fn holds<C: Cell>(&self) -> bool {
        self.form() == Form::of::<C>()
    }

    pub fn form(&self) -> Form {
        self.layout.form()
    }

    /// The rows of a stored block.
    pub fn rows(&self, block: Block) -> Rows<'_> {
        self.layout.rows(&self.bytes, block)
    }

    pub fn parts(&self) -> (&Layout, &[u8]) {
        (&self.layout, &self.bytes)
    }

    pub fn slabs(&mut self) -> (&Layout, Vec<(Middle, &mut [u8])>) {
        (&self.layout, self.layout.slabs(&mut self.bytes))
    }

    /// Gives each slab to `work`, on all threads. Slabs are handed out in order, so that those in
    /// work at one time read much the same sources, which then stay in the shared cache.
    pub fn for_each_slab(&mut self, work: impl Fn(Slab<'_>) + Sync) {
        let (layout, slabs) = self.slabs();
        slabs
            .into_iter()
            .par_bridge()
            .for_each(|(middle, bytes)| work(Slab { layout, middle, bytes }));
    }
}

/// The scores of all blocks with one middle.
pub(super) struct Slab<'a> {
    pub layout: &'a Layout,
    pub middle: Middle,
    pub bytes: &'a mut [u8],
}

impl<'a> Slab<'a> {
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<'a> {
        self.layout.blocks(self.middle)
    }

    pub fn rows(&mut self, block: Block) -> RowsMut<'_> {
        let bytes = &mut self.bytes[self.layout.within_slab(block)];
        RowsMut { bytes, stride: self.layout.form().stride(block) }
    }
}

/// One thread's view of a grid, in which the mirrors of the stored blocks can be read too.
///
/// Transposing a block in the cache costs less than reading a second copy of it from memory.
pub(super) struct GridReader<'a, C> {
    grid: &'a Grid,
    scratch: &'a mut [u8],
    in_scratch: Option<Block>,
    cell: PhantomData<C>,
}

impl<'a, C> GridReader<'a, C> {
    pub fn new(grid: &'a Grid, scratch: &'a mut [u8]) -> Self {
        GridReader { grid, scratch, in_scratch: None, cell: PhantomData }
    }
}

impl<C: Cell> Source for GridReader<'_, C> {
    type Cell = C;

    fn rows(&mut self, simd: Vectors, block: Block) -> Option<Rows<'_>> {
        if block.is_stored() {
            return Some(self.grid.rows(block));
        }
        let (outer, inner) = (Lanes::of(block.outer).ranks(), Lanes::of(block.inner).ranks());
        let mut rows = RowsMut::new::<C>(self.scratch, block.outer.patterns().len(), inner.len());
        if self.in_scratch.replace(block) != Some(block) {
            let stored = self.grid.rows(block.mirror());
            transpose::<C>(simd, stored, [inner, outer], Mode::Replace, &mut rows);
        }
        Some(Rows { bytes: rows.bytes, stride: rows.stride })
    }
}

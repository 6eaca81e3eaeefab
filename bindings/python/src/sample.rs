//! Positions of one table, drawn by lot.

use merels::unstable::{Catalog, Symmetry};
use merels::{Error, Material, Position, Side, Tablebase};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::errors::{self, InvalidInputError, raise};
use crate::threads::{on_pool, pool};

/// After so many positions in a row that a pocket file does not cover, it is taken to cover none.
const PATIENCE: usize = 1 << 20;

/// The mover's men and the opponent's, as `u32`, for `count` positions that `tables` can value.
pub fn sample<'py>(
    py: Python<'py>,
    tables: &Tablebase,
    material: Material,
    count: usize,
    seed: u64,
    symmetries: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    let game = tables.game();
    if Catalog::new(game).tables().iter().all(|table| table.material() != material) {
        return Err(raise::<InvalidInputError>(format_args!("{game} has no table {material}")));
    }
    let all = Symmetry::all().flat_map(|symmetry| [(symmetry, false), (symmetry, true)]);
    let images = Vec::from_iter(all.take(if symmetries { usize::MAX } else { 1 }));
    let mut bytes = errors::room_for(count * images.len() * size_of::<[u32; 2]>())?;
    let drawn = on_pool(py, pool(None, 1)?, |stop| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in (0..count).take_while(|_| !stop.is_requested()) {
            let position = covered(tables, material, &mut rng)?;
            for &(symmetry, flip) in &images {
                let men = [Side::White, Side::Black]
                    .map(|side| position.men(side).transformed(symmetry, flip));
                bytes.extend(men.into_iter().flat_map(|men| men.bits().to_ne_bytes()));
            }
        }
        Ok(())
    })?;
    drawn.map_err(errors::of_tables)?;
    PyByteArray::new_with(py, bytes.len(), |array| {
        array.copy_from_slice(&bytes);
        Ok(())
    })
}

fn covered(
    tables: &Tablebase,
    material: Material,
    rng: &mut ChaCha8Rng,
) -> Result<Position, Error> {
    let mut tries = 0;
    loop {
        let position = Position::random(rng, tables.game().rules().board, material);
        match tables.require(&position) {
            Err(Error::NotCovered { .. }) if tries < PATIENCE => tries += 1,
            held => return held.map(|()| position),
        }
    }
}

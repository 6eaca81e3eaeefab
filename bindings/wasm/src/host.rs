//! What the module asks of its host.
#![expect(unsafe_code, reason = "the host writes into the module's memory")]

use std::ops::Range;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies `len` bytes to `into` and gives true, or gives false if it has to fetch them.
    #[link_name = "read"]
    fn host_read(volume: u32, start: f64, len: usize, into: *mut u8) -> bool;

    #[link_name = "doubt"]
    safe fn host_doubt(volume: u32, start: f64, end: f64);
}

/// The bytes of `range` in the host's `volume`, if it has them at hand.
pub fn read(volume: u32, range: Range<u64>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(range.end - range.start).ok()?];
    // SAFETY: the host writes no more than `len` bytes, which `bytes` has.
    let is_read = unsafe { host_read(volume, range.start as f64, bytes.len(), bytes.as_mut_ptr()) };
    is_read.then_some(bytes)
}

/// Tells the host that `range` has failed a check.
pub fn doubt(volume: u32, range: Range<u64>) {
    host_doubt(volume, range.start as f64, range.end as f64);
}

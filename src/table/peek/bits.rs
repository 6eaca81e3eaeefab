//! Reading numbers from bytes and from streams of bits.

/// Takes a number of `count` bytes, the lowest first, off the start of `bytes`.
pub(super) fn take_bytes(bytes: &mut &[u8], count: usize) -> Option<usize> {
    Some(bytes.split_off(..count)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// The 8 bytes from `start` on as a number, with zeros beyond the end.
pub(super) fn word(bytes: &[u8], start: usize) -> u64 {
    let rest = bytes.get(start..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => rest.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
    }
}

/// A stream that is read from its last bit to its first, and gives zeros after that.
#[derive(Clone, Copy)]
pub(super) struct Backward<'a> {
    bytes: &'a [u8],
    /// The number of bits that are not yet read.
    left: isize,
    /// The next of them, the first highest.
    pub ahead: u64,
}

impl Backward<'_> {
    /// The highest one of the last byte marks where the stream begins.
    #[inline]
    pub fn new(bytes: &[u8]) -> Option<Backward<'_>> {
        let left = 8 * (bytes.len() as isize - 1) + bytes.last()?.checked_ilog2()? as isize;
        let mut stream = Backward { bytes, left, ahead: 0 };
        stream.refill();
        Some(stream)
    }

    /// After this, 57 bits can be read.
    #[inline]
    pub fn refill(&mut self) {
        let start = (self.left - 57) >> 3;
        self.ahead = match self.bytes.get(start as usize..).and_then(<[u8]>::first_chunk) {
            Some(&eight) => u64::from_le_bytes(eight) << (-self.left & 7),
            None => word(self.bytes, 0).unbounded_shl((64 - self.left) as u32),
        };
    }

    #[inline]
    pub fn skip(&mut self, bits: u8) {
        self.ahead <<= bits;
        self.left -= isize::from(bits);
    }

    /// Reads a number of so many `bits`.
    #[inline]
    pub fn take(&mut self, bits: u8) -> usize {
        let number = self.ahead >> 1 >> (63 - bits);
        self.skip(bits);
        number as usize
    }

    /// Whether more has been read than there is.
    pub fn is_overdrawn(&self) -> bool {
        self.left < 0
    }
}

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

/// The bits that one load gives, wherever in a byte they begin.
const AT_HAND: isize = 57;

/// At least so many bits, from number `end` downwards, the first of them highest.
#[inline]
fn bits_below(bytes: &[u8], end: isize) -> u64 {
    match bytes.get(((end - AT_HAND) >> 3) as usize..).and_then(<[u8]>::first_chunk) {
        Some(&eight) => u64::from_le_bytes(eight) << (-end & 7),
        None => word(bytes, 0).unbounded_shl((64 - end) as u32),
    }
}

/// A stream that is read from its last bit to its first, and gives zeros after that.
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
        Some(Backward { bytes, left, ahead: bits_below(bytes, left) })
    }

    /// Lets `read` take up to 57 bits, which is all that is at hand. The next are loaded meanwhile.
    #[inline]
    pub fn stretch<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let later = self.left - AT_HAND;
        let (next, result) = (bits_below(self.bytes, later), read(self));
        self.ahead |= next >> (self.left - later);
        result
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

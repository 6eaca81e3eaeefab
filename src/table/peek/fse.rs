//! Finite state entropy: the code of the sequences, and of the Huffman weights.

use smallvec::SmallVec;

use super::bits::{Backward, word};

const MOST_STATES: usize = 512;

/// How many states each symbol has. -1 stands for less than one.
type Shares = SmallVec<[i16; 64]>;

/// A state gives a symbol, and leads to the state `next` plus a number of so many `bits`.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub symbol: u8,
    bits: u8,
    next: u16,
}

pub(super) struct Code(Vec<State>);

impl Code {
    /// The code with one symbol, which takes no bits.
    pub fn constant(symbol: u8) -> Code {
        Code(vec![State { symbol, ..State::default() }])
    }

    /// Takes the description of a code off the start of `bytes`.
    pub fn take(bytes: &mut &[u8]) -> Option<Code> {
        let ahead = |at: usize| (word(bytes, at / 8) >> (at % 8)) as i32;
        let (states, mut at) = (32 << (ahead(0) & 15), 4);
        let (mut shares, mut left) = (Shares::new(), states);
        while left > 0 {
            if states > MOST_STATES as i32 || shares.len() >= shares.inline_size() {
                return None;
            }
            // Of the numbers up to `left + 1`, the lowest take a bit less than the others.
            let bits = (left + 1).ilog2() as usize;
            let (half, number) = (1 << bits, ahead(at));
            let (short, low) = (2 * half - left - 2, number & (half - 1));
            let is_high = low >= short && number & half != 0;
            let share = low + if is_high { half - short } else { 0 } - 1;
            at += bits + usize::from(low >= short);
            left -= share.abs();
            shares.push(share as i16);
            let mut zeros = if share == 0 { 3 } else { 0 };
            while zeros == 3 {
                (zeros, at) = (ahead(at) as usize & 3, at + 2);
                shares.resize(shares.len() + zeros, 0);
            }
        }
        bytes.split_off(..at.div_ceil(8))?;
        (shares.len() <= shares.inline_size()).then(|| Code::new(&shares))
    }

    /// `shares` make up a power of two, of 32 or more.
    pub fn new(shares: &[i16]) -> Code {
        let mut counts = [0u16; 256];
        let (mut run, mut common) = ([0; 2 * MOST_STATES], 0);
        for (symbol, &share) in (0..).zip(shares) {
            let len = share.max(0) as usize;
            // Eight at once spare most symbols a loop. The next overwrite what is too much.
            run[common..common + 8].fill(symbol);
            if len > 8 {
                run[common..common + len].fill(symbol);
            }
            (counts[usize::from(symbol)], common) = (share.unsigned_abs(), common + len);
        }
        let size = shares.iter().map(|share| usize::from(share.unsigned_abs())).sum();
        let mut states = vec![State::default(); size];
        let rare = (0..).zip(shares).filter(|&(_, &share)| share < 0);
        states[common..]
            .iter_mut()
            .rev()
            .zip(rare)
            .for_each(|(it, (symbol, _))| it.symbol = symbol);
        let stride = size / 2 + size / 8 + 3;
        let places = (0..size).map(|step| (step * stride) & (size - 1)).filter(|&it| it < common);
        places.zip(&run).for_each(|(place, &symbol)| states[place].symbol = symbol);
        for state in &mut states {
            let count = &mut counts[usize::from(state.symbol)];
            state.bits = (size.ilog2() - count.ilog2()) as u8;
            state.next = (*count << state.bits) - size as u16;
            *count += 1;
        }
        Code(states)
    }

    #[inline]
    pub fn first(&self, stream: &mut Backward) -> State {
        self.0[stream.take(self.0.len().ilog2() as u8)]
    }

    #[inline]
    pub fn after(&self, state: State, stream: &mut Backward) -> State {
        self.0[usize::from(state.next) + stream.take(state.bits)]
    }
}

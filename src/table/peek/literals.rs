//! The literals of a block, of which one is wanted.

use smallvec::SmallVec;

use super::bits::{Backward, take_bytes};
use super::fse::Code;

/// The bits of the longest Huffman code.
const LONGEST: u32 = 11;

/// For each byte, 0 if it has no code. Each step above that takes a bit off its code.
type Weights = SmallVec<[u8; 256]>;

pub(super) struct Literals<'a> {
    form: Form,
    count: usize,
    bytes: &'a [u8],
}

enum Form {
    Plain,
    Repeated,
    OneStream,
    FourStreams,
}

impl<'a> Literals<'a> {
    /// Takes them off the start of `block`.
    pub fn take(block: &mut &'a [u8]) -> Option<Literals<'a>> {
        let first = take_bytes(block, 1)?;
        let (kind, layout) = (first & 3, first >> 2 & 3);
        let (form, count, size) = match kind {
            0 | 1 => {
                let more = take_bytes(block, [0, 1, 0, 2][layout])?;
                let count = if layout % 2 == 0 { first >> 3 } else { more << 4 | first >> 4 };
                if kind == 0 { (Form::Plain, count, count) } else { (Form::Repeated, count, 1) }
            }
            2 => {
                let (more, bits) = [(2, 10), (2, 10), (3, 14), (4, 18)][layout];
                let sizes = (take_bytes(block, more)? as u64) << 4 | first as u64 >> 4;
                let form = if layout == 0 { Form::OneStream } else { Form::FourStreams };
                (form, (sizes % (1 << bits)) as usize, (sizes >> bits) as usize)
            }
            _ => return None,
        };
        Some(Literals { form, count, bytes: block.split_off(..size)? })
    }

    pub fn get(&self, number: usize) -> Option<u8> {
        let mut bytes = self.bytes;
        match self.form {
            _ if number >= self.count => None,
            Form::Plain => Some(bytes[number]),
            Form::Repeated => Some(bytes[0]),
            Form::OneStream => symbol(take_weights(&mut bytes)?, bytes, number),
            Form::FourStreams => {
                let (weights, each) = (take_weights(&mut bytes)?, self.count.div_ceil(4));
                let sizes = [(); 3].map(|()| take_bytes(&mut bytes, 2));
                for size in &sizes[..number / each] {
                    bytes.split_off(..(*size)?)?;
                }
                let size = sizes.get(number / each).map_or(Some(bytes.len()), |&size| size)?;
                symbol(weights, bytes.get(..size)?, number % each)
            }
        }
    }
}

/// Takes the weights of all bytes but the last off the start of `bytes`.
fn take_weights(bytes: &mut &[u8]) -> Option<Weights> {
    let first = take_bytes(bytes, 1)?;
    if let Some(count @ 1..) = first.checked_sub(127) {
        let pairs = bytes.split_off(..count.div_ceil(2))?;
        return Some(pairs.iter().flat_map(|pair| [pair >> 4, pair & 15]).take(count).collect());
    }
    let mut coded = bytes.split_off(..first)?;
    let code = Code::take(&mut coded)?;
    let (mut stream, mut weights) = (Backward::new(coded)?, Weights::new());
    // Two states take turns.
    let mut states = stream.stretch(|it| [code.first(it), code.first(it)]);
    while weights.len() < 254 {
        let is_over = stream.stretch(|stream| {
            (0..4).any(|_| {
                weights.push(states[0].symbol);
                states = [states[1], code.after(states[0], stream)];
                stream.is_overdrawn()
            })
        });
        if is_over {
            weights.push(states[0].symbol);
            return Some(weights).filter(|weights| weights.len() < 256);
        }
    }
    None
}

/// Symbol `number` of a Huffman `stream`.
fn symbol(mut weights: Weights, stream: &[u8], number: usize) -> Option<u8> {
    let mut counts = [0; LONGEST as usize + 1];
    for &weight in &weights {
        *counts.get_mut(usize::from(weight))? += 1;
    }
    // The last weight makes up a power of two.
    let sum: usize = (1..counts.len()).map(|weight| counts[weight] << (weight - 1)).sum();
    let longest = Some(sum.checked_ilog2()? + 1).filter(|&bits| bits <= LONGEST)?;
    let last = Some((1 << longest) - sum).filter(|rest| rest.is_power_of_two())?.ilog2() + 1;
    weights.push(last as u8);
    counts[last as usize] += 1;

    // Codes are in the order of their weights, so those of one length lie together.
    let (mut lengths, mut starts) = ([0u8; 1 << LONGEST], [0; LONGEST as usize + 2]);
    for weight in 1..=longest as usize {
        let length = longest + 1 - weight as u32;
        starts[weight + 1] = starts[weight] + (counts[weight] << (LONGEST - length));
        lengths[starts[weight]..starts[weight + 1]].fill(length as u8);
    }
    let prefix = |stream: &Backward| (stream.ahead >> (u64::BITS - LONGEST)) as usize;
    let mut stream = Backward::new(stream)?;
    let mut skip = |symbols| {
        stream.stretch(|it| (0..symbols).for_each(|_| it.skip(lengths[prefix(it)])));
    };
    (0..number / 5).for_each(|_| skip(5));
    skip(number % 5);

    let prefix = prefix(&stream);
    let length = u32::from(lengths[prefix]);
    let weight = (longest + 1 - length) as u8;
    let rank = (prefix - starts[usize::from(weight)]) >> (LONGEST - length);
    memchr::memchr_iter(weight, &weights).nth(rank).map(|byte| byte as u8)
}

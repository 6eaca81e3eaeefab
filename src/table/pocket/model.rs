//! A small neural network in integers, which tells how likely each answer is for a position.
//!
//! Each state of each feature has a weight in every *lane*. A lane's *level* is the sum of the
//! weights that a position picks, or 0 if that is less. A question's *logit* is its bias plus the
//! levels, each times the lane's gain for that kind of question.

use std::array::from_fn;

use super::entry::Question;
use super::features::{Features, Inner};

/// The most lanes that a model has.
pub const LANES: usize = 32;

pub type Lanes = [i16; LANES];

/// The model of one table. Without lanes, it knows only how common each answer is.
#[derive(Debug)]
pub struct Model {
    pub last_band: u16,
    /// For each question, in 256ths.
    pub biases: Vec<i16>,
    /// How many are in use. The others are all zeros.
    #[cfg_attr(not(feature = "solve"), expect(dead_code, reason = "only a writer asks"))]
    pub lanes: usize,
    pub network: Box<Network>,
}

#[derive(Debug)]
#[repr(align(64))]
pub struct Network {
    /// By feature and state. Each fits a byte.
    pub weights: [[Lanes; Features::STATES]; Features::COUNT],
    /// By kind of question, in 65,536ths.
    pub gains: [Lanes; Question::KINDS],
}

impl Network {
    pub fn zero() -> Box<Network> {
        Box::new(Network { weights: [[[0; _]; _]; _], gains: [[0; _]; _] })
    }

    /// `sums` plus the weights of these `states` of the features from `first` on.
    #[inline(always)]
    pub(super) fn add(&self, mut sums: Lanes, first: usize, states: &[u8]) -> Lanes {
        for (weights, &state) in self.weights[first..].iter().zip(states) {
            let weights = &weights[usize::from(state) % Features::STATES];
            for lane in 0..LANES {
                sums[lane] = sums[lane].wrapping_add(weights[lane]);
            }
        }
        sums
    }

    /// The levels of a position, from the sums of its outer features.
    #[inline(always)]
    pub(super) fn levels(&self, outer: Lanes, features: Features, inner: &Inner) -> Lanes {
        let (usual, diagonals) = inner.split_at(inner.len() - 4);
        let mut sums = self.add(outer, Features::OUTER, usual);
        if features.count() == Features::COUNT {
            sums = self.add(sums, Features::COUNT - diagonals.len(), diagonals);
        }
        from_fn(|lane| sums[lane].max(0))
    }

    /// What the `levels` add to the logit of a `kind` of question, in 256ths.
    #[inline(always)]
    pub(super) fn evidence(&self, levels: &Lanes, kind: usize) -> i32 {
        let mut sum = 0i32;
        for (&level, &gain) in levels.iter().zip(&self.gains[kind]) {
            sum = sum.wrapping_add(i32::from(level) * i32::from(gain));
        }
        sum >> 8
    }
}

impl Model {
    #[cfg(feature = "solve")]
    pub(super) fn write(&self, features: Features, bytes: &mut Vec<u8>) {
        let Network { weights, gains } = &*self.network;
        bytes.push(self.lanes as u8);
        bytes.extend(self.last_band.to_le_bytes());
        let gains = gains.iter().flat_map(|gains| &gains[..self.lanes]);
        bytes.extend(self.biases.iter().chain(gains).flat_map(|word| word.to_le_bytes()));
        let weights = weights[..features.count()].as_flattened().iter();
        bytes.extend(weights.flat_map(|it| &it[..self.lanes]).map(|&weight| weight as u8));
    }

    /// Takes a model from the start of `bytes`.
    pub(super) fn read(features: Features, bytes: &mut &[u8]) -> Option<Model> {
        let &[lanes, low, high] = bytes.split_off(..3)? else { return None };
        let (lanes, last_band) = (usize::from(lanes), u16::from_le_bytes([low, high]));
        let mut word = || Some(i16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?));
        let biases = (0..Question::count(last_band)).map(|_| word()).collect::<Option<_>>()?;
        let mut network = Network::zero();
        for gains in &mut network.gains {
            for gain in gains.get_mut(..lanes)? {
                *gain = word()?;
            }
        }
        for weights in network.weights[..features.count()].as_flattened_mut() {
            for (weight, &byte) in weights.iter_mut().zip(bytes.split_off(..lanes)?) {
                *weight = byte.cast_signed().into();
            }
        }
        Some(Model { last_band, biases, lanes, network })
    }
}

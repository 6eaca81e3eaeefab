//! Fitting a table's model to its sample, by stochastic gradient descent.
//!
//! It only adds, multiplies and divides, in a fixed order, so every processor finds the same model.

use std::array::from_fn;

use super::sample::{Example, Sample, noise};
use crate::table::pocket::{Chance, Entry, Features, LANES, Model, Network, Question};
use crate::vector::{Vectors, kernel};

type Lanes = [f32; LANES];

/// A [`Model`] before rounding.
#[repr(C, align(64))]
struct Draft {
    weights: [[Lanes; Features::STATES]; Features::COUNT],
    gains: [Lanes; Question::KINDS],
    biases: Vec<f32>,
    features: usize,
    lanes: usize,
    last_band: u16,
}

pub fn train(features: Features, last_band: u16, sample: &Sample, simd: Vectors) -> Model {
    const PASSES: usize = 4;
    /// That of the first step. It falls evenly to 0.
    const RATE: f32 = 0.03;
    // A lane takes 700 bytes, which only so many positions repay.
    let lanes = (sample.stored.isqrt() / 50).min(LANES);
    let mut draft = Draft::random(features, if lanes < 3 { 0 } else { lanes }, last_band);
    let steps = PASSES * sample.examples.len();
    kernel!(learn, simd, {
        for (example, step) in sample.examples.iter().cycle().zip(0..steps) {
            draft.learn(example, RATE * (steps - step) as f32 / steps as f32);
        }
    });
    draft.rounded()
}

impl Draft {
    /// A lane that starts as zeros stays so.
    fn random(features: Features, lanes: usize, last_band: u16) -> Box<Draft> {
        let mut drawn = (0..).map(|number| noise(number, 2) as f32 / u32::MAX as f32 - 0.5);
        let mut row = |spread: f32| {
            from_fn(|lane| drawn.next().filter(|_| lane < lanes).map_or(0.0, |it| it * spread))
        };
        Box::new(Draft {
            weights: from_fn(|_| from_fn(|_| row(0.2))),
            gains: from_fn(|_| row(0.5)),
            biases: vec![0.0; Question::count(last_band)],
            features: features.count(),
            lanes,
            last_band,
        })
    }

    /// Takes one step of this `rate` towards the answers that the file would have for `example`.
    #[inline(always)]
    fn learn(&mut self, example: &Example, rate: f32) {
        let states = &example.states[..self.features];
        let levels = self.levels(states);
        // What the levels say to each kind of question, and how far off its answers were in all.
        let (mut evidence, mut errors) = ([None; Question::KINDS], [0.0; Question::KINDS]);
        Entry::by_asking(
            self.last_band,
            #[inline(always)]
            |question| {
                let kind = question.kind();
                let evidence = *evidence[kind].get_or_insert_with(
                    #[inline(always)]
                    || dot(&levels, &self.gains[kind]),
                );
                let bias = &mut self.biases[question.number()];
                let chance = Chance::of(((*bias + evidence) * 256.0) as i32);
                let answer = example.truth.answer(question, chance);
                let error = rate * chance.surprise(answer) as f32 / 65536.0;
                *bias += error;
                errors[kind] += error;
                answer
            },
        );
        // Most positions of most tables are easy, and teach nothing.
        if errors.iter().any(|error| error.abs() > rate / 512.0) {
            self.correct(states, &levels, &errors);
        }
    }

    #[inline(always)]
    fn levels(&self, states: &[u8]) -> Lanes {
        let mut sums = [0.0; LANES];
        for (weights, &state) in self.weights.iter().zip(states) {
            add(&mut sums, &weights[usize::from(state) % Features::STATES], 1.0);
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        sums
    }

    #[inline(always)]
    fn correct(&mut self, states: &[u8], levels: &Lanes, errors: &[f32; Question::KINDS]) {
        let mut steps = [0.0; LANES];
        for (gains, &error) in self.gains.iter_mut().zip(errors) {
            add(&mut steps, gains, error);
            add(gains, levels, error / 4.0);
        }
        for (step, &level) in steps.iter_mut().zip(levels) {
            *step = if level > 0.0 { *step } else { 0.0 };
        }
        for (weights, &state) in self.weights.iter_mut().zip(states) {
            add(&mut weights[usize::from(state) % Features::STATES], &steps, 1.0);
        }
    }

    /// Each lane is stretched so that its weights fill a byte, and its gains shrink to match.
    fn rounded(&self) -> Model {
        let mut network = Network::zero();
        for lane in 0..self.lanes {
            let weights = self.weights.as_flattened().iter().map(|weights| weights[lane]);
            let stretch = 127.0 / weights.clone().map(f32::abs).fold(f32::MIN_POSITIVE, f32::max);
            for (rounded, weight) in network.weights.as_flattened_mut().iter_mut().zip(weights) {
                rounded[lane] = ((weight * stretch).round() as i8).into();
            }
            for (rounded, gains) in network.gains.iter_mut().zip(&self.gains) {
                rounded[lane] = (gains[lane] / stretch * 65536.0).round() as i16;
            }
        }
        let biases = self.biases.iter().map(|bias| (bias * 256.0).round() as i16).collect();
        Model { last_band: self.last_band, biases, lanes: self.lanes, network }
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, terms: &Lanes, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

/// It sums by halves, as vectors can.
#[inline(always)]
fn dot(levels: &Lanes, gains: &Lanes) -> f32 {
    let mut sums = *levels;
    for (sum, gain) in sums.iter_mut().zip(gains) {
        *sum *= gain;
    }
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

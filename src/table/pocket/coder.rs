//! A range coder for yes-or-no answers, in integers alone.

/// How likely a yes is, in 65,536ths. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u16);

impl Chance {
    /// The steps of [`CHANCES`] on either side of even odds. A step is 1/64 in the logarithm.
    const STEPS: usize = 704;

    /// The chance whose odds have a natural logarithm of `logit` 256ths.
    #[inline(always)]
    pub fn of(logit: i32) -> Chance {
        let steps = Chance::STEPS as i32;
        Chance(CHANCES[((logit >> 2).clamp(-steps, steps) + steps) as usize])
    }

    #[cfg(feature = "solve")]
    #[inline(always)]
    pub fn is_likely(self) -> bool {
        self.0 > 1 << 15
    }

    /// By how many 65,536ths `answer` lies above it.
    #[inline(always)]
    pub fn surprise(self, answer: bool) -> i32 {
        (i32::from(answer) << 16) - i32::from(self.0)
    }
}

static CHANCES: [u16; 2 * Chance::STEPS + 1] = {
    const ONE: u64 = 1 << 32;
    /// The factor e^(-1/64).
    const STEP: u64 = 4_228_380_000;
    let (mut chances, mut odds, mut step) = ([0; 2 * Chance::STEPS + 1], ONE, 0);
    while step <= Chance::STEPS {
        let chance = (odds << 16) / (ONE + odds);
        chances[Chance::STEPS - step] = chance as u16;
        chances[Chance::STEPS + step] = ((1 << 16) - chance) as u16;
        (odds, step) = (odds * STEP / ONE, step + 1);
    }
    chances
};

/// The numbers, both ends included, that the code can still be.
struct Interval {
    low: u64,
    high: u64,
}

impl Interval {
    const WHOLE: Interval = Interval { low: 0, high: u64::MAX };

    /// The last number that means yes.
    #[inline(always)]
    fn split(&self, chance: Chance) -> u64 {
        self.low + ((self.high - self.low) >> 16) * u64::from(chance.0)
    }

    /// Keeps the part for `answer`, and hands each leading byte that is now certain to `settled`.
    #[inline(always)]
    fn narrow(&mut self, split: u64, answer: bool, mut settled: impl FnMut(u8)) {
        (self.low, self.high) = if answer { (self.low, split) } else { (split + 1, self.high) };
        while self.low >> 56 == self.high >> 56 {
            settled((self.low >> 56) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        }
    }
}

#[cfg(feature = "solve")]
pub struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

#[cfg(feature = "solve")]
impl Encoder {
    pub fn start() -> Encoder {
        Encoder { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    #[inline(always)]
    pub fn put(&mut self, chance: Chance, answer: bool) {
        self.interval.narrow(self.interval.split(chance), answer, |byte| self.bytes.push(byte));
    }

    /// The code, without the zeros at its end that a [`Decoder`] supplies itself.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push(self.interval.low.div_ceil(1 << 56) as u8);
        while self.bytes.pop_if(|byte| *byte == 0).is_some() {}
        self.bytes
    }
}

/// Any bytes are some row of answers, so decoding cannot fail.
pub struct Decoder<'a> {
    interval: Interval,
    code: u64,
    bytes: std::slice::Iter<'a, u8>,
}

impl Decoder<'_> {
    pub fn new(bytes: &[u8]) -> Decoder<'_> {
        let mut bytes = bytes.iter();
        let code = u64::from_be_bytes([(); 8].map(|()| bytes.next().copied().unwrap_or(0)));
        Decoder { interval: Interval::WHOLE, code, bytes }
    }

    #[inline(always)]
    pub fn get(&mut self, chance: Chance) -> bool {
        let split = self.interval.split(chance);
        let answer = self.code <= split;
        self.interval.narrow(split, answer, |_| {
            self.code = self.code << 8 | u64::from(self.bytes.next().copied().unwrap_or(0));
        });
        answer
    }
}

#[cfg(all(test, feature = "solve"))]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::random;

    #[test]
    fn chances_follow_the_logistic_curve_and_are_never_certain() {
        for logit in (-4000..4000).step_by(4) {
            let exact = 65536.0 / (1.0 + f64::exp(f64::from(-logit) / 256.0));
            let Chance(chance) = Chance::of(logit);
            assert!(chance > 0 && (f64::from(chance) - exact).abs() <= 1.01, "{logit}");
        }
    }

    #[test]
    fn answers_come_back_however_unlikely() {
        let mut rng = random::seeded(21);
        for len in 0..400 {
            let answers: Vec<(Chance, bool)> = (0..len)
                .map(|_| (Chance::of(rng.random_range(-3000..3000)), rng.random()))
                .collect();
            let mut encoder = Encoder::start();
            answers.iter().for_each(|&(chance, answer)| encoder.put(chance, answer));
            let bytes = encoder.finish();
            let mut decoder = Decoder::new(&bytes);
            assert!(answers.iter().all(|&(chance, answer)| decoder.get(chance) == answer));
        }
    }
}

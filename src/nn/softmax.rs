//! Softmax, and the small sums that go with it.

/// Turns logits into probabilities. Each logit stands beside what it is for, such as a move.
pub fn softmax<T>(logits: &mut [(T, f32)]) {
    // Taking the highest away changes nothing, and keeps the exponentials from overflowing.
    let top = highest(logits.iter().map(|&(_, logit)| logit));
    for (_, logit) in logits.iter_mut() {
        *logit = libm::expf(*logit - top);
    }
    normalise(logits);
}

/// The logarithm of a probability, which stays finite if that has rounded to 0.
pub fn safe_ln(probability: f32) -> f32 {
    const LEAST_PROBABILITY: f32 = 1e-12;
    libm::logf(probability + LEAST_PROBABILITY)
}

/// Divides weights by their sum.
#[inline]
pub fn normalise<T>(weights: &mut [(T, f32)]) {
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in weights {
        *weight /= total;
    }
}

#[inline]
pub fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NEG_INFINITY, higher)
}

/// Like `f32::max`, but a single instruction, since it ignores a NaN only if that comes second.
#[inline]
pub fn higher(first: f32, second: f32) -> f32 {
    if second > first { second } else { first }
}

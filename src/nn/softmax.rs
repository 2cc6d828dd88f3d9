//! From a network's scores to the highest of them, or to probabilities.

/// Turns scores into probabilities.
pub fn softmax<T>(scores: &mut [(T, f32)]) {
    let top = highest(scores.iter().map(|&(_, score)| score));
    scores.iter_mut().for_each(|(_, score)| *score = libm::expf(*score - top));
    let total: f32 = scores.iter().map(|(_, weight)| weight).sum();
    scores.iter_mut().for_each(|(_, weight)| *weight /= total);
}

#[inline]
pub fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NEG_INFINITY, higher)
}

/// Like `f32::max`, but one instruction, because it only passes over a NaN in second place.
#[inline]
pub fn higher(first: f32, second: f32) -> f32 {
    if second > first { second } else { first }
}

//! What an optimiser needs of any network.

pub trait Weights: Clone {
    /// Every parameter, in runs whose order and lengths never change.
    fn parameters(&self) -> impl Iterator<Item = &[f32]>;

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]>;

    /// The same shape with every parameter 0, to hold gradients or their averages.
    fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.parameters_mut().for_each(|values| values.fill(0.0));
        zeroed
    }

    fn is_finite(&self) -> bool {
        self.parameters().flatten().all(|value| value.is_finite())
    }

    /// Replaces every parameter by a function of itself and its counterpart.
    fn combine(&mut self, other: &Self, operation: impl Fn(f32, f32) -> f32) {
        for (values, others) in self.parameters_mut().zip(other.parameters()) {
            values.iter_mut().zip(others).for_each(|(own, &other)| *own = operation(*own, other));
        }
    }
}

//! What an optimiser needs of any network: its parameters, and a gradient of the same shape.

pub trait Weights: Clone {
    /// Every parameter, in slices whose order and lengths never change.
    fn parameters(&self) -> impl Iterator<Item = &[f32]>;

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]>;

    /// For each of those slices that is a matrix, its number of columns.
    fn matrix_columns(&self) -> impl Iterator<Item = Option<usize>>;

    /// The same shape with every parameter 0, to hold a gradient or its running average.
    fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.set_to_zero();
        zeroed
    }

    fn set_to_zero(&mut self) {
        for values in self.parameters_mut() {
            values.fill(0.0);
        }
    }

    fn is_finite(&self) -> bool {
        self.parameters().flatten().all(|value| value.is_finite())
    }

    /// Replaces every parameter by a function of itself and of the same parameter in `other`.
    fn combine(&mut self, other: &Self, operation: impl Fn(f32, f32) -> f32) {
        for (values, others) in self.parameters_mut().zip(other.parameters()) {
            for (value, &other) in values.iter_mut().zip(others) {
                *value = operation(*value, other);
            }
        }
    }
}

/// What backpropagation found for one batch.
pub struct Gradient<'a, W> {
    /// The mean loss of the batch's samples.
    pub loss: f32,
    /// The derivative of their summed loss by each parameter. Adam's step does not depend on its scale.
    pub by_parameter: &'a W,
}

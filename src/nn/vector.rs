//! A short vector of fixed width, which the compiler keeps in vector registers.

use std::ops::{Add, AddAssign, Mul, Sub};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use super::softmax::higher;

/// Aligned so that it lies in as few cache lines as it can.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Vector(pub [f32; Vector::WIDTH]);

impl Vector {
    pub const WIDTH: usize = 32;
    pub const ZERO: Self = Self([0.0; Self::WIDTH]);

    /// The first values of a longer list.
    #[inline(always)]
    pub fn from_start_of(values: &[f32]) -> Self {
        Self(std::array::from_fn(|index| values[index]))
    }

    #[inline(always)]
    pub fn map(self, operation: impl Fn(f32) -> f32) -> Self {
        self.zip_with(self, |value, _| operation(value))
    }

    #[inline(always)]
    pub fn zip_with(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..Self::WIDTH {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.where_positive(self)
    }

    /// The higher of each two values.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip_with(other, higher)
    }

    /// Its values where those of `gate` are above 0, and 0 elsewhere. This is the backward pass of a ReLU.
    #[inline(always)]
    pub fn where_positive(self, gate: Self) -> Self {
        self.zip_with(gate, |value, gate| if gate > 0.0 { value } else { 0.0 })
    }

    /// The dot product of its ReLU with `other`. The order of adding is fixed, so all processors agree.
    #[inline(always)]
    pub fn relu_dot<S: Simd>(&self, simd: S, other: &Self) -> f32 {
        let mut sums = f32x8::splat(simd, 0.0);
        for (values, factors) in self.0.as_chunks().0.iter().zip(other.0.as_chunks().0) {
            sums +=
                f32x8::load_array_ref(simd, values).max(0.0) * f32x8::load_array_ref(simd, factors);
        }
        let (low, high) = sums.split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

/// Implements an operator value by value.
macro_rules! elementwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, f32::$method)
            }
        }
    )*};
}
elementwise!(Add add, Sub sub, Mul mul);

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; Self::WIDTH])
    }
}

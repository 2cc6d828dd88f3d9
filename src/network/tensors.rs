//! A model as named arrays, which is how files hold it.

use std::collections::BTreeMap;

use itertools::Itertools;
use ndarray::{Array, Array1, ArrayD, Dimension, IntoDimension};

use crate::game::{MarkIndex, Node};

#[derive(Clone, Debug, PartialEq)]
pub enum Tensor {
    F32(ArrayD<f32>),
    U32(Array1<u32>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tensors(pub BTreeMap<String, Tensor>);

impl Tensors {
    pub fn put_floats<D: Dimension>(&mut self, name: &str, values: Array<f32, D>) {
        self.0.insert(name.to_owned(), Tensor::F32(values.into_dyn()));
    }

    /// The length of an array of floats along its first axis.
    pub fn rows(&self, name: &str) -> Option<usize> {
        let Some(Tensor::F32(values)) = self.0.get(name) else { return None };
        values.shape().first().copied()
    }

    /// Removes an array of finite numbers with exactly this shape.
    pub fn take_floats<D: Dimension>(
        &mut self,
        name: &str,
        shape: impl IntoDimension<Dim = D>,
    ) -> Result<Array<f32, D>, String> {
        let shape = shape.into_dimension();
        let wrong = || format!("it has no tensor `{name}` of finite f32 with shape {shape:?}");
        let Some(Tensor::F32(values)) = self.0.remove(name) else { return Err(wrong()) };
        let values = values.into_dimensionality::<D>().map_err(|_| wrong())?;
        let sound = values.raw_dim() == shape && values.iter().all(|value| value.is_finite());
        if sound { Ok(values) } else { Err(wrong()) }
    }

    pub fn put_words(&mut self, name: &str, words: Array1<u32>) {
        self.0.insert(name.to_owned(), Tensor::U32(words));
    }

    pub fn take_words(&mut self, name: &str) -> Result<Array1<u32>, String> {
        match self.0.remove(name) {
            Some(Tensor::U32(words)) => Ok(words),
            _ => Err(format!("it has no tensor `{name}` of u32")),
        }
    }

    /// Begins the tensors of a listed table with the code of each row's position.
    pub fn of_positions(codes: Array1<u32>) -> Self {
        Self([("positions".to_owned(), Tensor::U32(codes))].into())
    }

    pub fn take_positions(&mut self, index: &MarkIndex) -> Result<Vec<Node>, String> {
        let decode = |&code| index.decode(code).ok_or_else(|| format!("{code} is no position"));
        self.take_words("positions")?.iter().map(decode).collect()
    }

    /// Begins the tensors of a hashed table with the digest of each row's position, its low half first.
    pub fn of_digests(digests: impl Iterator<Item = u64>) -> Self {
        let halves = digests.flat_map(|digest| [digest as u32, (digest >> 32) as u32]);
        Self([("digests".to_owned(), Tensor::U32(halves.collect()))].into())
    }

    pub fn take_digests(&mut self) -> Result<Vec<u64>, String> {
        let halves = self.take_words("digests")?.into_iter().map(u64::from);
        Ok(halves.tuples().map(|(low, high)| high << 32 | low).collect())
    }
}

//! A model as named arrays, which is how files hold it.

use std::collections::BTreeMap;

use ndarray::{Array, Array1, ArrayD, Dimension, IntoDimension};

use crate::game::{Graph, Node};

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

    /// Begins the tensors of a table with the code of each row's position.
    pub fn of_positions(codes: Array1<u32>) -> Self {
        Self([("positions".to_owned(), Tensor::U32(codes))].into())
    }

    pub fn take_positions(&mut self, graph: &Graph) -> Result<Vec<Node>, String> {
        let Some(Tensor::U32(codes)) = self.0.remove("positions") else {
            return Err("it has no tensor `positions` of u32".into());
        };
        let decode = |&code| graph.decode(code).ok_or_else(|| format!("{code} is no position"));
        codes.iter().map(decode).collect()
    }
}

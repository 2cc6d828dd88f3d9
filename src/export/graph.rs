//! Writing an ONNX graph as plain arithmetic.
//!
//! Every [`Wire`] carries floats, with the batch as its first axis. A truth is 1 or 0, so `*` is "and".

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Sub};

use itertools::Itertools;
use prost::Message;

use super::proto::{self, ElementType, GraphProto, NodeProto, TensorProto, ValueInfoProto};

#[derive(Default)]
pub struct OnnxGraph {
    proto: RefCell<GraphProto>,
    /// The name of each wire.
    names: RefCell<Vec<String>>,
    inputs: RefCell<Vec<Port>>,
    outputs: RefCell<Vec<Port>>,
}

/// A tensor within a graph.
#[derive(Clone, Copy)]
pub struct Wire<'g> {
    graph: &'g OnnxGraph,
    index: usize,
}

/// An input or an output.
pub struct Port {
    pub name: &'static str,
    pub element_type: ElementType,
    /// For one position of the batch.
    pub shape: Vec<usize>,
    pub meaning: &'static str,
}

/// Some places along the last axis, such as the cells of a line.
pub type Group = Vec<usize>;

impl OnnxGraph {
    pub fn input(&self, port: Port) -> Wire<'_> {
        let wire = self.wire(Some(port.name));
        self.inputs.borrow_mut().push(port);
        wire.cast(ElementType::Float32)
    }

    pub fn output(
        &self,
        name: &'static str,
        wire: Wire<'_>,
        shape: &[usize],
        meaning: &'static str,
    ) {
        self.add_node("Identity", &[wire], &[], self.wire(Some(name)));
        let port = Port { name, element_type: ElementType::Float32, shape: shape.into(), meaning };
        self.outputs.borrow_mut().push(port);
    }

    pub fn floats(&self, shape: &[usize], values: impl IntoIterator<Item = f32>) -> Wire<'_> {
        self.constant(ElementType::Float32, shape, values.into_iter().flat_map(f32::to_le_bytes))
    }

    pub fn number(&self, value: f32) -> Wire<'_> {
        self.floats(&[], [value])
    }

    /// Side by side.
    pub fn joined<'g>(&'g self, parts: &[Wire<'g>]) -> Wire<'g> {
        self.node("Concat", parts, &[("axis", 1)])
    }

    /// The bytes of the file, its inputs and its outputs.
    pub fn finish(self, name: &str) -> (Vec<u8>, Vec<Port>, Vec<Port>) {
        let inputs = self.inputs.into_inner();
        let outputs = self.outputs.into_inner();
        let model = proto::ModelProto {
            ir_version: proto::IR_VERSION,
            producer_name: "noughts".to_owned(),
            opset_import: vec![proto::OperatorSetIdProto {
                domain: String::new(),
                version: proto::OPSET,
            }],
            graph: GraphProto {
                name: name.to_owned(),
                input: inputs.iter().map(Port::proto).collect(),
                output: outputs.iter().map(Port::proto).collect(),
                ..self.proto.into_inner()
            },
        };
        (model.encode_to_vec(), inputs, outputs)
    }

    fn integers(&self, shape: &[usize], values: impl IntoIterator<Item = i64>) -> Wire<'_> {
        self.constant(ElementType::Int64, shape, values.into_iter().flat_map(i64::to_le_bytes))
    }

    fn constant(
        &self,
        kind: ElementType,
        shape: &[usize],
        bytes: impl Iterator<Item = u8>,
    ) -> Wire<'_> {
        let wire = self.wire(None);
        let tensor = TensorProto {
            dims: shape.iter().map(|&length| length as i64).collect(),
            data_type: kind as i32,
            name: wire.name(),
            raw_data: bytes.collect(),
        };
        self.proto.borrow_mut().initializer.push(tensor);
        wire
    }

    fn node(&self, operator: &str, inputs: &[Wire<'_>], attributes: &[(&str, i64)]) -> Wire<'_> {
        let output = self.wire(None);
        self.add_node(operator, inputs, attributes, output);
        output
    }

    fn add_node(
        &self,
        operator: &str,
        inputs: &[Wire<'_>],
        attributes: &[(&str, i64)],
        output: Wire<'_>,
    ) {
        let attribute = |&(name, integer): &(&str, i64)| proto::AttributeProto {
            name: name.to_owned(),
            integer,
            attribute_type: proto::INTEGER_ATTRIBUTE,
        };
        self.proto.borrow_mut().node.push(NodeProto {
            input: inputs.iter().map(|input| input.name()).collect(),
            output: vec![output.name()],
            op_type: operator.to_owned(),
            attribute: attributes.iter().map(attribute).collect(),
        });
    }

    fn wire(&self, name: Option<&str>) -> Wire<'_> {
        let mut names = self.names.borrow_mut();
        let index = names.len();
        names.push(name.map_or_else(|| format!("t{index}"), str::to_owned));
        Wire { graph: self, index }
    }
}

impl<'g> Wire<'g> {
    pub fn graph(self) -> &'g OnnxGraph {
        self.graph
    }

    pub fn relu(self) -> Self {
        self.apply("Relu", &[])
    }

    pub fn tanh(self) -> Self {
        self.apply("Tanh", &[])
    }

    pub fn abs(self) -> Self {
        self.apply("Abs", &[])
    }

    /// The higher of each two values.
    pub fn max(self, other: Self) -> Self {
        self.apply("Max", &[other])
    }

    pub fn clamp(self, least: f32, most: f32) -> Self {
        self.apply("Clip", &[least, most].map(|limit| self.graph.number(limit)))
    }

    /// The matrix product.
    pub fn dot(self, other: Self) -> Self {
        self.apply("MatMul", &[other])
    }

    pub fn equals(self, other: Self) -> Self {
        self.apply("Equal", &[other]).cast(ElementType::Float32)
    }

    pub fn is(self, value: f32) -> Self {
        self.equals(self.graph.number(value))
    }

    pub fn is_below(self, other: Self) -> Self {
        self.apply("Less", &[other]).cast(ElementType::Float32)
    }

    /// 1 where it is 0, and 0 elsewhere.
    pub fn is_zero(self) -> Self {
        self.is(0.0)
    }

    /// `then` where it is true, and else `otherwise`.
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        self.cast(ElementType::Bool).apply("Where", &[then, otherwise])
    }

    /// Over the second axis, which keeps the length 1.
    pub fn sum(self) -> Self {
        self.along_second_axis("ReduceSum")
    }

    pub fn highest(self) -> Self {
        self.along_second_axis("ReduceMax")
    }

    pub fn lowest(self) -> Self {
        self.along_second_axis("ReduceMin")
    }

    /// With a last axis of length 1.
    pub fn as_column(self) -> Self {
        self.apply("Unsqueeze", &[self.graph.integers(&[1], [-1])])
    }

    /// One number for each position of the batch, from a row of length 1.
    pub fn as_scalar(self) -> Self {
        self.along_second_axis("Squeeze")
    }

    /// All its numbers in one row for each position.
    pub fn flattened(self) -> Self {
        self.apply("Flatten", &[])
    }

    /// The numbers at these places of each row.
    pub fn at(self, places: impl IntoIterator<Item = usize>) -> Self {
        self.rearranged(&[places.into_iter().collect()]).flattened()
    }

    /// A row for each of these lists of places, which are equally long.
    pub fn rearranged(self, orders: &[Group]) -> Self {
        let places = orders.iter().flatten().map(|&place| place as i64);
        let places = self.graph.integers(&[orders.len(), orders[0].len()], places);
        self.graph.node("Gather", &[self, places], &[("axis", 1)])
    }

    /// The numbers at places that differ from row to row.
    pub fn at_each(self, places: Self) -> Self {
        self.graph.node("GatherElements", &[self, places.cast(ElementType::Int64)], &[("axis", 1)])
    }

    /// The sum within each group of a row of this `width`.
    pub fn sum_in(self, groups: &[Group], width: usize) -> Self {
        let entries = (0..width).cartesian_product(groups);
        let members = entries.map(|(place, group)| f32::from(group.contains(&place)));
        self.dot(self.graph.floats(&[width, groups.len()], members))
    }

    /// From a truth for each group to one for each of `width` places: whether it is in a true group.
    pub fn spread_over(self, groups: &[Group], width: usize) -> Self {
        let entries = groups.iter().cartesian_product(0..width);
        let members = entries.map(|(group, place)| f32::from(group.contains(&place)));
        self.dot(self.graph.floats(&[groups.len(), width], members)).clamp(0.0, 1.0)
    }

    fn along_second_axis(self, operator: &str) -> Self {
        self.apply(operator, &[self.graph.integers(&[1], [1])])
    }

    fn cast(self, to: ElementType) -> Self {
        self.graph.node("Cast", &[self], &[("to", to as i64)])
    }

    fn apply(self, operator: &str, others: &[Self]) -> Self {
        self.graph.node(operator, &[&[self], others].concat(), &[])
    }

    fn name(self) -> String {
        self.graph.names.borrow()[self.index].clone()
    }
}

/// These traits have the names of ONNX's operators.
macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wire<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.apply(stringify!($operator), &[other])
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl Port {
    /// Such as `int8 [batch, 3, 3, 2]`.
    pub fn type_text(&self) -> String {
        let element = match self.element_type {
            ElementType::Float32 => "float32",
            ElementType::Int8 => "int8",
            ElementType::Int64 => "int64",
            ElementType::Bool => "bool",
        };
        let lengths: String = self.shape.iter().map(|length| format!(", {length}")).collect();
        format!("{element} [batch{lengths}]")
    }

    fn proto(&self) -> ValueInfoProto {
        let batch = proto::DimensionProto { dim_value: None, dim_param: Some("batch".to_owned()) };
        let fixed = |&length: &usize| proto::DimensionProto {
            dim_value: Some(length as i64),
            dim_param: None,
        };
        let shape = proto::TensorShapeProto {
            dim: [batch].into_iter().chain(self.shape.iter().map(fixed)).collect(),
        };
        ValueInfoProto {
            name: self.name.to_owned(),
            value_type: proto::TypeProto {
                tensor_type: proto::TensorTypeProto { elem_type: self.element_type as i32, shape },
            },
            doc_string: self.meaning.to_owned(),
        }
    }
}

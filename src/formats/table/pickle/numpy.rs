//! NumPy's arrays and scalars, from the arguments with which a pickle would rebuild them.

use serde_json::Value;

use super::machine::signed;
use super::object::number;
use super::object::{Heap, Id, Object};

/// An array's numbers or texts with its last index running fastest, and its shape.
pub struct Array {
    pub items: Vec<Value>,
    pub shape: Vec<usize>,
}

/// `None` unless the call makes a scalar or an array of numbers or texts.
pub fn array(heap: &Heap, function: &str, arguments: Id, state: Option<Id>) -> Option<Array> {
    let name = function.strip_prefix("numpy.")?.rsplit('.').next()?;
    let state = state.map_or(&[][..], |state| heap.items(state));
    let (kind, bytes, shape, is_by_columns) = match (name, heap.items(arguments), state) {
        ("scalar", &[kind, bytes], _) => (kind, bytes, &[][..], false),
        ("_reconstruct", _, &[_, shape, kind, order, bytes]) => {
            (kind, bytes, heap.items(shape), matches!(heap[order], Object::Integer(1)))
        }
        ("_frombuffer", &[bytes, kind, shape, order], _) => {
            (kind, bytes, heap.items(shape), heap.text(order) == "F")
        }
        _ => return None,
    };
    let length = |&id: &Id| match heap[id] {
        Object::Integer(length) => usize::try_from(length).ok().filter(|&length| length > 0),
        _ => None,
    };
    let shape: Vec<usize> = shape.iter().map(length).collect::<Option<_>>()?;
    let items = items_of(heap, kind, &bytes_of(heap, bytes)?)?;
    // The shape must be that of the items, or a few bytes could ask for any number of lists.
    let order = match is_by_columns {
        true => ndarray::ShapeBuilder::f(&shape[..]),
        false => ndarray::ShapeBuilder::into_shape_with_order(&shape[..]),
    };
    let items = ndarray::ArrayD::from_shape_vec(order, items).ok()?.iter().cloned().collect();
    Some(Array { items, shape })
}

/// Before protocol 3, bytes are a text with a character for each, which may be given to `encode`.
fn bytes_of(heap: &Heap, id: Id) -> Option<Vec<u8>> {
    let text = match &heap[id] {
        Object::Bytes(bytes) => return Some(bytes.clone()),
        &Object::Call { function, arguments, .. } if heap.text(function) == "_codecs.encode" => {
            heap.text(*heap.items(arguments).first()?)
        }
        Object::Text(text) => text,
        _ => return None,
    };
    text.chars().map(|letter| u8::try_from(letter).ok()).collect()
}

/// The `kind` is a call such as `dtype("f8")`, whose state holds the order of its bytes.
fn items_of(heap: &Heap, kind: Id, bytes: &[u8]) -> Option<Vec<Value>> {
    let Object::Call { arguments, state, .. } = heap[kind] else { return None };
    let (letter, size) = heap.text(*heap.items(arguments).first()?).split_at_checked(1)?;
    let size = size.parse::<u16>().ok().filter(|&size| size > 0).map(usize::from)?;
    if heap.text(*heap.items(state?).get(1)?) == ">" {
        return None;
    }
    let item = |bytes: &[u8]| match (letter, size) {
        ("f", 8) => Some(number(f64::from_le_bytes(bytes.try_into().ok()?))),
        ("f", 4) => Some(number(f32::from_le_bytes(bytes.try_into().ok()?).into())),
        ("i" | "b", _) => Some(signed(bytes)?.into()),
        ("u", _) => Some(signed(&[bytes, &[0]].concat()[..8.min(size + 1)])?.into()),
        ("U", _) => {
            let codes = bytes.as_chunks().0.iter().map(|&code| u32::from_le_bytes(code));
            let text = codes.filter(|&code| code != 0).map(char::from_u32);
            Some(text.collect::<Option<String>>()?.into())
        }
        _ => None,
    };
    bytes.chunks(if letter == "U" { 4 * size } else { size }).map(item).collect()
}

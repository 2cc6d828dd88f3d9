//! A pickle's objects as the plain data that JSON would give.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::numpy::{self, Array};
use super::object::{Heap, Id, Object, number};
use crate::wording::excerpt;

/// An object may hold itself, or one other many times over, so a small file can stand for any size.
const MOST_DEPTH: usize = 32;
const MOST_BYTES: usize = 1 << 29;
/// About what a value takes in memory.
const VALUE_BYTES: usize = size_of::<Value>();

const BYTES: &str = "it holds bytes, which do not say what numbers they stand for. In place of \
    board.tobytes(), make each key tuple(board.flatten())";

pub fn of(heap: &Heap, top: Id) -> Result<Value, String> {
    Unfolding { heap, bytes: 0 }.value(top, 0)
}

struct Unfolding<'a> {
    heap: &'a Heap,
    bytes: usize,
}

impl Unfolding<'_> {
    fn value(&mut self, id: Id, depth: usize) -> Result<Value, String> {
        self.bytes += VALUE_BYTES + self.heap.text(id).len();
        if depth > MOST_DEPTH || self.bytes > MOST_BYTES {
            return Err("it holds itself, or more than 512 MB of data; save it as CSV".to_owned());
        }
        let heap = self.heap;
        Ok(match &heap[id] {
            Object::None => Value::Null,
            &Object::Integer(integer) => integer.into(),
            &Object::Float(float) => number(float),
            Object::Text(text) => text.as_str().into(),
            Object::Items(items) => {
                Value::Array(items.iter().map(|&item| self.value(item, depth + 1)).try_collect()?)
            }
            Object::Dictionary(entries) => {
                let mut map = Map::new();
                for &[key, value] in entries {
                    let key = match self.value(key, depth + 1)? {
                        Value::String(text) => text,
                        other => printed(&other),
                    };
                    map.insert(key, self.value(value, depth + 1)?);
                }
                map.into()
            }
            Object::Bytes(_) => return Err(BYTES.to_owned()),
            Object::Global(name) => return Err(no_data(name)),
            &Object::Call { function, arguments, state } => {
                let function = heap.text(function);
                let array = numpy::array(heap, function, arguments, state);
                let array = array.filter(|array| array.shape.len() <= MOST_DEPTH);
                let Array { items, shape } = array.ok_or_else(|| no_data(function))?;
                self.bytes += VALUE_BYTES * items.len() * shape.len();
                nested(&items, &shape)
            }
        })
    }
}

fn no_data(name: &str) -> String {
    format!(
        "it holds `{}`, and a pickle is read as data alone: dictionaries, lists, tuples, texts, \
         numbers and NumPy's arrays of those. Pickle the table by itself, as in dict(agent.q)",
        excerpt(name)
    )
}

fn nested(items: &[Value], shape: &[usize]) -> Value {
    match shape.split_first() {
        None => items[0].clone(),
        Some((length, inner)) => {
            items.chunks(items.len() / length).map(|part| nested(part, inner)).collect()
        }
    }
}

/// A key as Python prints it, which is how it comes to stand in JSON or CSV too.
fn printed(key: &Value) -> String {
    match key {
        Value::Array(items) => format!("({})", items.iter().map(printed).join(", ")),
        Value::String(text) => format!("'{text}'"),
        other => other.to_string(),
    }
}

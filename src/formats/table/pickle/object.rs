//! The objects that a pickle builds.

use std::ops::{Index, IndexMut};

/// An object's place in the [`Heap`]. A pickle may use one object in many places, and fill it later.
pub type Id = usize;

pub enum Object {
    None,
    Integer(i64),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// A list, a tuple or a set.
    Items(Vec<Id>),
    Dictionary(Vec<[Id; 2]>),
    /// A class or a function, by its module and its name.
    Global(String),
    /// What calling one would give, and the state that it would then be given.
    Call {
        function: Id,
        arguments: Id,
        state: Option<Id>,
    },
}

#[derive(Default)]
pub struct Heap(Vec<Object>);

impl Heap {
    pub fn add(&mut self, object: Object) -> Id {
        self.0.push(object);
        self.0.len() - 1
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Empty for anything but a list, a tuple or a set.
    pub fn items(&self, id: Id) -> &[Id] {
        if let Object::Items(items) = &self[id] { items } else { &[] }
    }

    /// Empty for anything but a text or a global.
    pub fn text(&self, id: Id) -> &str {
        if let Object::Text(text) | Object::Global(text) = &self[id] { text } else { "" }
    }
}

impl Index<Id> for Heap {
    type Output = Object;

    fn index(&self, id: Id) -> &Object {
        &self.0[id]
    }
}

impl IndexMut<Id> for Heap {
    fn index_mut(&mut self, id: Id) -> &mut Object {
        &mut self.0[id]
    }
}

/// JSON has no infinities, so those are written as text.
pub fn number(number: f64) -> serde_json::Value {
    if number.is_infinite() { number.to_string().into() } else { number.into() }
}

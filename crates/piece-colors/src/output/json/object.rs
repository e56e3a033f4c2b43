//! An object whose values become text at once. A tree of 150,000 colorings would not fit in memory.

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

#[derive(Default)]
pub struct Object(Vec<(&'static str, Box<RawValue>)>);

impl Object {
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Object {
        self.0.push((key, to_raw_value(&value).expect("all keys are strings")));
        self
    }

    /// Without a value, the key is left out.
    pub fn with_some(self, key: &'static str, value: Option<impl Serialize>) -> Object {
        value.into_iter().fold(self, |object, value| object.with(key, value))
    }

    pub fn and(mut self, more: Object) -> Object {
        self.0.extend(more.0);
        self
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Vec<Box<RawValue>> {
    items.into_iter().map(|it| to_raw_value(&it).expect("all keys are strings")).collect()
}

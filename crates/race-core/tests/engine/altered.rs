//! Damaged JSON. The tests of `race-analysis` include this file too.

use proptest::prelude::*;
use proptest::sample::Index;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Which parts of a document to replace, and with what. A null removes the part.
pub type Damage = Vec<(Index, Value)>;

pub fn damage() -> impl Strategy<Value = Damage> {
    let edges = [255, 256, 9999, 10_000, 65_535, 1 << 32, u64::MAX / 2, u64::MAX];
    let value = prop_oneof![
        4 => (-3..70).prop_map(|number| json!(number)),
        1 => prop::sample::select(edges.to_vec()).prop_map(|number| json!(number)),
        1 => any::<bool>().prop_map(|truth| json!(truth)),
        1 => prop::sample::select(vec![
            json!(null), json!([]), json!(0.5), json!("original"), json!("collision=none"), json!("win"),
        ]),
    ];
    prop::collection::vec((any::<Index>(), value), 1..3)
}

/// Checks that `value` loads as it was stored, and returns what loads after the `damage`.
pub fn reload<T>(value: &T, damage: &Damage) -> Option<T>
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    let mut document: Value = serde_json::from_str(&text).unwrap();
    for (index, new) in damage {
        let path = index.get(&paths(&document, "")).clone();
        let (parent, key) = path.rsplit_once('/').unwrap_or_default();
        match (document.pointer_mut(parent).unwrap(), new) {
            (Value::Array(items), Value::Null) if !path.is_empty() => {
                _ = items.remove(key.parse().unwrap())
            }
            (Value::Object(keys), Value::Null) => _ = keys.remove(key),
            _ => *document.pointer_mut(&path).unwrap() = new.clone(),
        }
    }
    serde_json::from_value(document).ok()
}

fn paths(value: &Value, path: &str) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(keys) => keys.iter().map(|(key, part)| (key.clone(), part)).collect(),
        _ => Vec::new(),
    };
    let below = parts.into_iter().flat_map(|(key, part)| paths(part, &format!("{path}/{key}")));
    below.chain([path.to_owned()]).collect()
}

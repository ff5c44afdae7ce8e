//! The serde forms are stored data: they must load in every later version.

use std::fmt::Debug;

use mitchell_core::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, json, to_string, to_value};

fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(to_string(&value).unwrap(), json);
    assert_eq!(from_str::<T>(json).unwrap(), value);
}

fn refusal<T: DeserializeOwned + Debug>(json: Value) -> String {
    from_value::<T>(json).unwrap_err().to_string()
}

#[test]
fn the_forms_are_pinned() {
    assert_stored_as((Round(1), Table(2), Board(3)), "[1,2,3]");
    assert_stored_as(Side::BOTH, r#"["NS","EW"]"#);
    assert_stored_as(
        Family::ALL,
        r#"["mitchell","share-relay","double-weave","web","bowman","hesitation"]"#,
    );
    assert_stored_as(Pair { field: None, number: 12 }, r#""12""#);
    assert_stored_as(Numbering::TwoWinners, r#""two-winners""#);
    assert_stored_as(
        Settings::new(8),
        r#"{"tables":8,"family":"mitchell","rounds":null,"boards_per_round":3,"skip_after":null,"phantom":null,"numbering":null}"#,
    );
    let phantom = "NS8".parse().ok();
    let numbering = Some(Numbering::OneWinner { ew_offset: None });
    assert_stored_as(
        Settings { phantom, numbering, ..Settings::new(8) }.build().unwrap(),
        r#"{"tables":8,"family":"mitchell","rounds":7,"boards_per_round":3,"skip_after":4,"phantom":"NS8","numbering":{"one-winner":{"ew_offset":8}}}"#,
    );
    assert_stored_as(
        Settings { phantom, ..Settings::new(8) }.build().unwrap().at(Round(5), Table(8)).unwrap(),
        r#"{"round":5,"table":8,"north_south":null,"east_west":"EW3","boards":{"first":10,"last":12}}"#,
    );
    assert_eq!(from_str::<Settings>(r#"{"tables":8}"#).unwrap(), Settings::new(8));
}

#[test]
fn refusals_name_the_cause() {
    let sitting = |round, table, east_west| {
        let boards = json!({"first": 1, "last": 3});
        json!({"round": round, "table": table, "north_south": "4", "east_west": east_west, "boards": boards})
    };
    for (message, cause) in [
        (refusal::<Movement>(json!({"tables": 7, "family": "share-relay"})), "try 6 or 8"),
        (refusal::<Movement>(json!({"tables": 7, "round": 5})), "unknown field `round`"),
        (refusal::<Boards>(json!({"first": 6, "last": 4})), "not from 6 to 4"),
        (refusal::<Seat>(json!("9")), "such as NS9"),
        (refusal::<Pair>(json!(9)), r#"expected a pair, such as "NS9" or "12""#),
        (refusal::<Sitting>(sitting(0, 1, "5")), "count from 1"),
        (refusal::<Sitting>(sitting(1, 0, "5")), "count from 1"),
        (refusal::<Sitting>(sitting(1, 1, "4")), "pair 4 cannot meet itself"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

type Alteration = (Index, Value);

fn alterations() -> impl Strategy<Value = Vec<Alteration>> {
    let words = ["NS1", "EW0", "EW99", "3", "", "web", "hesitation", "bowman", "two-winners"];
    let value = prop_oneof![
        4 => (-1..20).prop_map(Value::from),
        1 => select(vec![u32::MAX.into(), 1 << 32, u64::MAX]).prop_map(Value::from),
        2 => select(words.to_vec()).prop_map(Value::from),
        1 => Just(Value::Null),
    ];
    prop::collection::vec((any::<Index>(), value), 0..3)
}

/// What loads after the alterations. With none, that is the original.
fn altered<T>(original: T, alterations: &[Alteration]) -> Option<T>
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let mut json = to_value(&original).unwrap();
    assert_eq!(from_value::<T>(json.clone()).unwrap(), original);
    for (index, value) in alterations {
        **index.get_mut(&mut leaves(&mut json)) = value.clone();
    }
    from_value(json).ok()
}

fn assert_altered_loads_sound_or_not_at_all(movement: Movement, alterations: &[Alteration]) {
    let loaded = altered(movement, alterations);
    assert_eq!(loaded, altered(movement.settings(), alterations).and_then(|it| it.build().ok()));
    if let Some(movement) = loaded {
        let last = movement.sittings().last().unwrap();
        assert_eq!(movement.at(last.round, last.table), Ok(last));
        if movement.tables() < 100 {
            crate::assert_sound(movement);
        }
    }
    if let Some(sitting) = altered(movement.sittings().last().unwrap(), alterations) {
        assert!(sitting.round.0 > 0 && sitting.table.0 > 0 && sitting.boards.count() > 0);
        assert_eq!(sitting.boards.iter().next(), Some(sitting.boards.first()));
        assert!(sitting.pairs().is_none_or(|(ns, ew)| ns != ew));
    }
}

proptest! {
    #[test]
    fn altered_json_loads_sound_or_not_at_all(movement in crate::movements(12), alterations in alterations()) {
        assert_altered_loads_sound_or_not_at_all(movement, &alterations);
    }
}

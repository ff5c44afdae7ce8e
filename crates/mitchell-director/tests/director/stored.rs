//! Files that a release wrote must open in every later one: never change the `released-*` files.

use mitchell_director::formats::Format;
use mitchell_director::mitchell_core::{Board, Round, Table};
use mitchell_director::{Changes, Family, Incident, Mishap, Repair, Schedule, Setup, repair};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::model::plays;
use crate::{ONE_WINNER, written};

#[test]
fn files_of_0_1_open() {
    let from_csv = Format::Csv.read(include_str!("../data/released-0.1.csv"), "").unwrap();
    let entries = Format::Ebuscore.entries(include_str!("../data/released-0.1.txt"), "");
    let entries: Vec<_> = entries.map(Result::unwrap).collect();
    assert_eq!(plays(&from_csv), plays(&entries[0]));
    let size =
        |of: &Schedule| (of.tables(), of.pairs().len(), of.plays().count(), of.has_one_winner());
    assert!(entries.iter().map(size).eq([(5, 11, 25, false), (4, 7, 9, false), (3, 5, 8, true)]));

    let from_json = Format::Json.read(include_str!("../data/released-0.1.json"), "").unwrap();
    let same = Setup { rover: true, numbering: ONE_WINNER, ..Setup::of(Family::Mitchell, 3) };
    assert_eq!(written(Format::Csv, &from_json), written(Format::Csv, &same.schedule().unwrap()));
    assert_eq!((from_json.name(), from_json.rovers().len()), ("3-table Mitchell", 1));
}

/// An evening with something of everything.
fn eventful() -> (Setup, Mishap) {
    let setup = Setup {
        numbering: ONE_WINNER,
        copies: Some(2),
        phantom: "NS2".parse().ok(),
        ..Setup::of(Family::ShareRelay, 6)
    };
    let incidents = vec![
        Incident::Relay(Some(Table(2))),
        Incident::Played(Round(2), Table(5), [2, 3, 7].map(Board).into()),
        Incident::Seated(Round(1), Table(3), "10".parse().unwrap()),
        Incident::SkippedAfter(None),
        Incident::Left("4".parse().unwrap()),
        Incident::Late,
        Incident::Late,
        Incident::Late,
        Incident::StopAfter(Round(5)),
    ];
    (setup, Mishap { max_changes: Changes::UpTo(1), ..Mishap::new(Round(2), incidents) })
}

#[test]
fn files_of_0_2_open() {
    let (setup, mishap) = eventful();
    let text = include_str!("../data/released-0.2.json");
    let evening = Format::Json.read(text, "").unwrap();
    assert_eq!(written(Format::Json, &evening), text);

    let stored = include_str!("../data/released-0.2-values.json");
    let values: (Setup, Mishap, Repair) = serde_json::from_str(stored).unwrap();
    assert_eq!(json!(values), serde_json::from_str::<Value>(stored).unwrap());
    assert_eq!((values.0, values.1, values.2.evening), (setup, mishap, evening));
}

#[test]
fn a_later_version_is_refused_by_name() {
    for text in [
        r#"{"version":2}"#,
        &include_str!("../data/released-0.2.json").replace("\"version\":1", "\"version\":2"),
    ] {
        assert!(Format::Json.read(text, "").unwrap_err().to_string().contains("version 2"));
    }
}

fn paths(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, _)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect()
        }
        Value::Object(members) => members.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, item)| paths(item, &format!("{path}/{key}")));
    below.chain([path.to_owned()]).collect()
}

/// Alters only what lies under `prefix`, so that small parts get their turn.
fn altered(mut value: Value, prefix: &str, edits: &[(Index, Value)]) -> Value {
    for (at, new) in edits {
        let paths = paths(value.pointer(prefix).unwrap(), prefix);
        let path = at.get(&paths);
        if path != prefix {
            *value.pointer_mut(path).unwrap() = new.clone();
        }
    }
    value
}

fn edits() -> impl Strategy<Value = Vec<(Index, Value)>> {
    let value = prop_oneof![
        6 => (0..8_u64).prop_map(Value::from),
        1 => prop::sample::select(vec![36, 101, 3636, 65_535, u32::MAX.into(), u64::MAX]).prop_map(Value::from),
        4 => "[0-9]{1,2}|NS[1-3]|[1-9]-[1-9]{1,12}".prop_map(Value::from),
        2 => prop::sample::select(vec![json!(null), json!([]), json!(true), json!(false)]),
    ];
    prop::collection::vec((any::<Index>(), value), 1..3)
}

fn assert_altered_values_are_refused_or_usable(prefix: &str, edits: &[(Index, Value)]) {
    let stored = serde_json::from_str(include_str!("../data/released-0.2-values.json")).unwrap();
    let Ok((setup, mishap, fix)) =
        serde_json::from_value::<(Setup, Mishap, Repair)>(altered(stored, prefix, edits))
    else {
        return;
    };
    assert!(fix.to_string().ends_with("director.\n"));
    crate::files::assert_is_usable(&fix.evening);
    if let Some(fix) = setup.schedule().ok().and_then(|schedule| repair(&schedule, &mishap).ok()) {
        assert_eq!(mitchell_director::check(&fix.evening).errors, []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn altered_values_are_refused_or_usable(
        prefix in prop::sample::select(vec!["/0", "/1", "/2", "/2/evening", "/2/evening/conduct", "/2/evening/details"]),
        edits in edits(),
    ) {
        assert_altered_values_are_refused_or_usable(prefix, &edits);
    }
}

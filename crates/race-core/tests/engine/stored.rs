use proptest::prelude::*;
use race_core::{Dice, Event, Game, LiveGame, Names, Outcome, Script, Series, Settings, State};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::altered::{Damage, damage, reload};
use crate::model::Model;
use crate::{random_dice, walk};

#[track_caller]
fn load<T: Serialize + DeserializeOwned>(text: &str) -> T {
    let value = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    value
}

/// These must load in every later version: never update them.
#[test]
fn forms_are_pinned() {
    assert_eq!(load::<Dice>("[3,4]").faces(), [3, 4]);
    let usual = r#"{"players":5,"target":64,"rules":"doubles-to-restart"}"#;
    assert_eq!(load::<Settings>(usual), Settings::default());
    assert_eq!(load::<Series>(&format!(r#"{{"settings":{usual},"seed":7}}"#)).seed(), 7);
    assert_eq!(load::<Outcome>(r#"{"game":3,"throws":80,"winner":0}"#).winner.to_string(), "1st");
    assert_eq!(load::<Names<String>>(r#"["Ann","Bo"]"#).given().count(), 2);

    let mut game: LiveGame = load(concat!(
        r#"{"state":{"settings":{"players":2,"target":20,"#,
        r#""rules":"overshoot=bounce,collision=ground,doubles=none"},"thrower":2,"racers":["#,
        r#"{"points":0,"balance":-1,"grounded":true},{"points":9,"balance":0,"grounded":false}]},"#,
        r#""throws":2}"#
    ));
    let events = game.throw(Dice::new(6, 6).unwrap()).unwrap().map(|event| event.to_string());
    assert_eq!(
        Vec::from_iter(events),
        ["   3/Zed/12/21", "Zed bounces back to 19", "Ned gives up dice"]
    );

    for (text, line) in [
        (r#"{"event":"skip","seat":1}"#, "Ned gives up dice"),
        (
            r#"{"event":"throw","seat":2,"number":9,"dice":[3,4],"points":9,"state":3,"extra_turn":false,"victim":1}"#,
            "   9/Zed/7/9",
        ),
        (r#"{"event":"halve","seat":1,"points":33,"loses_turn":false}"#, "Ned loses 1/2 points"),
        (r#"{"event":"bounce","seat":1,"points":61}"#, "Ned bounces back to 61"),
        (
            r#"{"event":"collision","seat":1,"victim":2,"grounded":false,"reward":"recovers-next-turn"}"#,
            "Ned recovers next turn - collision\nZed loses points and next turn - collision",
        ),
        (r#"{"event":"win","seat":3}"#, "Jed wins"),
    ] {
        assert_eq!(load::<Event>(text).to_string(), line);
    }
}

#[test]
fn what_breaks_an_invariant_is_refused() {
    fn refusal<T: DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
        serde_json::from_str::<T>(text).unwrap_err().to_string()
    }
    assert!(refusal::<Dice>("[3,7]").contains("from 1 to 6"));
    assert!(
        refusal::<Settings>(r#"{"players":0,"target":64,"rules":"original"}"#).contains("not 0")
    );
    assert!(refusal::<Outcome>(r#"{"game":3,"throws":80,"winner":64}"#).contains("0 to 63"));
    assert!(refusal::<Names<String>>(r#"["A","A"]"#).contains("the same"));
    assert!(
        refusal::<Names<String>>(&format!("{:?}", ["A"; 65]))
            .contains("length 65, expected a list of at most 64")
    );
    assert!(refusal::<race_core::Rules>("3").contains("rules"));
    assert!(refusal::<Event>(r#"{"event":"win","seat":0}"#).contains("1 to 64"));
    assert!(refusal::<Event>(r#"{"event":"bounce","seat":1}"#).contains("lacks a key"));
    for keys in [
        r#""number":0,"points":7,"state":0,"extra_turn":false"#,
        r#""number":1,"points":6,"state":0,"extra_turn":false"#,
        r#""number":1,"points":7,"state":6,"extra_turn":false"#,
        r#""number":1,"points":7,"state":0,"extra_turn":true"#,
        r#""number":1,"points":7,"state":3,"extra_turn":false,"victim":1"#,
        r#""number":1,"points":64,"state":1,"extra_turn":false,"victim":2"#,
        r#""number":1,"points":0,"state":0,"extra_turn":false,"victim":2"#,
        r#""number":1,"points":12,"state":2,"extra_turn":false"#,
        r#""number":1,"points":10007,"state":2,"extra_turn":false"#,
    ] {
        let text = format!(r#"{{"event":"throw","seat":1,"dice":[3,4],{keys}}}"#);
        assert!(refusal::<Event>(&text).contains("no race has"), "{keys}");
    }
    let throw =
        |keys| format!(r#"{{"event":"throw","seat":1,"number":1,{keys},"extra_turn":false}}"#);
    load::<Event>(&throw(r#""dice":[3,4],"points":13,"state":2"#));
    load::<Event>(&throw(r#""dice":[3,4],"points":10006,"state":2"#));
    let grounded_doubles = throw(r#""dice":[3,3],"points":0,"state":6"#);
    assert!(refusal::<Event>(&grounded_doubles).contains("no race has"));
}

/// Whatever loads plays on by the rules, in single steps and in the kernel.
fn check_states(state: State, seed: u64, damage: &Damage) {
    let live = reload(&LiveGame::resume(state, seed), damage);
    assert!(live.is_none_or(|game| !game.state().must_skip()));
    let starts = [reload(&state, damage), reload(&state.settings(), damage).map(State::new)];
    for start in starts.into_iter().chain([live.map(|game| *game.state())]).flatten() {
        let mut model = Model::new(&start);
        for (state, dice) in walk(start, seed).take(200) {
            assert_eq!(Vec::from_iter(state.racers()), model.racers);
            model.step(dice);
        }
        if start.settings().target() < 300 {
            let outcome = start.outcomes(seed, 0..1).next().unwrap();
            assert!(outcome.winner.after_first() < start.settings().players());
        }
    }
    if let Some(mut game) = live {
        random_dice(seed).take(3).for_each(|dice| _ = game.throw(dice).map(Iterator::count));
    }
}

fn check_events(state: State, seed: u64, damage: &Damage) {
    for event in Game::from_state(state, Script(random_dice(seed))).take(100) {
        if let Some(Event::Throw { seat, throw, .. }) = reload(&event, damage) {
            assert!(![4, 5, 10, 11].contains(&throw.state()) && throw.victim != Some(seat));
        }
    }
}

proptest! {
    #[test]
    fn states_load_only_if_they_play(state in crate::state(), seed: u64, damage in damage()) {
        check_states(state, seed, &damage);
    }

    #[test]
    fn events_load_only_if_they_can_happen(state in crate::state(), seed: u64, damage in damage()) {
        check_events(state, seed, &damage);
    }
}

//! The stored forms. Loading goes through the constructors, so it checks what they check.

mod event;
mod seated;

use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::seated::Seated;
use crate::{Dice, LiveGame, Names, ParseDiceError, Place, Racer, Rules, Seat, Settings, State};

/// Stores `$type` as `$form`.
macro_rules! stored_as {
    ($type:ty, $form:ty, $store:expr, $load:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn(Self) -> $form = $store;
                store(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($form) -> Result<Self, _> = $load;
                load(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as!(Dice, [u8; 2], Dice::faces, |[a, b]| Dice::new(a, b).ok_or(ParseDiceError));
stored_as!(Seat, usize, Seat::number, |number| Seat::new(number).ok_or("a seat is from 1 to 64"));
stored_as!(Place, u8, |place| place.0, |after_first| {
    Place::new(after_first.into()).ok_or("a place is from 0 to 63")
});
stored_as!(crate::Event, event::Form, event::Form::new, event::Form::load);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Settings", expecting = "a race's settings")]
struct SettingsForm {
    players: usize,
    target: u16,
    rules: Rules,
}

stored_as!(
    Settings,
    SettingsForm,
    |it| SettingsForm { players: it.players(), target: it.target(), rules: it.rules() },
    |form| Settings::new(form.players, form.target, form.rules)
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "State", expecting = "a race's state")]
struct StateForm {
    settings: Settings,
    thrower: Seat,
    racers: Seated<Racer>,
}

stored_as!(
    State,
    StateForm,
    |it| StateForm {
        settings: it.settings(),
        thrower: it.thrower(),
        racers: it.racers().collect()
    },
    |form| State::from_racers(form.settings, form.racers, form.thrower)
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "LiveGame", expecting = "a live race")]
struct LiveForm {
    state: State,
    throws: u64,
}

stored_as!(LiveGame, LiveForm, |it| LiveForm { state: *it.state(), throws: it.throws() }, |form| {
    Ok::<_, core::convert::Infallible>(LiveGame::resume(form.state, form.throws))
});

impl<T: Serialize> Serialize for Names<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Seated::from_iter(self.given()).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + AsRef<str>> Deserialize<'de> for Names<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Seated::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(RulesText)
    }
}

struct RulesText;

impl Visitor<'_> for RulesText {
    type Value = Rules;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a rule set, or a list of rules in one string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rules, E> {
        text.parse().map_err(E::custom)
    }
}

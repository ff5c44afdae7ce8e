//! The serde forms that are not plain derives. Each loads through the check that its type has.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Boards, Movement, Pair, Round, Seat, Settings, Sitting, Table};

macro_rules! stored_as_text {
    ($name:ident, $expecting:literal) => {
        /// As it displays.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($expecting, PhantomData))
            }
        }
    };
}

stored_as_text!(Pair, r#"a pair, such as "NS9" or "12""#);
stored_as_text!(Seat, r#"a seat, such as "NS9""#);

struct Text<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// As its [`Settings`].
impl Serialize for Movement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.settings().serialize(serializer)
    }
}

/// From [`Settings`] that build.
impl<'de> Deserialize<'de> for Movement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Settings::deserialize(deserializer)?.build().map_err(Error::custom)
    }
}

/// Refuses what [`Boards::new`] does.
impl<'de> Deserialize<'de> for Boards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Boards")]
        struct Fields {
            first: Board,
            last: Board,
        }

        let Fields { first, last } = Fields::deserialize(deserializer)?;
        Self::new(first, last).ok_or_else(|| {
            Error::custom(format_args!("boards run upwards from 1, not from {first} to {last}"))
        })
    }
}

/// Refuses round 0, table 0 and a pair that meets itself.
impl<'de> Deserialize<'de> for Sitting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Sitting")]
        struct Fields {
            round: Round,
            table: Table,
            north_south: Option<Pair>,
            east_west: Option<Pair>,
            boards: Boards,
        }

        let Fields { round, table, north_south, east_west, boards } =
            Fields::deserialize(deserializer)?;
        if round.0 == 0 || table.0 == 0 {
            return Err(Error::custom("rounds and tables count from 1"));
        }
        if let Some(pair) = north_south.filter(|&pair| Some(pair) == east_west) {
            return Err(Error::custom(format_args!("pair {pair} cannot meet itself")));
        }
        Ok(Self { round, table, north_south, east_west, boards })
    }
}

//! The stored forms of the types whose fields are public, and the checks that they pass on loading.

use core::num::NonZeroU64;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::reversal::{Leg, reverses};
use crate::{Call, Direction, Reasons};

#[derive(Deserialize)]
pub(crate) struct Player(u64);

impl TryFrom<Player> for crate::Player {
    type Error = &'static str;

    fn try_from(Player(number): Player) -> Result<Self, Self::Error> {
        if number == 0 { Err("players count from 1") } else { Ok(Self(number)) }
    }
}

#[derive(Deserialize)]
pub(crate) struct Tally {
    turns: u64,
    shouts: u64,
}

impl TryFrom<Tally> for crate::Tally {
    type Error = &'static str;

    fn try_from(Tally { turns, shouts }: Tally) -> Result<Self, Self::Error> {
        if shouts > turns { Err("more shouts than turns") } else { Ok(Self { turns, shouts }) }
    }
}

#[derive(Deserialize)]
struct Turn {
    turn: NonZeroU64,
    player: crate::Player,
    shout: bool,
    reverses: bool,
    direction: Option<Direction>,
}

/// The direction after `number` in a game that started as usual.
fn usual_direction(number: u64) -> Direction {
    Leg::containing(number.saturating_add(1)).direction
}

/// The same keys as a line of [`Format::Jsonl`](crate::Format::Jsonl). `direction` follows only if
/// it is not that of a game which started clockwise at turn 1.
impl Serialize for crate::Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let direction = Some(self.direction).filter(|&ours| ours != usual_direction(self.number));
        // A binary format may have no way to leave a field out.
        let omit = direction.is_none() && serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Turn", if omit { 4 } else { 5 })?;
        fields.serialize_field("turn", &self.number)?;
        fields.serialize_field("player", &self.player)?;
        fields.serialize_field("shout", &(self.call == Call::Shout))?;
        fields.serialize_field("reverses", &self.reverses)?;
        if omit {
            fields.skip_field("direction")?;
        } else {
            fields.serialize_field("direction", &direction)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for crate::Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Turn::deserialize(deserializer)?;
        let number = stored.turn.get();
        if (stored.shout, stored.reverses) != (Reasons::of(number).any(), reverses(number)) {
            return Err(D::Error::custom(format_args!("turn {number} is not played like that")));
        }
        Ok(Self {
            number,
            player: stored.player,
            call: if stored.shout { Call::Shout } else { Call::Number(number) },
            reverses: stored.reverses,
            direction: stored.direction.unwrap_or_else(|| usual_direction(number)),
        })
    }
}

/// Whoever spoke is loaded unchecked: a transcript may well name a player 0.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Violation {
    TooLong { player: Player, length: u64 },
    TooShort { due: crate::Turn, length: u64 },
    Slip { player: Player, call: Call, due: crate::Turn },
}

impl TryFrom<Violation> for crate::Violation {
    type Error = &'static str;

    fn try_from(stored: Violation) -> Result<Self, Self::Error> {
        match stored {
            Violation::TooLong { player, length } => {
                Ok(Self::TooLong { player: crate::Player(player.0), length })
            }
            Violation::TooShort { due, length } if due.number <= length => {
                Ok(Self::TooShort { due, length })
            }
            Violation::Slip { player, call, due }
                if (player.0, call) != (due.player.0, due.call) =>
            {
                Ok(Self::Slip { player: crate::Player(player.0), call, due })
            }
            _ => Err("that breaks no rule"),
        }
    }
}

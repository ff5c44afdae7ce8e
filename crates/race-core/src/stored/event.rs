//! An event is one flat map. Serde's tagged enums would need an allocator to read it.

use serde::{Deserialize, Serialize};

use crate::{Dice, Event, Position, Reward, Seat, Settings, Throw};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Skip,
    Throw,
    Halve,
    Bounce,
    Collision,
    Win,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Event", expecting = "an event of a race")]
pub(super) struct Form {
    event: Kind,
    seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<Dice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_turn: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loses_turn: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    victim: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grounded: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<Reward>,
}

impl Form {
    pub(super) fn new(event: Event) -> Self {
        let bare = |kind| Self {
            event: kind,
            seat: event.seat(),
            number: None,
            dice: None,
            points: None,
            state: None,
            extra_turn: None,
            loses_turn: None,
            victim: None,
            grounded: None,
            reward: None,
        };
        match event {
            Event::Skip { .. } => bare(Kind::Skip),
            Event::Throw { number, throw, .. } => Self {
                number: Some(number),
                dice: Some(throw.dice),
                points: Some(throw.points),
                state: Some(throw.state()),
                extra_turn: Some(throw.extra_turn),
                victim: throw.victim,
                ..bare(Kind::Throw)
            },
            Event::Halve { points, loses_turn, .. } => {
                Self { points: Some(points), loses_turn: Some(loses_turn), ..bare(Kind::Halve) }
            }
            Event::Bounce { points, .. } => Self { points: Some(points), ..bare(Kind::Bounce) },
            Event::Collision { victim, grounded, reward, .. } => Self {
                victim: Some(victim),
                grounded: Some(grounded),
                reward: Some(reward),
                ..bare(Kind::Collision)
            },
            Event::Win { .. } => bare(Kind::Win),
        }
    }

    pub(super) fn load(self) -> Result<Event, &'static str> {
        let event = self.event().ok_or("the event lacks a key of its kind")?;
        // Storing it again shows up a stray key, or a `state` that the other keys deny.
        if Self::new(event) == self && self.victim != Some(self.seat) && is_possible(event) {
            Ok(event)
        } else {
            Err("no race has such an event")
        }
    }

    fn event(self) -> Option<Event> {
        let seat = self.seat;
        Some(match self.event {
            Kind::Skip => Event::Skip { seat },
            Kind::Throw => Event::Throw { seat, number: self.number?, throw: self.throw()? },
            Kind::Halve => {
                Event::Halve { seat, points: self.points?, loses_turn: self.loses_turn? }
            }
            Kind::Bounce => Event::Bounce { seat, points: self.points? },
            Kind::Collision => Event::Collision {
                seat,
                victim: self.victim?,
                grounded: self.grounded?,
                reward: self.reward?,
            },
            Kind::Win => Event::Win { seat },
        })
    }

    fn throw(self) -> Option<Throw> {
        let (dice, points, extra_turn) = (self.dice?, self.points?, self.extra_turn?);
        let position = match (points, self.state? % 3) {
            (0, _) => Position::Grounded,
            (_, 0) => Position::Under,
            (_, 1) => Position::Exact,
            _ => Position::Over,
        };
        Some(Throw { dice, points, position, victim: self.victim, extra_turn })
    }
}

/// Whether some race could have the event.
fn is_possible(event: Event) -> bool {
    let (least, most) = Settings::TARGETS.into_inner();
    match event {
        Event::Throw { number, throw, .. } => {
            let Throw { dice, points, position, victim, extra_turn } = throw;
            let (sum, is_quiet) = (u16::from(dice.sum()), victim.is_none() && !extra_turn);
            let fits = match position {
                Position::Grounded => is_quiet && !dice.is_double(),
                Position::Under => (sum..most).contains(&points),
                Position::Exact => is_quiet && (least..=most).contains(&points),
                Position::Over => (least + 1..most + sum).contains(&points),
            };
            fits && number > 0 && (dice.is_double() || !extra_turn)
        }
        Event::Halve { points, .. } | Event::Bounce { points, .. } => (1..most).contains(&points),
        Event::Skip { .. } | Event::Collision { .. } | Event::Win { .. } => true,
    }
}

//! Which positions the rules allow. No step leads from one of them to a position that they forbid.

use crate::{Collision, Racer, Seat, Settings, SettingsError};

/// Why the rules forbid a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The thrower has no seat.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// There is not one racer for each of this many players.
    #[error("expected one standing for each player, {0} in all")]
    Racers(usize),
    /// A player is past the target, or at it in a game that has gone on.
    #[error(
        "seat {seat} has {points} points, but nobody plays on at or past the target of {target}"
    )]
    Points {
        /// The player.
        seat: Seat,
        /// Their points.
        points: u16,
        /// The target.
        target: u16,
    },
    /// Two players have the same points, above zero, though the rules have collisions.
    #[error("seats {0} and {1} have the same points, but one would have knocked the other back")]
    SharedPoints(Seat, Seat),
    /// A grounded player has points.
    #[error("seat {0} is grounded but has points: a grounded player stays at 0")]
    GroundedWithPoints(Seat),
    /// A player is grounded in a race that grounds nobody.
    #[error("seat {0} is grounded, but that takes collision=ground and a second player")]
    NoGrounding(Seat),
    /// A player owes more turns than they can have lost: one with points, and two without.
    #[error("seat {0} owes too many turns: the lowest balance is -1 with points, and -2 without")]
    Debt(Seat),
    /// A player without the dice has extra turns.
    #[error("seat {0} has an extra turn in hand but is not the thrower: those are spent at once")]
    UnspentTurn(Seat),
    /// The thrower has more extra turns than two, and one for each other player at zero.
    #[error("seat {seat} has too many extra turns: the highest balance here is {most}")]
    ExtraTurns {
        /// The thrower.
        seat: Seat,
        /// The most that they may have.
        most: i8,
    },
}

pub(super) fn position(
    settings: Settings,
    racers: &[Racer],
    thrower: Seat,
) -> Result<(), StateError> {
    let (target, collides) = (settings.target(), settings.rules().collision() != Collision::None);
    let seated = || settings.seats().zip(racers.iter().copied());
    // A throw spends the turn that its doubles earn, so only a collision adds to a balance.
    let knocked = seated().filter(|&(seat, racer)| seat != thrower && racer.points == 0);
    let most = 2 + knocked.count() as i8;

    for (seat, Racer { points, balance, grounded }) in seated() {
        let has_won = seat == thrower && points == target && balance >= 0;
        let twin = seated().find(|&(other, racer)| other > seat && racer.points == points);
        return Err(match twin {
            _ if points >= target && !has_won => StateError::Points { seat, points, target },
            _ if grounded && !settings.grounds() => StateError::NoGrounding(seat),
            _ if grounded && points > 0 => StateError::GroundedWithPoints(seat),
            Some((twin, _)) if collides && points > 0 => StateError::SharedPoints(seat, twin),
            _ if balance < -1 - i8::from(points == 0) => StateError::Debt(seat),
            _ if balance > 0 && seat != thrower => StateError::UnspentTurn(seat),
            _ if balance > most => StateError::ExtraTurns { seat, most },
            _ => continue,
        });
    }
    Ok(())
}

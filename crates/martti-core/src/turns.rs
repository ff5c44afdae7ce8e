use core::iter::FusedIterator;

use crate::block::{BLOCK, Block, TRAITS};
use crate::reversal::Leg;
use crate::{Call, Direction, Game, Player, Turn};

/// The iterator of [`Game::turns`]. `nth`, `skip`, `last` and `count` take constant time.
#[derive(Debug, Clone)]
pub struct Turns {
    game: Game,
    /// The number before the next.
    played: u64,
    last: u64,
    stretch: Stretch,
}

/// The coming turns that lie in one block and one leg, so that nothing needs working out afresh.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch {
    /// The traits of each number.
    pub(crate) traits: &'static [u16],
    pub(crate) block: Block,
    /// Who calls the first, from 0.
    pub(crate) seat: u64,
    pub(crate) direction: Direction,
    /// The leg's reversal, which may lie beyond the stretch, or 0 if it has none.
    pub(crate) reversal: u64,
}

impl Stretch {
    /// Makes the iterator work out the real one when it is next asked.
    const EMPTY: Self = Self {
        traits: &[],
        block: Block::ALL_SHOUTS,
        seat: 0,
        direction: Direction::Clockwise,
        reversal: 0,
    };

    // Takes no `&mut Turns`, so that the iterator's fields can stay in registers.
    #[cold]
    fn new(game: Game, first: u64, last: u64) -> Self {
        let leg = Leg::containing(first);
        let ending = first % BLOCK;
        let more = (last.min(leg.last) - first).min(BLOCK - 1 - ending);
        Self {
            traits: &TRAITS[ending as usize..=(ending + more) as usize],
            block: Block::containing(first),
            seat: leg.seat(first, game.players()),
            direction: leg.direction,
            reversal: if leg.last == u64::MAX { 0 } else { leg.last },
        }
    }
}

impl Turns {
    #[inline]
    pub(crate) fn new(game: Game, played: u64, last: u64) -> Self {
        Self { game, played, last, stretch: Stretch::EMPTY }
    }

    /// Passes over `turns` turns in constant time, whatever the width of `usize`.
    ///
    /// ```
    /// let mut turns = martti_core::Game::new(5).unwrap().turns(..);
    /// turns.advance(1 << 60);
    /// assert_eq!(turns.next().unwrap().number, (1 << 60) + 1);
    /// ```
    pub fn advance(&mut self, turns: u64) {
        *self = Self::new(self.game, self.played + turns.min(self.remaining()), self.last);
    }

    /// How many turns are left.
    #[inline]
    pub fn remaining(&self) -> u64 {
        self.last - self.played
    }

    /// The next number and the stretch that it starts.
    #[inline]
    pub(crate) fn stretch(&mut self) -> Option<(u64, Stretch)> {
        if self.stretch.traits.is_empty() {
            if self.played == self.last {
                return None;
            }
            self.stretch = Stretch::new(self.game, self.played + 1, self.last);
        }
        Some((self.played + 1, self.stretch))
    }
}

impl Iterator for Turns {
    type Item = Turn;

    #[inline]
    fn next(&mut self) -> Option<Turn> {
        let (number, Stretch { traits, block, seat, direction, reversal }) = self.stretch()?;
        let (&traits, later) = traits.split_first()?;
        let last_seat = self.game.players() - 1;
        let (edge, across) = match direction {
            Direction::Clockwise => (last_seat, 0),
            Direction::Anticlockwise => (0, last_seat),
        };
        self.played = number;
        self.stretch.traits = later;
        self.stretch.seat =
            if seat == edge { across } else { seat.wrapping_add_signed(direction.sign() as i64) };

        let reverses = number == reversal;
        Some(Turn {
            number,
            player: Player(seat + 1),
            call: if block.shouts(traits) { Call::Shout } else { Call::Number(number) },
            reverses,
            direction: if reverses { direction.reversed() } else { direction },
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining()).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Turn> {
        // A jump costs about as much as this many steps.
        if n < 16 {
            (0..n).for_each(|_| _ = self.next());
        } else {
            self.advance(n as u64);
        }
        self.next()
    }

    fn last(mut self) -> Option<Turn> {
        self.advance(self.remaining().saturating_sub(1));
        self.next()
    }

    /// Saturates where `usize` is narrower than 64 bits; [`Turns::remaining`] does not.
    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Turns {}

use core::iter::FusedIterator;

use crate::block::{BLOCK, Block, TRAITS};
use crate::reversal::Leg;
use crate::{Direction, Game, Player, Turn};

/// A jump costs about as much as this many steps.
const JUMP: usize = 16;

/// The iterator of [`Game::turns`]. It runs from either end, and `nth`, `nth_back`, `skip`, `last`
/// and `count` take constant time.
///
/// ```
/// let mut turns = martti_core::Game::new(5)?.turns(..=1_000_000_000_000).rev();
/// assert_eq!(turns.nth(1_000_000_000).unwrap().number, 999_000_000_000);
/// # Ok::<(), martti_core::NoPlayers>(())
/// ```
#[derive(Debug, Clone)]
pub struct Turns {
    game: Game,
    /// The number before the next.
    played: u64,
    last: u64,
    front: Stretch,
    /// It may reach below `played`.
    back: Stretch,
}

/// Turns that lie in one block and one leg, so that nothing needs working out afresh.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch {
    /// The traits of each number.
    pub(crate) traits: &'static [u16],
    pub(crate) block: Block,
    /// Who calls the one that will be taken next.
    pub(crate) player: Player,
    pub(crate) direction: Direction,
    /// The leg's reversal, which may lie beyond the stretch, or 0 if it has none.
    pub(crate) reversal: u64,
}

impl Stretch {
    /// Makes the iterator work out the real one when it is next asked.
    const EMPTY: Self = Self {
        traits: &[],
        block: Block::ALL_SHOUTS,
        player: Player(1),
        direction: Direction::Clockwise,
        reversal: 0,
    };

    /// As much of `first..=last` as lies in the block and the leg of `next`, which is one of the two.
    // Takes no `&mut Turns`, so that the iterator's fields can stay in registers.
    #[cold]
    fn new(game: Game, first: u64, last: u64, next: u64) -> Self {
        let leg = Leg::containing(next);
        let start = next - next % BLOCK;
        let first = first.max(leg.first).saturating_sub(start);
        let last = (last.min(leg.last) - start).min(BLOCK - 1);
        Self {
            traits: &TRAITS[first as usize..=last as usize],
            block: Block::containing(next),
            player: Player(leg.seat(next, game.players()) + 1),
            direction: leg.direction,
            reversal: leg.reversal(),
        }
    }

    #[inline]
    fn turn(&self, number: u64, traits: u16) -> Turn {
        let (shouts, reverses) = (self.block.shouts(traits), number == self.reversal);
        Turn::new(number, self.player, shouts, reverses, self.direction)
    }
}

impl Turns {
    #[inline]
    pub(crate) const fn new(game: Game, played: u64, last: u64) -> Self {
        Self { game, played, last, front: Stretch::EMPTY, back: Stretch::EMPTY }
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
    pub const fn remaining(&self) -> u64 {
        self.last - self.played
    }

    /// The number before the next, and the last number.
    pub(crate) const fn bounds(&self) -> (u64, u64) {
        (self.played, self.last)
    }

    /// The next number and the stretch that it starts.
    #[inline]
    pub(crate) fn stretch(&mut self) -> Option<(u64, Stretch)> {
        if self.front.traits.is_empty() {
            if self.played == self.last {
                return None;
            }
            self.front = Stretch::new(self.game, self.played + 1, self.last, self.played + 1);
        }
        Some((self.played + 1, self.front))
    }
}

impl Iterator for Turns {
    type Item = Turn;

    #[inline]
    fn next(&mut self) -> Option<Turn> {
        let (number, stretch) = self.stretch()?;
        let (&traits, later) = stretch.traits.split_first()?;
        self.played = number;
        self.front.traits = later;
        self.front.player = self.game.neighbour(stretch.player, stretch.direction);
        Some(stretch.turn(number, traits))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining()).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Turn> {
        if n < JUMP {
            (0..n).for_each(|_| _ = self.next());
        } else {
            self.advance(n as u64);
        }
        self.next()
    }

    fn last(mut self) -> Option<Turn> {
        self.next_back()
    }

    /// Saturates where `usize` is narrower than 64 bits; [`Turns::remaining`] does not.
    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl DoubleEndedIterator for Turns {
    #[inline]
    fn next_back(&mut self) -> Option<Turn> {
        if self.played == self.last {
            return None;
        }
        if self.back.traits.is_empty() {
            self.back = Stretch::new(self.game, self.played + 1, self.last, self.last);
        }
        let (number, stretch) = (self.last, self.back);
        let (&traits, earlier) = stretch.traits.split_last()?;
        self.last -= 1;
        self.back.traits = earlier;
        self.back.player = self.game.neighbour(stretch.player, stretch.direction.reversed());
        // `next` trusts its stretch to end in time.
        if self.remaining() < self.front.traits.len() as u64 {
            self.front.traits = &[];
        }
        Some(stretch.turn(number, traits))
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<Turn> {
        if n < JUMP {
            (0..n).for_each(|_| _ = self.next_back());
        } else {
            *self = Self::new(self.game, self.played, self.last - self.remaining().min(n as u64));
        }
        self.next_back()
    }
}

impl FusedIterator for Turns {}

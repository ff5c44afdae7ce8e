//! The shout rules for a thousand numbers at a time.
//!
//! Each ending 000 to 999 has a set of traits, and the digits above it choose the traits that make
//! a shout. Judging a number is then one table look-up and one `&`.

use crate::turn::digit_facts;

/// How many numbers share their high digits.
pub(crate) const BLOCK: u64 = 1000;

pub(crate) const HAS_SEVEN: u16 = 1 << 15;

const fn remainder_trait(remainder: u64) -> u16 {
    1 << remainder
}

const fn digit_sum_trait(sum: u64) -> u16 {
    if sum <= 7 { 1 << (7 + sum) } else { 0 }
}

/// The traits of each ending.
pub(crate) static TRAITS: [u16; BLOCK as usize] = {
    let mut traits = [0; BLOCK as usize];
    let mut ending = 0;
    while ending < BLOCK {
        let (sum, has_seven) = digit_facts(ending);
        let seven = if has_seven { HAS_SEVEN } else { 0 };
        traits[ending as usize] = remainder_trait(ending % 7) + digit_sum_trait(sum) + seven;
        ending += 1;
    }
    traits
};

/// The traits that make a shout in one block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Block(u16);

impl Block {
    pub(crate) const ALL_SHOUTS: Self = Self(u16::MAX);

    pub(crate) const fn containing(number: u64) -> Self {
        let start = number - number % BLOCK;
        match digit_facts(number / BLOCK) {
            (_, true) => Self::ALL_SHOUTS,
            (sum, false) => {
                let completes_sum = if sum <= 7 { digit_sum_trait(7 - sum) } else { 0 };
                Self(remainder_trait((7 - start % 7) % 7) + completes_sum + HAS_SEVEN)
            }
        }
    }

    #[inline]
    pub(crate) fn shouts(self, traits: u16) -> bool {
        self.0 & traits != 0
    }
}

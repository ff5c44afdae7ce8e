//! The families of movements. Each is one file, and one line of the registry.

pub(crate) mod formula;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use self::formula::Formula;
use crate::schedule::conduct::Winners;
use crate::schedule::draft::Draft;
use crate::setup_error::SetupError;
use crate::words::{capitalised, list};

/// All that the library knows about one family.
pub(crate) struct Rules {
    name: &'static str,
    /// When to choose it.
    advice: &'static str,
    /// A plan's penalty points for how hard it is to run at this many tables. Two tables that share
    /// three-board rounds cost about 50.
    pub(crate) intricacy: fn(u32) -> u64,
    /// What a plan should warn of.
    pub(crate) remark: Option<&'static str>,
    pub(crate) source: Source,
}

/// Where a family's rows come from.
pub(crate) enum Source {
    /// From `mitchell-core`, at any size.
    Formula(Formula),
    /// From a function of the tables, the rounds and the boards in a round. It states its own switches.
    Listed(fn(u32, Option<u64>, u64) -> Result<Draft, SetupError>),
}

/// What a plan needs to know of a movement before it is worth writing out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) sets: u64,
    /// The pairs that stay at their tables.
    pub(crate) stationary: u32,
    pub(crate) fewest_copies: u32,
    /// Whether it can only have one winner.
    pub(crate) has_one_winner: bool,
    /// Whether each stationary pair has switches of its own, in place of whole rounds.
    pub(crate) hosts_switch_alone: bool,
}

macro_rules! registry {
    ($($(#[$doc:meta])* $variant:ident in $module:ident,)*) => {
        /// A way of moving pairs and boards: those of [`mitchell_core::Family`], and the Howell.
        ///
        /// ```
        /// # use mitchell_director::Family;
        /// assert_eq!("share-relay".parse(), Ok(Family::ShareRelay));
        /// assert_eq!(Family::Howell.to_string(), "howell");
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Family {
            $($(#[$doc])* $variant,)*
        }

        impl Family {
            /// Every family.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const fn rules(self) -> &'static Rules {
                match self {
                    $(Self::$variant => &$module::RULES,)*
                }
            }
        }
    };
}

mod bowman;
mod double_weave;
mod hesitation;
mod howell;
mod mitchell;
mod share_relay;
mod web;

registry! {
    /** Pairs go up a table and boards go down. */ Mitchell in mitchell,
    /** The end tables share boards, and one set rests. */ ShareRelay in share_relay,
    /** Half the pairs go up and half go down. */ DoubleWeave in double_weave,
    /** Fewer sets than tables, in two or more copies. */ Web in web,
    /** Two sets fewer than tables, in one copy. */ Bowman in bowman,
    /** Moving pairs play both ways at the last table. */ Hesitation in hesitation,
    /** Most pairs move, and meet most others. */ Howell in howell,
}

impl Family {
    /// Its name, such as `share-relay`.
    pub const fn name(self) -> &'static str {
        self.rules().name
    }

    /// When to choose it, in a line.
    pub const fn advice(self) -> &'static str {
        self.rules().advice
    }

    /// Its movement of these tables and rounds, if it has one.
    pub(crate) fn outline(self, tables: u32, rounds: u64) -> Option<Outline> {
        match &self.rules().source {
            Source::Formula(formula) => formula.outline(tables, rounds),
            Source::Listed(list) => {
                let conduct = list(tables, Some(rounds), 1).ok()?.conduct;
                Some(Outline {
                    sets: conduct.sets.len() as u64,
                    stationary: conduct.hosts.iter().flatten().count() as u32,
                    fewest_copies: conduct.fewest_copies,
                    has_one_winner: conduct.winners == Winners::One,
                    hosts_switch_alone: conduct.hosts_switch_alone,
                })
            }
        }
    }

    /// `8-table Share-relay`.
    pub(crate) fn title(self, tables: u32) -> String {
        format!("{tables}-table {}", capitalised(self.name().to_owned()))
    }
}

impl Default for Family {
    fn default() -> Self {
        mitchell_core::Family::default().into()
    }
}

impl From<mitchell_core::Family> for Family {
    fn from(family: mitchell_core::Family) -> Self {
        family.name().parse().expect("every formula is in the registry")
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error of text that names no [`Family`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the families are {}", list(Family::ALL))]
#[non_exhaustive]
pub struct ParseFamilyError;

impl FromStr for Family {
    type Err = ParseFamilyError;

    fn from_str(text: &str) -> Result<Self, ParseFamilyError> {
        let named = Self::ALL.iter().find(|family| family.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or(ParseFamilyError)
    }
}

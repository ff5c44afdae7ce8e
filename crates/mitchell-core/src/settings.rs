use crate::{Family, Movement, Round, Seat, SettingsError, Side, Table};

/// How pairs are numbered.
///
/// ```
/// # use mitchell_core::{Numbering, Round, Settings, Table};
/// let numbering = Some(Numbering::OneWinner { ew_offset: Some(20) });
/// let first = Settings { numbering, ..Settings::new(7) }.build()?.at(Round(1), Table(3))?;
/// assert_eq!(first.to_string(), "round 1, table 3: 3 v 23, boards 7-9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case", deny_unknown_fields))]
pub enum Numbering {
    /// North-South and East-West are each numbered from 1.
    TwoWinners,
    /// All pairs are one field, and East-West add an offset to their numbers.
    OneWinner {
        /// At least the number of tables, which is the default.
        ew_offset: Option<u32>,
    },
}

/// A movement as asked for. [`Settings::build`] checks it.
///
/// Stored settings need only `tables`: the rest default as in [`Settings::new`]. They load
/// unchecked, like a form half filled in. Load a [`Movement`] to check them too.
///
/// ```
/// # use mitchell_core::{Family, Settings};
/// let web = Settings { family: Family::Web, rounds: Some(13), ..Settings::new(18) };
/// assert_eq!(web.build()?.last_board().0, 39);
///
/// let error = Settings { family: Family::DoubleWeave, ..Settings::new(10) }.build().unwrap_err();
/// assert!(error.to_string().ends_with("not 10: try 8 or 12"));
/// # Ok::<(), mitchell_core::SettingsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Settings {
    /// The tables, counting a half table.
    pub tables: u32,
    /// How pairs and boards move.
    #[cfg_attr(feature = "serde", serde(default))]
    pub family: Family,
    /// By default as many as the family can play. A web needs them given.
    pub rounds: Option<u64>,
    /// The boards in a set.
    #[cfg_attr(feature = "serde", serde(default = "usual_boards_per_round"))]
    pub boards_per_round: u32,
    /// For a Mitchell with even tables; by default half their number.
    pub skip_after: Option<Round>,
    /// For a half table: the pair that would start in this seat is absent.
    pub phantom: Option<Seat>,
    /// By default two winners, except in a hesitation.
    pub numbering: Option<Numbering>,
}

const fn usual_boards_per_round() -> u32 {
    3
}

impl Settings {
    /// A complete Mitchell with three boards a round.
    pub const fn new(tables: u32) -> Self {
        Self {
            tables,
            family: Family::Mitchell,
            rounds: None,
            boards_per_round: usual_boards_per_round(),
            skip_after: None,
            phantom: None,
            numbering: None,
        }
    }

    /// The movement, if there is one.
    ///
    /// ```
    /// # use mitchell_core::{Movement, Settings};
    /// const CLUB_NIGHT: Movement = match (Settings { rounds: Some(8), ..Settings::new(9) }).build() {
    ///     Ok(movement) => movement,
    ///     Err(_) => panic!("checked while compiling"),
    /// };
    /// assert_eq!(CLUB_NIGHT.sittings().len(), 72);
    /// ```
    ///
    /// # Errors
    ///
    /// If a field does not suit the family or the tables. The message names the nearest that does.
    pub const fn build(self) -> Result<Movement, SettingsError> {
        let Self { family, phantom, .. } = self;
        let tables = self.tables as u64;
        let (fewest, step) = family.tables_needed();
        if tables < fewest || !tables.is_multiple_of(step) {
            return Err(SettingsError::Tables(family, tables));
        }
        if self.boards_per_round == 0 {
            return Err(SettingsError::NoBoards);
        }
        if let Some(seat) = phantom
            && (seat.table.0 == 0 || seat.table.0 > tables)
        {
            return Err(SettingsError::Phantom(seat, tables));
        }

        let sets = match (family, self.rounds) {
            // Odd tables need an odd number of sets.
            (Family::Web, Some(rounds @ 2..)) if rounds | (tables % 2) < tables => {
                rounds | (tables % 2)
            }
            (Family::Web, rounds) => return Err(SettingsError::WebRounds(tables, rounds)),
            (Family::Bowman, _) => tables - 2,
            (Family::Hesitation, _) => tables + 1,
            _ => tables,
        };
        let skips = sets.is_multiple_of(2)
            && matches!(family, Family::Mitchell | Family::Web | Family::Bowman);
        let chooses_skip = skips && matches!(family, Family::Mitchell);
        let most = sets - chooses_skip as u64;
        let rounds = match self.rounds {
            None => most,
            Some(rounds @ 1..) if rounds <= most => rounds,
            Some(rounds) => return Err(SettingsError::Rounds { family, tables, rounds, most }),
        };

        let latest = Round(sets / 2);
        let earliest = Round(if rounds > latest.0 { rounds - latest.0 } else { 1 });
        let skip = match self.skip_after {
            None => latest,
            Some(_) if !chooses_skip => return Err(SettingsError::NoSkip),
            Some(given) if earliest.0 <= given.0 && given.0 <= latest.0 => given,
            Some(given) => return Err(SettingsError::Skip { given, earliest, latest }),
        };

        let ew_offset = match (self.numbering, matches!(family, Family::Hesitation)) {
            (None | Some(Numbering::TwoWinners), false) => 0,
            (Some(Numbering::TwoWinners), true) => return Err(SettingsError::TwoWinners),
            (None, true) | (Some(Numbering::OneWinner { ew_offset: None }), _) => tables,
            (Some(Numbering::OneWinner { ew_offset: Some(offset) }), _) if offset < self.tables => {
                return Err(SettingsError::Offset(offset as u64, tables));
            }
            (Some(Numbering::OneWinner { ew_offset: Some(offset) }), _) => offset as u64,
        };

        let absent = match phantom {
            None => [0; 2],
            Some(Seat { side, table: Table(table) }) => match (side, ew_offset) {
                (Side::NorthSouth, 0) => [table, 0],
                (Side::EastWest, 0) => [0, table],
                (Side::NorthSouth, _) => [table; 2],
                (Side::EastWest, offset) => [table + offset; 2],
            },
        };

        Ok(Movement {
            family,
            tables,
            rounds,
            sets,
            boards_per_round: self.boards_per_round as u64,
            skip_after: if skips && skip.0 < rounds { skip.0 } else { rounds },
            phantom,
            absent,
            ew_offset,
        })
    }
}

use crate::{Family, Movement, Round, Seat, SettingsError, Side};

/// How pairs are numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
pub struct Settings {
    /// The tables, counting a half table.
    pub tables: u32,
    /// How pairs and boards move.
    pub family: Family,
    /// By default as many as the family can play. A web needs them given.
    pub rounds: Option<u64>,
    /// The boards in a set.
    pub boards_per_round: u32,
    /// For a Mitchell with even tables; by default half their number.
    pub skip_after: Option<Round>,
    /// For a half table: the pair that would start in this seat is absent.
    pub phantom: Option<Seat>,
    /// By default two winners, except in a hesitation.
    pub numbering: Option<Numbering>,
}

impl Settings {
    /// A complete Mitchell with three boards a round.
    pub const fn new(tables: u32) -> Self {
        Self {
            tables,
            family: Family::Mitchell,
            rounds: None,
            boards_per_round: 3,
            skip_after: None,
            phantom: None,
            numbering: None,
        }
    }

    /// The movement, if there is one.
    pub fn build(self) -> Result<Movement, SettingsError> {
        let Self { family, phantom, .. } = self;
        let tables = u64::from(self.tables);
        let (fewest, step) = family.tables_needed();
        if tables < fewest || !tables.is_multiple_of(step) {
            return Err(SettingsError::Tables(family, tables));
        }
        if self.boards_per_round == 0 {
            return Err(SettingsError::NoBoards);
        }
        if let Some(seat) = phantom.filter(|seat| !(1..=tables).contains(&seat.table.0)) {
            return Err(SettingsError::Phantom(seat, tables));
        }

        let sets = match (family, self.rounds) {
            (Family::Web, Some(sets)) if (2..tables).contains(&sets) && sets % 2 >= tables % 2 => {
                sets
            }
            (Family::Web, rounds) => return Err(SettingsError::WebRounds(tables, rounds)),
            (Family::Bowman, _) => tables - 2,
            (Family::Hesitation, _) => tables + 1,
            _ => tables,
        };
        let skips = sets.is_multiple_of(2)
            && matches!(family, Family::Mitchell | Family::Web | Family::Bowman);
        let most = sets - u64::from(skips && family == Family::Mitchell);
        let rounds = self.rounds.unwrap_or(most);
        if !(1..=most).contains(&rounds) {
            return Err(SettingsError::Rounds { family, tables, rounds, most });
        }

        let (earliest, latest) = (Round(rounds.saturating_sub(sets / 2).max(1)), Round(sets / 2));
        let skip_after = match self.skip_after {
            None => skips.then_some(latest),
            Some(_) if !skips || family != Family::Mitchell => return Err(SettingsError::NoSkip),
            Some(given) if (earliest..=latest).contains(&given) => Some(given),
            Some(given) => return Err(SettingsError::Skip { given, earliest, latest }),
        };

        let ew_offset = match (self.numbering, family == Family::Hesitation) {
            (None | Some(Numbering::TwoWinners), false) => None,
            (Some(Numbering::TwoWinners), true) => return Err(SettingsError::TwoWinners),
            (None, true) => Some(tables),
            (Some(Numbering::OneWinner { ew_offset }), _) => {
                Some(ew_offset.map_or(tables, u64::from))
            }
        };
        if let Some(offset) = ew_offset.filter(|&offset| offset < tables) {
            return Err(SettingsError::Offset(offset, tables));
        }

        let absent = match (phantom.map(|seat| (seat.side, seat.table.0)), ew_offset) {
            (None, _) => [0; 2],
            (Some((Side::NorthSouth, table)), None) => [table, 0],
            (Some((Side::EastWest, table)), None) => [0, table],
            (Some((Side::NorthSouth, table)), Some(_)) => [table; 2],
            (Some((Side::EastWest, table)), Some(offset)) => [table + offset; 2],
        };

        Ok(Movement {
            family,
            tables,
            rounds,
            sets,
            boards_per_round: self.boards_per_round.into(),
            skip_after: skip_after.filter(|skip| skip.0 < rounds),
            absent,
            ew_offset,
        })
    }
}

//! Arrow switches, which let one ranking compare North-South with East-West.

mod rounds;
mod tables;

use mitchell_core::{Round, Table};

use crate::field::{Field, Match};
use crate::scores::Scores;
use crate::{Row, Schedule, SetupError};

/// Where the arrows switch. The searches are deterministic, and never switch round 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Switching {
    /// Nowhere.
    None,
    /// In the whole rounds with the lowest sd found: of all choices, up to 15 rounds. Ties go to
    /// fewer rounds, then to later ones.
    Simple,
    /// Table by table, which is fairer still and takes up to two seconds to find.
    Best,
    /// In exactly these rounds.
    Rounds(Vec<Round>),
}

impl Schedule {
    /// Switches the arrows of a one-winner schedule, in place of any switches that it has. Whole rounds
    /// leave a hesitation's last table alone.
    pub fn switch(&mut self, switching: &Switching) -> Result<(), SetupError> {
        if !self.has_one_winner() && *switching != Switching::None {
            return Err(SetupError::TwoWinners);
        }
        if let Switching::Rounds(rounds) = switching {
            rounds.iter().try_for_each(|&round| self.index(round, Table(1)).map(drop))?;
        }
        self.grid.iter_mut().filter(|row| row.switched).for_each(Row::switch);
        let rounds = match switching {
            Switching::None => return Ok(()),
            Switching::Rounds(rounds) => rounds.clone(),
            Switching::Simple | Switching::Best => self.fairest_rounds(&Field::new(self)?),
        };
        let pivot = self.pivot;
        self.grid
            .iter_mut()
            .filter(|row| rounds.contains(&row.round) && row.table != pivot)
            .for_each(Row::switch);

        if *switching == Switching::Best {
            let mut field = Field::new(self)?;
            let scores = Scores::new(&field);
            field.matches.retain(|at| self.grid[at.row].round > Round(1));
            tables::search(scores, &field.matches).for_each(|at| self.grid[at.row].switch());
            self.grid
                .iter_mut()
                .filter(|row| row.switched && row.play().is_none())
                .for_each(Row::switch);
        }
        Ok(())
    }

    fn fairest_rounds(&self, field: &Field) -> Vec<Round> {
        let mut by_round: Vec<Vec<Match>> = vec![Vec::new(); self.rounds() as usize];
        for at in field.matches.iter().filter(|at| self.grid[at.row].table != self.pivot) {
            by_round[self.grid[at.row].round.0 as usize - 1].push(*at);
        }
        let chosen = rounds::search(Scores::new(field), &by_round[1..]);
        (2..=self.rounds()).filter(|round| chosen >> (round - 2) & 1 == 1).map(Round).collect()
    }
}

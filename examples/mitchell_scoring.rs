//! The movement module of a scoring app. The app's database holds the evening as JSON; each table's
//! device asks what is due, and each result is checked before it is scored.

use std::error::Error;

use mitchell_director::mitchell_core::{Board, Pair, Round, Table};
use mitchell_director::{Incident, Mishap, Schedule, Wishes, plan, repair};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A row of the database.
struct Session(String);

impl Session {
    fn start(pairs: u32) -> Result<Self> {
        Ok(Self(serde_json::to_string(&plan(&Wishes::new(pairs))?[0].schedule)?))
    }

    fn movement(&self) -> Result<Schedule> {
        Ok(serde_json::from_str(&self.0)?)
    }

    /// What a table's device shows.
    fn screen(&self, round: Round, table: Table) -> Result<String> {
        Ok(self.movement()?.at(round, table)?.to_string())
    }

    /// The pairs that a result belongs to, if that board is due at that table.
    fn accept(&self, round: Round, table: Table, board: Board) -> Result<Option<[Pair; 2]>> {
        let movement = self.movement()?;
        let mut playing = movement.who(round, board)?;
        Ok(playing.find(|row| row.table == table).and_then(|row| row.opponents()))
    }

    /// Amends the evening, and returns what the director should announce.
    fn report(&mut self, after: Round, incident: Incident) -> Result<String> {
        let fix = repair(&self.movement()?, &Mishap::new(after, vec![incident]))?;
        self.0 = serde_json::to_string(&fix.evening)?;
        Ok(fix.to_string())
    }
}

fn main() -> Result<()> {
    let (mut session, round, table) = (Session::start(22)?, Round(4), Table(1));
    println!("{}", session.screen(round, table)?);

    let played = vec![Board(13), Board(14), Board(15)];
    if session.accept(round, table, played[0])?.is_none() {
        println!("{}", session.report(round, Incident::Played(round, table, played))?);
    }
    println!("{}", session.screen(Round(5), table)?);
    Ok(())
}

#[test]
fn a_wrong_board_is_accepted_once_it_is_reported() -> Result<()> {
    let (mut session, round, table) = (Session::start(22)?, Round(4), Table(1));
    assert_eq!(session.screen(Round(5), table)?, "round 5, table 1: NS1 v EW8, boards 13-15");
    assert_eq!(session.accept(round, table, Board(13))?, None);

    let played = Incident::Played(round, table, vec![Board(13), Board(14), Board(15)]);
    assert!(session.report(round, played)?.contains("To lose no boards"));
    assert_eq!(session.accept(round, table, Board(13))?, Some(["NS1".parse()?, "EW9".parse()?]));
    assert_eq!(session.accept(Round(5), table, Board(13))?, None);
    Ok(())
}

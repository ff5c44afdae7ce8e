use std::io::Write;
use std::num::NonZeroU64;
use std::ops::Bound::{Excluded, Unbounded};

use cli_support::{END_OF_INPUT, Failure, Input, Result, Stdout, positive};
use martti_core::{Call, Game, Player, Turn, Violation};

/// The most calls to show between two of yours, and how many to show of more.
const MAX_CALLS: u64 = 40;
const LAST_CALLS: u64 = 5;

/// Practise at the terminal; the program plays the other seats
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// How many players sit in the ring
    #[arg(value_parser = positive)]
    players: NonZeroU64,
    /// Your seat
    #[arg(long, value_parser = positive, default_value = "1")]
    seat: NonZeroU64,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result {
        let Self { players, seat } = self;
        if seat > players {
            return Err(Failure::Usage(format!(
                "there is no seat {seat}: --seat must be from 1 to {players}"
            )));
        }
        out.ignore_closed_pipe();
        writeln!(
            out,
            "You are player {seat} of {players}. Type the number, or m to shout. {END_OF_INPUT} ends."
        )?;
        let (game, you) = (players.into(), Player(seat.get()));
        let mut practice = Practice { game, you, right: 0, keyboard: Input::stdin(), out };
        let ending = practice.play();
        if let Ok(()) | Err(Failure::Fault) = ending {
            let Practice { right, out, .. } = practice;
            let calls = if right == 1 { "call" } else { "calls" };
            writeln!(out, "\nYou got {right} {calls} right.")?;
        }
        ending
    }
}

struct Practice<'a> {
    game: Game,
    you: Player,
    right: u64,
    keyboard: Input,
    out: &'a mut Stdout,
}

impl Practice<'_> {
    fn play(&mut self) -> Result {
        let mut played = 0;
        while let Some(yours) = self.game.first_turn_of(self.you, (Excluded(played), Unbounded)) {
            self.play_others(played + 1, yours.number)?;
            let Some(call) = self.ask()? else { return Ok(()) };
            if call != yours.call {
                let violation = Violation::Slip { player: self.you, call, due: yours };
                writeln!(self.out, "You drink! On turn {}, {violation}.", yours.number)?;
                return Err(Failure::Fault);
            }
            (played, self.right) = (yours.number, self.right + 1);
        }
        Ok(writeln!(self.out, "The count ends at {} before it comes round to you.", u64::MAX)?)
    }

    fn play_others(&mut self, mut first: u64, yours: u64) -> Result {
        if yours - first > MAX_CALLS {
            let shown = yours - LAST_CALLS;
            writeln!(self.out, "(The others play turns {first} to {}, and then:)", shown - 1)?;
            first = shown;
        }
        for Turn { player, call, .. } in self.game.turns(first..yours) {
            writeln!(self.out, "Player {player}: {call}")?;
        }
        Ok(())
    }

    /// Your call, unless the input ends first.
    fn ask(&mut self) -> Result<Option<Call>> {
        loop {
            write!(self.out, "You: ")?;
            self.out.flush()?;
            let Some((_, typed)) = self.keyboard.line()? else { return Ok(None) };
            // A terminal has already shown what was typed.
            if !self.keyboard.is_terminal() {
                writeln!(self.out, "{}", typed.trim().escape_debug())?;
            }
            match typed.parse() {
                Ok(call) => return Ok(Some(call)),
                Err(_) if typed.trim().is_empty() => {}
                Err(hint) => writeln!(self.out, "Try again: {hint}.")?,
            }
        }
    }
}

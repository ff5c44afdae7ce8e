use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::num::NonZeroU64;

use cli_support::{Failure, Result, Stdout, positive};
use martti_core::{Call, Player, Referee, Turn};

/// The longest answer, in bytes.
const MAX_ANSWER: usize = 1024;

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
        writeln!(
            out,
            "You are player {seat} of {players}. Type the number, or m to shout. Ctrl-D ends."
        )?;
        let referee = Referee::new(players.into(), None);
        let mut practice = Practice { referee, you: Player(seat.get()), right: 0, out };
        let ending = practice.play();
        if let Ok(()) | Err(Failure::Fault) = ending {
            let Practice { right, out, .. } = practice;
            writeln!(
                out,
                "\nYou got {right} {} right.",
                if right == 1 { "call" } else { "calls" }
            )?;
        }
        ending
    }
}

struct Practice<'a> {
    referee: Referee,
    you: Player,
    right: u64,
    out: &'a mut Stdout,
}

impl Practice<'_> {
    // Not through `Input`, whose look for a byte-order mark would hold back a short first answer.
    fn play(&mut self) -> Result {
        loop {
            self.prompt()?;
            let mut line = Vec::new();
            let mut stdin = io::stdin().lock().take(MAX_ANSWER as u64 + 1);
            match stdin.read_until(b'\n', &mut line).map_err(Failure::usage)? {
                0 => return Ok(()),
                1..=MAX_ANSWER => {
                    self.answer(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'))?
                }
                _ => {
                    return Err(Failure::Usage(format!(
                        "an answer can have {MAX_ANSWER} bytes at most"
                    )));
                }
            }
        }
    }

    /// Plays the other seats up to your turn.
    fn prompt(&mut self) -> io::Result<()> {
        while let Some(Turn { player, call, .. }) = self.referee.due()
            && player != self.you
            && self.referee.hear(player, call).is_ok()
        {
            writeln!(self.out, "Player {player}: {call}")?;
        }
        write!(self.out, "You: ")?;
        self.out.flush()
    }

    fn answer(&mut self, typed: &str) -> Result {
        // A terminal has already shown what was typed.
        if !io::stdin().is_terminal() {
            writeln!(self.out, "{}", typed.trim().escape_debug())?;
        }
        match typed.parse::<Call>().map(|call| self.referee.hear(self.you, call)) {
            Ok(Ok(_)) => self.right += 1,
            Ok(Err(violation)) => {
                writeln!(self.out, "You drink! On turn {}, {violation}.", violation.turn())?;
                return Err(Failure::Fault);
            }
            Err(_) if typed.trim().is_empty() => {}
            Err(hint) => writeln!(self.out, "Try again: {hint}.")?,
        }
        Ok(())
    }
}

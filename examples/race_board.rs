//! A race played with real dice: type each throw, and it keeps the score.
//!
//! The board is saved after every throw, so `race_board game.json Ann Bo` may be left and resumed.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::{env, fs};

use race_core::{LiveGame, Names, Rules, Settings};
use serde::{Deserialize, Serialize};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
struct Board {
    names: Names<String>,
    game: LiveGame,
}

impl Board {
    fn new(names: Vec<String>, target: u16) -> Result<Self> {
        let game = LiveGame::new(Settings::new(names.len(), target, Rules::default())?);
        Ok(Self { names: Names::new(names)?, game })
    }

    /// What a typed throw does.
    fn throw(&mut self, line: &str) -> Result<String> {
        let events = self.game.throw(line.parse()?)?;
        Ok(events.map(|event| format!("{}\n", event.named(&self.names))).collect())
    }

    fn prompt(&self) -> Option<String> {
        let seat = self.game.thrower()?;
        let points = self.game.state().racer(seat)?.points;
        Some(format!("{} has {points} and throws:", self.names.of(seat)))
    }
}

fn main() -> Result<()> {
    let mut args = env::args().skip(1);
    let path = args.next().ok_or("usage: race_board FILE NAME...")?;
    let mut board = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Board::new(args.collect(), Settings::default().target())?
        }
        saved => serde_json::from_slice(&saved?)?,
    };
    let mut lines = io::stdin().lines();
    while let Some(prompt) = board.prompt() {
        println!("{prompt}");
        let Some(line) = lines.next() else { break };
        match board.throw(&line?) {
            Ok(events) => print!("{events}"),
            Err(error) => println!("{error}"),
        }
        fs::write(&path, serde_json::to_vec(&board)?)?;
    }
    Ok(())
}

#[test]
fn a_game_survives_slips_and_being_put_away() -> Result<()> {
    let mut board = Board::new(vec!["Ann".into(), "Bo".into()], 15)?;
    board.throw("4 5")?;
    board.throw("3 6")?;
    assert!(board.throw("3 7").is_err());
    assert!(board.throw("3 4")?.ends_with("Ann gives up dice\nBo gives up dice\n"));

    let mut board: Board = serde_json::from_str(&serde_json::to_string(&board)?)?;
    assert_eq!(board.prompt().as_deref(), Some("Ann has 0 and throws:"));
    assert!(board.throw("1 4")?.starts_with("   4/Ann/5/0\n"));
    assert_eq!(board.throw("2 5")?, "   5/Bo/7/15\nBo wins\n");
    assert_eq!(board.prompt(), None);
    Ok(())
}

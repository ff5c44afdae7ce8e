//! Plays twenty turns for five players, then looks far ahead.

use martti_core::{Game, NoPlayers, count_shouts};

fn main() -> Result<(), NoPlayers> {
    let game = Game::new(5)?;
    for turn in game.turns(1..=20).chain(game.turns(u64::MAX - 2..)) {
        println!("{:>20}  {turn}", turn.number);
    }
    println!("The whole game has {} shouts.", count_shouts(..));
    Ok(())
}

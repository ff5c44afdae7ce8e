//! A chat bot that hosts Martti. It keeps nothing in memory between messages: the room is JSON.
//!
//! Type lines such as `Aino: join`, `Aino: 1`, `Bo: Martti Suosalo!` and `Bo: leave`.

use std::error::Error;

use martti_core::{Call, Direction, Game, Player, Referee, ViolationKind};
use serde::{Deserialize, Serialize};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Default, Serialize, Deserialize)]
struct Room {
    /// The ring, clockwise.
    names: Vec<String>,
    referee: Option<Referee>,
}

impl Room {
    /// The bot's reply, if it has one.
    fn hear(&mut self, name: &str, text: &str) -> Result<Option<String>> {
        let index = self.names.iter().position(|seated| seated == name);
        match (index, &mut self.referee, text) {
            (None, referee, "join") => {
                match referee {
                    Some(referee) => referee.join(Player::from_index(self.names.len()))?,
                    None => *referee = Some(Referee::new(Game::new(1)?, None)),
                }
                self.names.push(name.to_owned());
            }
            (Some(_), _, "leave") if self.names.len() == 1 => *self = Self::default(),
            (Some(index), Some(referee), "leave") => {
                referee.leave(Player::from_index(index))?;
                self.names.remove(index);
            }
            (Some(index), Some(referee), _) => {
                // Anything but a call is small talk.
                let Ok(call) = text.parse::<Call>() else { return Ok(None) };
                let player = Player::from_index(index);
                let Err(violation) = referee.hear(player, call) else { return Ok(None) };
                // The loser starts the count again.
                let fresh = Referee::new(referee.game(), None);
                *referee = fresh.starting_at(1, player, Direction::Clockwise)?;
                let why = match (violation.kind(), violation.due()) {
                    (ViolationKind::OutOfTurn, Some(due)) => {
                        format!("it was {}'s turn", self.name(due.player))
                    }
                    (_, Some(due)) => format!("the call was {}", due.call),
                    (_, None) => violation.to_string(),
                };
                return Ok(Some(format!("{name} drinks: {why}. {name} starts from 1.")));
            }
            _ => return Ok(None),
        }
        let due = self.referee.as_ref().and_then(Referee::due);
        Ok(due.map(|due| format!("{} is next.", self.name(due.player))))
    }

    fn name(&self, player: Player) -> &str {
        player.index().and_then(|index| self.names.get(index)).map_or("nobody", String::as_str)
    }
}

/// Loads the room, hands it a line of chat, and stores it again.
fn reply(stored: &mut String, line: &str) -> Result<Option<String>> {
    let Some((name, text)) = line.split_once(':') else { return Ok(None) };
    let mut room = if stored.is_empty() { Room::default() } else { serde_json::from_str(stored)? };
    let reply = room.hear(name.trim(), text.trim())?;
    *stored = serde_json::to_string(&room)?;
    Ok(reply)
}

fn main() -> Result<()> {
    let mut stored = String::new();
    for line in std::io::stdin().lines() {
        if let Some(reply) = reply(&mut stored, &line?)? {
            println!("{reply}");
        }
    }
    Ok(())
}

#[test]
fn an_evening() {
    let mut stored = String::new();
    for (line, expected) in [
        ("Aino: join", "Aino is next."),
        ("Bo: join", "Aino is next."),
        ("Aino: 1", ""),
        ("Bo: 2.", ""),
        ("Cai: 3", ""),
        ("Cai: join", "Cai is next."),
        ("Cai: 3", ""),
        ("Bo: who is next?", ""),
        ("Aino: leave", "Bo is next."),
        ("Bo: 4", ""),
        ("Cai: 5", ""),
        ("Bo: 6", ""),
        ("Cai: Martti Suosalo!", ""),
        ("Cai: 8", "Cai drinks: it was Bo's turn. Cai starts from 1."),
        ("Cai: 1", ""),
        ("Bo: m", "Bo drinks: the call was 2. Bo starts from 1."),
        ("Bo: leave", "Cai is next."),
        ("Cai: leave", ""),
        ("Bo: join", "Bo is next."),
    ] {
        assert_eq!(reply(&mut stored, line).unwrap().unwrap_or_default(), expected, "{line}");
    }
}

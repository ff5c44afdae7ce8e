use crate::{Format, Violation};

/// The judgement of a readable transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Verdict {
    /// No rule was broken.
    Flawless {
        /// How far the count came.
        turns: u64,
    },
    /// A rule was broken.
    Broken {
        /// Where, from 1. For a game that stops early, the line of its last turn.
        line: u64,
        /// The first violation.
        violation: Violation,
    },
}

/// Why a transcript cannot be judged. Lines count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A line is not a turn, though it looks like one or comes where only a turn can.
    #[error("line {line}: expected a turn such as {}", example(*.format))]
    Unreadable {
        /// The line.
        line: u64,
        /// The format of the transcript, or else the one that the line resembles.
        format: Format,
    },
    /// A piece ended within this line, which is too long to hold until the next.
    #[error("line {0}: a line of over 256 bytes must come in one piece")]
    SplitLine(u64),
    /// This line is nearly a header.
    #[error(
        "line {0}: expected a header such as \"nPlayers: 5 nRounds: 20\" or \"turn,player,call\""
    )]
    BadHeader(u64),
    /// This line is a turn, and the players are not known.
    #[error("line {0}: no header such as \"nPlayers: 5 nRounds: 20\" comes before the first turn")]
    NoHeader(u64),
    /// This line is a turn in a format that does not give the players, and none were expected.
    #[error("line {0}: a transcript in this format does not say how many players there are")]
    NoPlayersGiven(u64),
    /// The header on this line has no players.
    #[error("line {0}: the header must give 1 or more players")]
    NoPlayers(u64),
    /// The header contradicts the players expected.
    #[error("line {line}: the header has {found} players, not {expected}")]
    OtherPlayers {
        /// The header's line.
        line: u64,
        /// The header's players.
        found: u64,
        /// The players given to [`Checker::new`](crate::Checker::new).
        expected: u64,
    },
    /// The header ends the game before the turn that the transcript should start at.
    #[error("line {line}: the header ends the game at turn {last}, before turn {first}")]
    EndsBeforeStart {
        /// The header's line.
        line: u64,
        /// The header's last turn.
        last: u64,
        /// The turn given to [`Checker::starting_at`](crate::Checker::starting_at).
        first: u64,
    },
    /// The first row of CSV or JSON lines is numbered as another turn than the first expected.
    #[error("line {line}: the transcript starts at turn {found}, not {expected}")]
    OtherStart {
        /// The row's line.
        line: u64,
        /// The row's turn.
        found: u64,
        /// The turn that the transcript should start at.
        expected: u64,
    },
    /// A row has the right player and call, but its `turn` or `reverses` is wrong.
    #[error("line {line}: the call is right for turn {turn}, but the \"{field}\" field is not")]
    WrongField {
        /// The row's line.
        line: u64,
        /// The turn that was due.
        turn: u64,
        /// The field's name.
        field: &'static str,
    },
    /// No line is a turn.
    #[error("no line is a turn such as P: 1 \"1\"")]
    NoTurns,
}

fn example(format: Format) -> &'static str {
    match format {
        Format::Text => r#"P: 1 "6" or P: 2 "Martti Suosalo""#,
        Format::Csv => "6,1,6 or 7,2,Martti Suosalo",
        Format::Jsonl => r#"{"turn":7,"player":2,"shout":true,"reverses":false}"#,
    }
}

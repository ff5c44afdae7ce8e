//! The options that say what went wrong.

use cli_support::count;
use mitchell_core::{Board, Pair, Round, Table};
use mitchell_director::Incident;

use crate::parse::{range, round};

#[derive(clap::Args)]
#[command(next_help_heading = "Incidents")]
pub struct Incidents {
    /// A table played these boards, as in 2:4:16-18 or 2:4:14,15,17
    #[arg(long, value_name = "ROUND:TABLE:BOARDS", value_parser = played)]
    played: Vec<Incident>,
    /// A pair changed places with the one due at this table, as in 3:5:EW7
    #[arg(long, value_name = "ROUND:TABLE:PAIR", value_parser = seated)]
    seated: Vec<Incident>,
    /// When East-West really skipped, if not as scheduled
    #[arg(long, value_name = "ROUND|none", value_parser = skipped)]
    skipped_after: Vec<Incident>,
    /// In a share-relay, the table that the relay really stood after; none if nobody shared either
    #[arg(long, value_name = "TABLE|none", value_parser = relay)]
    relay: Option<Incident>,
    /// This pair goes home
    #[arg(long, value_name = "PAIR")]
    left: Vec<Pair>,
    /// A pair has come: it takes an empty seat, or else roves
    #[arg(long, action = clap::ArgAction::Count)]
    late: u8,
    /// Time runs out: this round will be the last
    #[arg(long, value_name = "ROUND", value_parser = round)]
    stop_after: Option<Round>,
}

impl Incidents {
    pub fn into_list(self) -> Vec<Incident> {
        let Incidents { played, seated, skipped_after, relay, left, late, stop_after } = self;
        ([played, seated, skipped_after].into_iter().flatten())
            .chain(relay)
            .chain(left.into_iter().map(Incident::Left))
            .chain((0..late).map(|_| Incident::Late))
            .chain(stop_after.map(Incident::StopAfter))
            .collect()
    }
}

type Parsed<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn place(text: &str) -> Parsed<(Round, Table, &str)> {
    match text.split(':').collect::<Vec<_>>()[..] {
        [when, table, what] => Ok((round(when)?, Table(count(table)?), what)),
        _ => Err("expected three parts with colons between them".into()),
    }
}

fn played(text: &str) -> Parsed<Incident> {
    let (round, table, list) = place(text)?;
    let mut boards = Vec::new();
    for part in list.split(',') {
        let run = range(part)?;
        if run.is_empty() || run.end() - run.start() >= 1000 {
            return Err(format!("{part} is no run of boards that a table could play").into());
        }
        boards.extend(run.map(|board| Board(board.into())));
    }
    Ok(Incident::Played(round, table, boards))
}

fn seated(text: &str) -> Parsed<Incident> {
    let (round, table, pair) = place(text)?;
    Ok(Incident::Seated(round, table, pair.parse()?))
}

fn number_or_none(text: &str) -> Parsed<Option<u64>> {
    Ok(if text.eq_ignore_ascii_case("none") { None } else { Some(count(text)?) })
}

fn skipped(text: &str) -> Parsed<Incident> {
    Ok(Incident::SkippedAfter(number_or_none(text)?.map(Round)))
}

fn relay(text: &str) -> Parsed<Incident> {
    Ok(Incident::Relay(number_or_none(text)?.map(Table)))
}

use mitchell_core::{Pair, Round, Side, Table};

use super::route::Routes;
use crate::prose::{capitalised, named, numbered};
use crate::{Row, Schedule};

pub(super) struct TableCard {
    pub(super) table: Table,
    pub(super) rounds: Vec<TableRound>,
}

pub(super) struct TableRound {
    pub(super) round: Round,
    pub(super) switched: bool,
    /// North-South and East-West.
    pub(super) seats: [Place; 2],
    /// `None` for a sit-out.
    pub(super) boards: Option<String>,
    pub(super) shared_with: Option<String>,
    pub(super) boards_go: String,
}

#[derive(Default)]
pub(super) struct Place {
    pub(super) number: String,
    pub(super) goes: String,
    pub(super) skips: bool,
}

impl TableCard {
    pub(super) fn all(schedule: &Schedule, routes: &Routes) -> Vec<Self> {
        let seat = |row: &Row, pair: Pair| {
            let (goes, skips) = routes.pair(row, pair);
            Place { number: pair.number.to_string(), goes, skips }
        };
        let round = |row: &Row| {
            let others: Vec<_> = row
                .play()
                .into_iter()
                .flat_map(|play| schedule.sharing(play))
                .map(|table| table.0)
                .collect();
            TableRound {
                round: row.round,
                switched: row.switched && row.play().is_some(),
                seats: Side::BOTH
                    .map(|side| row.seat(side).map(|pair| seat(row, pair)).unwrap_or_default()),
                boards: row.play().map(|play| play.boards.to_string()),
                shared_with: (!others.is_empty()).then(|| numbered("table", others)),
                boards_go: routes.boards(row),
            }
        };
        let card = |table: u64| Self {
            table: Table(table + 1),
            rounds: schedule.each_round().map(|rows| round(&rows[table as usize])).collect(),
        };
        (0..schedule.tables()).map(card).collect()
    }
}

pub(super) struct PairCard {
    pub(super) name: String,
    pub(super) rounds: Vec<PairRound>,
}

pub(super) struct PairRound {
    pub(super) round: Round,
    pub(super) table: String,
    pub(super) switched: bool,
    /// Direction, opponents and boards; `None` for a sit-out.
    pub(super) play: Option<(Side, u64, String)>,
}

impl PairCard {
    pub(super) fn all(routes: &Routes) -> Vec<Self> {
        let round = |pair, row: &Row| PairRound {
            round: row.round,
            table: row.table.map(|table| table.to_string()).unwrap_or_default(),
            switched: row.switched,
            play: row.play().zip(row.side_of(pair)).map(|(play, side)| {
                (side, play.pairs[side.opposite() as usize].number, play.boards.to_string())
            }),
        };
        let card = |(&pair, rows): (&Pair, &Vec<Row>)| Self {
            name: capitalised(named(pair)),
            rounds: rows.iter().map(|row| round(pair, row)).collect(),
        };
        routes.evenings.iter().map(card).collect()
    }
}

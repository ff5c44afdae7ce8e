//! A table's moves in words: the usual ones, and the exceptions.

use mitchell_core::{Pair, Round, Side, Table};

use super::route::{BoardMove, PairMove, Routes};
use crate::schedule::row::Row;
use crate::words::{self, capitalised, counted, named};

/// What a table does in most of the rounds to come.
pub(super) struct Usual<'a> {
    routes: &'a Routes<'a>,
    /// Where arrows switch round a stationary pair, directions do not tell who moves.
    host: Option<Pair>,
    /// For each role that has any move to make, the usual one if there is any.
    pairs: Vec<(Role, Option<PairMove>)>,
    boards: Option<Option<BoardMove>>,
    /// The tables that it shares with whenever it plays.
    partners: Vec<Table>,
    is_fed_by_a_relay: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plays(Side),
    Host(Pair),
    Visitor,
}

/// One of the usual moves.
pub(super) struct Headline {
    pub(super) who: String,
    pub(super) goes: String,
    pub(super) detail: Option<String>,
}

impl<'a> Usual<'a> {
    /// From every row of one table.
    pub(super) fn new(routes: &'a Routes<'a>, rows: &[&Row]) -> Self {
        let schedule = routes.schedule;
        let host = schedule.host(rows[0].table).filter(|_| rows.iter().any(|row| row.switched));
        let roles = host.map_or(Side::BOTH.map(Role::Plays), |it| [Role::Host(it), Role::Visitor]);
        let moves = rows.iter().flat_map(|row| {
            routes.pairs_from(row).into_iter().map(|(pair, go)| (role(host, row, pair), go))
        });
        let moves: Vec<_> = moves.collect();
        let pairs = roles.into_iter().filter_map(|role| {
            let own: Vec<_> = moves.iter().filter(|at| at.0 == Some(role)).map(|at| at.1).collect();
            let recurs = |go: &PairMove| {
                matches!(go, PairMove::Stay | PairMove::ChangeChairs(_) | PairMove::To(..))
            };
            (!own.is_empty()).then(|| (role, commonest(&own, recurs)))
        });

        let boards = rows.iter().flat_map(|row| routes.boards_from(row)).map(|(_, go)| go);
        let boards: Vec<_> = boards.filter(|go| *go != BoardMove::Finished).collect();

        let to_come = rows.iter().filter(|row| !schedule.is_over(row.round));
        let plays = to_come.clone().filter(|row| row.is_played());
        let mut partners = plays.map(|row| Vec::from_iter(schedule.sharing(row)));
        let partners = partners.next().filter(|first| partners.all(|other| other == *first));
        let mut later = to_come.skip(1).filter(|row| routes.has_boards(row)).peekable();
        Self {
            routes,
            host,
            pairs: pairs.collect(),
            boards: (!boards.is_empty()).then(|| commonest(&boards, |_| true)),
            partners: partners.unwrap_or_default(),
            is_fed_by_a_relay: later.peek().is_some()
                && later.all(|row| routes.is_fed_by_a_relay(row)),
        }
    }

    pub(super) fn headlines(&self) -> Vec<Headline> {
        let headline = |who, goes: Option<String>, detail| Headline {
            who: capitalised(who),
            goes: goes.map_or("See below".to_owned(), capitalised),
            detail,
        };
        let pairs = self.pairs.iter().map(|&(role, go)| {
            let who = match role {
                Role::Plays(Side::NorthSouth) => "North-South".to_owned(),
                Role::Plays(Side::EastWest) => "East-West".to_owned(),
                Role::Host(pair) => named(pair),
                Role::Visitor => "moving pair".to_owned(),
            };
            headline(who, go.map(pair_goes), None)
        });
        let boards = self.boards.iter().map(|go| match go {
            Some(BoardMove::Relay { rounds, tables }) => {
                let (tables, rounds) = (words::tables(tables.clone()), counted(*rounds, "round"));
                let detail = format!("for {tables}, after {rounds}");
                headline("boards".to_owned(), Some("relay".to_owned()), Some(detail))
            }
            _ => headline("boards".to_owned(), go.as_ref().map(|go| boards_go(go, Round(0))), None),
        });
        pairs.chain(boards).collect()
    }

    /// What else holds in every round.
    pub(super) fn standing_orders(&self) -> Vec<String> {
        let relay = self.is_fed_by_a_relay.then(|| "Take new boards from the relay.".to_owned());
        let share = format!("Share boards with {}.", words::tables(self.partners.clone()));
        relay.into_iter().chain((!self.partners.is_empty()).then_some(share)).collect()
    }

    /// What is unusual in playing a round.
    pub(super) fn during(&self, row: &Row) -> Vec<String> {
        let schedule = self.routes.schedule;
        if schedule.is_over(row.round) || !row.is_played() {
            return Vec::new();
        }
        let partners: Vec<_> = schedule.sharing(row).collect();
        let notes = [
            (!row.omit.is_empty())
                .then(|| format!("Leave out {}.", words::boards(row.omit.iter()))),
            (schedule.replaced(row).is_some_and(|first| first.copy != row.copy))
                .then(|| format!("Use copy {}.", row.copy + 1)),
            (!self.is_fed_by_a_relay && self.routes.is_fed_by_a_relay(row))
                .then(|| "Boards from the relay.".to_owned()),
            (partners != self.partners).then(|| format!("Share with {}.", words::tables(partners))),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The moves at the end of a round that are not the usual ones.
    pub(super) fn after(&self, row: &Row) -> Vec<String> {
        let pairs = self.routes.pairs_from(row).into_iter();
        let pairs = pairs
            .filter(|&(pair, go)| {
                role(self.host, row, pair)
                    .is_none_or(|role| !self.pairs.contains(&(role, Some(go))))
            })
            .map(|(pair, go)| format!("{}: {}.", named(pair), pair_goes(go)));

        let usual = self.boards.as_ref().and_then(Option::as_ref);
        let boards = self.routes.boards_from(row);
        let is_usual = |go: &BoardMove| match (go, usual) {
            // Boards that nobody needs again may as well lie on the relay.
            (BoardMove::Finished, Some(BoardMove::Relay { .. })) => true,
            _ => Some(go) == usual,
        };
        let parted = boards.len() > 1;
        let boards = boards.iter().filter(|(_, go)| parted || !is_usual(go)).map(|(set, go)| {
            let which = if parted { words::boards(set.iter()) } else { "boards".to_owned() };
            format!("{which}: {}.", boards_go(go, row.round))
        });
        let moves = pairs.chain(boards).enumerate();
        moves.map(|(at, go)| if at == 0 { format!("Then {go}") } else { capitalised(go) }).collect()
    }
}

fn role(host: Option<Pair>, row: &Row, pair: Pair) -> Option<Role> {
    match host {
        Some(host) if host == pair => Some(Role::Host(host)),
        Some(_) => Some(Role::Visitor),
        // "North-South" could mean its chairs or its direction, so the pair is named instead.
        None if row.switched => None,
        None => row.side_of(pair).map(Role::Plays),
    }
}

/// The first of the most frequent moves that may be usual, if it is more than a third of them all.
fn commonest<Move: Clone + Eq>(moves: &[Move], may_be: impl Fn(&Move) -> bool) -> Option<Move> {
    let frequency = |go: &&Move| moves.iter().filter(|other| other == go).count();
    let commonest = moves.iter().rev().filter(|go| may_be(go)).max_by_key(frequency);
    commonest.filter(|go| 3 * frequency(go) > moves.len()).cloned()
}

fn pair_goes(go: PairMove) -> String {
    match go {
        PairMove::Stay => "stay".to_owned(),
        PairMove::ChangeChairs(side) => format!("stay, as {side}"),
        PairMove::To(table, side) => format!("table {table} {side}"),
        PairMove::Skip(table, side) => format!("SKIP to table {table} {side}"),
        PairMove::SitOutUntil(round, table, side) => {
            format!("sit out, and go to table {table} {side} for round {round}")
        }
        PairMove::SitOutTheRest => "sit out".to_owned(),
        PairMove::GoHome => "go home".to_owned(),
    }
}

fn boards_go(go: &BoardMove, after: Round) -> String {
    match go {
        BoardMove::Stay => "stay".to_owned(),
        BoardMove::To(tables) => words::tables(tables.clone()),
        BoardMove::Relay { rounds, tables } => {
            format!(
                "relay, for {} in round {}",
                words::tables(tables.clone()),
                after.0 + 1 + rounds
            )
        }
        BoardMove::Finished => "finished".to_owned(),
    }
}

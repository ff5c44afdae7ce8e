//! Howells: movements with one winner, in which all but a few pairs move round one circuit.
//!
//! Every pair plays every set of boards once. Each moving pair follows the pair numbered below it, and
//! each table's boards go up one set a round, so the first round fixes all the others. Directions change
//! only at the tables of the stationary pairs.
//!
//! ```
//! use mitchell_director::howell::Howell;
//!
//! let howell = Howell::stored(4, 7).unwrap();
//! assert!(howell.stationary().eq([(8, 1)]));
//! let third = howell.seating(3, 1);
//! assert_eq!((third.north_south, third.east_west, third.set), (8, 3, 3));
//! ```

mod anneal;
mod arrows;
mod cover;
mod layout;
mod search;
mod shape;
mod starter;
mod stored;

use shape::Shape;

/// A Howell of 2 to 20 tables.
///
/// T tables play from T + 1 to 2T − 1 rounds, and nobody meets twice. There are also 6 rounds at 2 tables
/// and 10 at 3, where every two pairs meet twice.
///
/// Table 1 starts with set 1 and the highest pair against pair 1. The sets rise with the table number, so
/// boards move down a table, through a relay where sets are missed out, and tables that share are
/// neighbours.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Howell {
    shape: Shape,
    starts: Vec<Start>,
}

/// One table in one round. Pairs and sets count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seating {
    /// The pair that sits North-South, after any switch.
    pub north_south: u32,
    /// The pair that sits East-West, after any switch.
    pub east_west: u32,
    /// The set of boards. There are as many sets as rounds.
    pub set: u32,
    /// Whether this table's stationary pair sits East-West. It never does in round 1.
    pub switched: bool,
}

/// A table in the first round. Here, and in all the search, everything counts from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Start {
    north_south: usize,
    east_west: usize,
    set: usize,
    /// A bit for each round in which the table is switched.
    switches: u64,
}

impl Howell {
    /// The [effort](Self::search) that found the stored Howells.
    pub const STORED_EFFORT: u32 = 200;

    /// The tables and rounds of every Howell, in order.
    pub fn shapes() -> impl Iterator<Item = (u32, u32)> + Clone {
        Shape::all().map(|shape| (shape.tables as u32, shape.rounds as u32))
    }

    /// The Howell that the search found for these tables and rounds, if they are one of the
    /// [shapes](Self::shapes). It is the same in every version, so that printed cards stay good.
    pub fn stored(tables: u32, rounds: u32) -> Option<Self> {
        stored::read(Shape::new(tables, rounds)?)
    }

    /// Searches for the Howell with the least sharing, and then the best balance.
    ///
    /// The time grows in step with `effort`, and is a few seconds at most at [`Self::STORED_EFFORT`].
    /// The same arguments give the same Howell on every machine. There is none if they are not one of
    /// the [shapes](Self::shapes), or the effort is too little to find any.
    ///
    /// ```
    /// # use mitchell_director::howell::Howell;
    /// let quick = Howell::search(6, 9, 1).unwrap();
    /// assert!(quick.stationary().map(|(pair, _table)| pair).eq([12, 11, 10]));
    /// ```
    pub fn search(tables: u32, rounds: u32, effort: u32) -> Option<Self> {
        search::search(Shape::new(tables, rounds)?, effort as usize)
    }

    /// How many tables there are.
    pub fn tables(&self) -> u32 {
        self.shape.tables as u32
    }

    /// How many rounds there are, and sets.
    pub fn rounds(&self) -> u32 {
        self.shape.rounds as u32
    }

    /// Who plays what at a table in a round, both from 1. Both go round in a ring: after the last comes
    /// the first again.
    pub fn seating(&self, round: u32, table: u32) -> Seating {
        let Shape { tables, rounds, movers } = self.shape;
        let index = |number: u32, ring: usize| (number as usize % ring + ring - 1) % ring;
        let (round, start) = (index(round, rounds), self.starts[index(table, tables)]);
        let mut pairs = [start.north_south, start.east_west]
            .map(|pair| if pair < movers { (pair + round) % movers } else { pair });
        let switched = start.switches >> round & 1 == 1;
        if switched {
            pairs.reverse();
        }
        let [north_south, east_west] = pairs.map(|pair| pair as u32 + 1);
        Seating { north_south, east_west, set: ((start.set + round) % rounds) as u32 + 1, switched }
    }

    /// Each pair that never moves, and its table. They have the highest numbers, which fall as the
    /// tables rise. In every stored Howell that shares boards, the first is at a table that shares.
    pub fn stationary(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let hosts = self.starts.iter().map(|start| start.north_south).zip(1..);
        hosts.filter(|&(pair, _)| pair >= self.shape.movers).map(|(pair, at)| (pair as u32 + 1, at))
    }
}

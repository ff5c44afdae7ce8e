//! Finds every position in which a throw is due by playing the core's rules.

use std::array::from_fn;

use race_core::{Dice, Seat, Settings, State};

use super::key::{Key, Numbers, place};
use super::values::Value;
use crate::threads::share_out;

/// Throws differ by their sum and by being doubles: nine kinds that are not, and six that are.
const KINDS: usize = 15;
/// The positions that are worth a thread.
pub(super) const PIECE: usize = 2048;

/// Where a throw leads: 4 × a position's number + the place there of whoever threw.
pub(super) type Link = u32;

/// Positions, by number: first those whose values are known, and then those that have links.
pub(super) struct Chain {
    pub(super) players: usize,
    pub(super) known: Vec<Value>,
    /// Most throws add points, so positions with more points come first, and a pass in this order
    /// carries values back through a whole game.
    links: Vec<Vec<[Link; KINDS]>>,
    pub(super) chances: [f64; KINDS],
    pub(super) numbers: Numbers,
}

/// Where each kind of throw leads from a position.
#[derive(Clone, Copy)]
struct Successors {
    keys: [Key; KINDS],
    /// Two bits each.
    places: u32,
}

impl Chain {
    /// Explores from `start`, as far as wins and the positions that `known` has a value for.
    pub(super) fn new(
        settings: Settings,
        start: Key,
        known: &dyn Fn(Key) -> Option<Value>,
    ) -> Self {
        let kind = |dice: &Dice| (dice.is_double(), dice.sum());
        let mut throws: Vec<Dice> = Dice::all().collect();
        throws.sort_by_key(kind);
        let kinds: Vec<&[Dice]> = throws.chunk_by(|a, b| kind(a) == kind(b)).collect();
        let dice = from_fn(|kind| kinds[kind][0]);

        // Until all are found, a number only marks a position as seen.
        let mut numbers = Numbers::new(settings);
        let mut ends = vec![(Key::WON, Value::won(settings.players()))];
        let (mut frontier, mut explored) = (vec![start], Vec::new());
        numbers.set(Key::WON, 0);
        numbers.set(start, 0);
        while !frontier.is_empty() {
            let explore = |&key: &Key| {
                let state = key.state(settings);
                (key.rank(&state), Successors::of(&state, dice))
            };
            let pieces = map_in_pieces(&frontier, explore);
            frontier.clear();
            for &key in pieces.iter().flatten().flat_map(|(_, successors)| &successors.keys) {
                if numbers.get(key).is_none() {
                    numbers.set(key, 0);
                    match known(key) {
                        Some(value) => ends.push((key, value)),
                        None => frontier.push(key),
                    }
                }
            }
            explored.extend(pieces);
        }

        let mut order: Vec<_> =
            explored.iter().flatten().map(|(rank, next)| (*rank, next)).collect();
        order.sort_unstable_by_key(|&(rank, _)| rank);
        let keys = ends.iter().map(|&(key, _)| key).chain(order.iter().map(|(rank, _)| rank.key()));
        keys.enumerate().for_each(|(number, key)| numbers.set(key, number));
        let links = map_in_pieces(&order, |(_, successors)| successors.links(&numbers));
        Self {
            players: settings.players(),
            known: ends.into_iter().map(|(_, value)| value).collect(),
            links,
            chances: from_fn(|kind| kinds[kind].len() as f64 / throws.len() as f64),
            numbers,
        }
    }

    /// How many positions there are.
    pub(super) fn len(&self) -> usize {
        self.known.len() + self.links.iter().map(Vec::len).sum::<usize>()
    }

    /// Visits each position that has links, in order, with its number.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, &[Link; KINDS])) {
        let positions = self.links.iter().flatten().enumerate();
        positions.for_each(|(index, links)| visit(self.known.len() + index, links));
    }

    /// The positions that a pass in order reads before it reaches them.
    pub(super) fn feedback(&self) -> Vec<usize> {
        let mut early = vec![false; self.len()];
        self.for_each(|number, links| {
            let targets = links.iter().map(|&link| link as usize / 4);
            targets.filter(|&target| target >= number).for_each(|target| early[target] = true);
        });
        (0..early.len()).filter(|&number| early[number]).collect()
    }
}

impl Successors {
    fn of(state: &State, dice: [Dice; KINDS]) -> Self {
        // A fresh copy is slow to read, so all are made first.
        let mut states = [*state; KINDS];
        let mut successors = Self { keys: [Key::WON; _], places: 0 };
        for (kind, (next, dice)) in states.iter_mut().zip(dice).enumerate() {
            next.apply(dice);
            while next.must_skip() {
                next.apply(dice);
            }
            if next.winner().is_none() {
                successors.keys[kind] = Key::of(next);
                successors.places |= (place(Seat::FIRST, next) as u32) << (2 * kind);
            }
        }
        successors
    }

    fn links(&self, numbers: &Numbers) -> [Link; KINDS] {
        from_fn(|kind| {
            let number = numbers.get(self.keys[kind]).expect("every successor was numbered");
            4 * number as u32 + (self.places >> (2 * kind) & 3)
        })
    }
}

/// Maps `items` on every core. The pieces of the result are in order.
fn map_in_pieces<T: Sync, U: Send>(items: &[T], map: impl Fn(&T) -> U + Sync) -> Vec<Vec<U>> {
    let made = share_out(items.len() as u64, PIECE as u64, None, |pieces| {
        let made = pieces.map(|piece| {
            (
                piece.start,
                items[piece.start as usize..piece.end as usize].iter().map(&map).collect(),
            )
        });
        Vec::<(u64, Vec<U>)>::from_iter(made)
    });
    let mut pieces = Vec::from_iter(made.into_iter().flatten());
    pieces.sort_unstable_by_key(|&(start, _)| start);
    pieces.into_iter().map(|(_, piece)| piece).collect()
}

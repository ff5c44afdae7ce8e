//! Finds every state in which a throw is due by playing the core's rules.

use std::cmp::Reverse;
use std::collections::VecDeque;

use race_core::{Dice, Settings, State};
use rustc_hash::FxHashMap;

pub(super) const MAX_PLAYERS: usize = 3;

/// Throws differ by their sum and by being doubles: nine kinds that are not, and six that are.
const KINDS: usize = 15;

/// Where a throw leads: a state, and how many seats the dice move on to reach its thrower.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    /// State 0 is a game that the thrower has won.
    pub(super) const WIN: Self = Self(0);

    fn new(state: usize, passes: usize) -> Self {
        Self((state << 2 | passes) as u32)
    }

    pub(super) fn state(self) -> usize {
        self.0 as usize >> 2
    }

    pub(super) fn passes(self) -> usize {
        self.0 as usize & 3
    }
}

pub(super) struct Chain {
    /// For each state. Most throws add points, so states with more points come first, and a pass in
    /// this order carries values back through a whole game.
    pub(super) links: Vec<[Link; KINDS]>,
    pub(super) chances: [f64; KINDS],
    pub(super) start: usize,
}

impl Chain {
    pub(super) fn new(settings: Settings) -> Self {
        let kind = |dice: &Dice| (dice.is_double(), dice.sum());
        let mut throws: Vec<Dice> = Dice::all().collect();
        throws.sort_by_key(kind);
        let kinds: Vec<&[Dice]> = throws.chunk_by(|a, b| kind(a) == kind(b)).collect();

        let start = State::new(settings);
        let mut found = Found::default();
        found.number(&start);
        let (mut links, mut ranks) = (vec![[Link::WIN; KINDS]], vec![(Reverse(u16::MAX), 0, 0)]);
        while let Some(state) = found.unexplored.pop_front() {
            ranks.push(rank(&state));
            links.push(std::array::from_fn(|kind| {
                let dice = kinds[kind][0];
                let (mut next, _) = state.step(dice);
                if next.winner().is_some() {
                    return Link::WIN;
                }
                while next.must_skip() {
                    next = next.step(dice).0;
                }
                Link::new(found.number(&next), place(next.thrower().index(), &state))
            }));
        }
        drop(found);

        let mut order: Vec<usize> = (0..links.len()).collect();
        order.sort_by_cached_key(|&state| ranks[state]);
        let mut numbers = vec![0; order.len()];
        order.iter().enumerate().for_each(|(number, &state)| numbers[state] = number as u32);
        let renumber = |link: Link| Link::new(numbers[link.state()] as usize, link.passes());
        Self {
            links: order.iter().map(|&state| links[state].map(renumber)).collect(),
            chances: std::array::from_fn(|kind| kinds[kind].len() as f64 / throws.len() as f64),
            start: numbers[1] as usize,
        }
    }

    /// The states that a pass in order reads before it reaches them.
    pub(super) fn feedback(&self) -> Vec<usize> {
        let mut early = vec![false; self.links.len()];
        for (state, links) in self.links.iter().enumerate().skip(1) {
            links.iter().for_each(|link| early[link.state()] |= link.state() >= state);
        }
        (0..early.len()).filter(|&state| early[state]).collect()
    }
}

/// The states met so far, numbered from 1. Those that differ only in where the thrower sits are one.
#[derive(Default)]
struct Found {
    /// By the two parts of a [`key`]. Hashing only the first keeps a throw's successors together.
    numbers: FxHashMap<u32, Vec<u32>>,
    count: u32,
    unexplored: VecDeque<State>,
}

impl Found {
    #[inline]
    fn number(&mut self, state: &State) -> usize {
        let (status, points) = key(state);
        let len = || usize::from(state.settings().target()).pow(state.settings().players() as u32);
        let number =
            &mut self.numbers.entry(status).or_insert_with(|| vec![0; len()])[points as usize];
        if *number == 0 {
            self.count += 1;
            *number = self.count;
            self.unexplored.push_back(*state);
        }
        *number as usize
    }
}

/// How many seats after the thrower `seat` is.
#[inline]
fn place(seat: usize, state: &State) -> usize {
    let thrower = state.thrower().index();
    if seat < thrower { seat + state.settings().players() - thrower } else { seat - thrower }
}

/// The players' balances and groundings, and their points, from the thrower on.
#[inline]
fn key(state: &State) -> (u32, u32) {
    let (target, players) = (u32::from(state.settings().target()), state.settings().players());
    let weights = [1, target, target * target];
    state.racers().enumerate().fold((0, 0), |(status, points), (seat, racer)| {
        let digit = players - 1 - place(seat, state);
        let own = u32::from(racer.balance as u8) << 1 | u32::from(racer.grounded);
        (status | own << (9 * digit), points + u32::from(racer.points) * weights[digit])
    })
}

/// Puts a state after those that it usually leads to: the ones with more points and, since a
/// grounded thrower usually just passes the dice, those with fewer grounded players to get past.
fn rank(state: &State) -> (Reverse<u16>, u8, u32) {
    let from_thrower = state.racers().cycle().skip(state.thrower().index()).take(MAX_PLAYERS);
    let grounded = from_thrower.take_while(|racer| racer.grounded).count();
    (Reverse(state.racers().map(|racer| racer.points).sum()), grounded as u8, key(state).1)
}

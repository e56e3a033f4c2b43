//! Cages that open only at a price that the position cannot pay.
//!
//! To open a cage, an officer may have to turn back into a pawn, or a pawn to give back a victim.
//! Here each victim is put on the board and watched too, and a man whom we stop watching is entered
//! in a ledger with the origins that he can have at that moment. Origins hold for a man's whole
//! life. So in a real game all these men, from all knots, have origins of their own, and have made
//! no more pawn captures than there are other men to have been their victims.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::knot::{Key, Knot};
use crate::retro::effort::{Effort, Exhausted};
use crate::retro::refute::facts::{Facts, Past, cheapest};
use crate::retro::unmoves::VICTIMS;
use crate::{Board, Color, Move, Rank, Role, Square, SquareSet};

/// What deducing the facts of a knot and balancing them costs.
const STEP: u64 = 150;
/// Keeps a search under 100 MB.
const MOST_ARRANGEMENTS: usize = 200_000;

/// Men who are not on the watched board.
#[derive(Clone, Default)]
struct Ledger(Vec<(Color, Past)>);

/// The search of one position's knots, one after the other.
pub(super) struct Audit<'a, 'e> {
    facts: &'a Facts,
    knots: &'a [Knot],
    effort: &'a mut Effort<'e>,
    pub arrangements: usize,
}

impl<'a, 'e> Audit<'a, 'e> {
    pub fn new(facts: &'a Facts, knots: &'a [Knot], effort: &'a mut Effort<'e>) -> Audit<'a, 'e> {
        Audit { facts, knots, effort, arrangements: 0 }
    }

    /// Whether the position may be able to pay for opening all its knots.
    pub fn passes(&mut self) -> Result<bool, Exhausted> {
        let watched =
            self.knots.iter().fold(SquareSet::EMPTY, |men, knot| men | knot.board.occupied());
        self.open(0, &Ledger::default().with(self.facts, !watched))
    }

    /// Opens the knots from `index` on, once the men of the earlier ones are among `settled`.
    fn open(&mut self, index: usize, settled: &Ledger) -> Result<bool, Exhausted> {
        let Some(start) = self.knots.get(index) else { return Ok(true) };
        let waiting =
            self.knots[index + 1..].iter().map(|knot| knot.board.occupied() - knot.fixtures());
        let outside = waiting.fold(settled.clone(), |ledger, men| ledger.with(self.facts, men));
        // These stay on the board of every knot, so they never enter a ledger.
        let shared = start.fixtures();

        let mut seen = FxHashMap::from_iter([(start.key(), vec![Ledger::default()])]);
        let mut endings = Vec::new();
        let mut states: Vec<(Key, usize)> = vec![(start.key(), 0)];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, state))) = queue.pop() {
            let (key, place) = states[state];
            for (knot, mut left) in self.predecessors(&Knot::from(key), &seen[&key][place])? {
                let simple = knot.simplified();
                let is_known =
                    |ledgers: &Vec<Ledger>| ledgers.iter().any(|other| other.is_as_easy_as(&left));
                if seen.get(&simple.key()).is_some_and(is_known) {
                    continue;
                }
                let Some(facts) =
                    self.facts_of(&knot)?.filter(|facts| self.balances(facts, &outside, &left))
                else {
                    continue;
                };
                if simple.strays().is_empty() {
                    left = left.with(&facts, !shared);
                    if admit(&mut endings, &left)
                        && self.open(index + 1, &Ledger([&settled.0[..], &left.0].concat()))?
                    {
                        return Ok(true);
                    }
                    continue;
                }
                left = left.with(&facts, !simple.board.occupied());
                let ledgers = seen.entry(simple.key()).or_default();
                if admit(ledgers, &left) {
                    queue.push(Reverse((simple.strays().len(), states.len())));
                    states.push((simple.key(), ledgers.len() - 1));
                    self.arrangements += 1;
                }
            }
            if states.len() > MOST_ARRANGEMENTS {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The knots one retraction earlier, with every victim. Those who can leave at once count as one.
    fn predecessors(
        &mut self,
        knot: &Knot,
        left: &Ledger,
    ) -> Result<Vec<(Knot, Ledger)>, Exhausted> {
        let mut predecessors = Vec::new();
        for (mv, before) in knot.retractions() {
            self.effort.spend(STEP / 4)?;
            let Some(mover) = before.board.piece_at(mv.from()).filter(|_| mv.captured().is_some())
            else {
                predecessors.push((before, left.clone()));
                continue;
            };
            let mut leaver: Option<Past> = None;
            for (square, victim) in victims(&before.board, mv, mover.color()) {
                let mut with_victim = before;
                with_victim.board.put(square, victim.of(!mover.color()));
                if !with_victim.can_spare(square) {
                    predecessors.push((with_victim, left.clone()));
                } else if let Some(facts) = self.facts_of(&with_victim)? {
                    leaver =
                        Some(leaver.map_or(facts.past(square), |past| past.or(facts.past(square))));
                }
            }
            predecessors.extend(
                leaver.map(|past| {
                    (before, Ledger([&left.0[..], &[(!mover.color(), past)]].concat()))
                }),
            );
        }
        Ok(predecessors)
    }

    /// Whether the watched men and those in the two ledgers can all have origins and victims.
    fn balances(&self, watched: &Facts, outside: &Ledger, left: &Ledger) -> bool {
        let absent = |color| {
            outside
                .0
                .iter()
                .chain(&left.0)
                .filter(move |entry| entry.0 == color)
                .map(|entry| entry.1)
        };
        Color::ALL.into_iter().all(|color| {
            let present = watched.board.by_color(color).into_iter().map(|man| watched.past(man));
            let men: Vec<Past> = present.chain(absent(color)).collect();
            // An absent pawn may have captured after the knot's walls fell, so only the walls of
            // the position itself can keep a victim from him.
            let no_victims = absent(!color).count() + self.facts.out_of_reach[!color].len();
            cheapest(&men).is_some_and(|captures| {
                captures.iter().sum::<usize>() + no_victims <= watched.lost(!color)
            })
        })
    }

    fn facts_of(&mut self, knot: &Knot) -> Result<Option<Facts>, Exhausted> {
        self.effort.spend(STEP)?;
        Ok(self.facts.earlier(knot.board, knot.held).ok())
    }
}

/// Whom a pawn's capture may have taken, and where.
fn victims(before: &Board, mv: Move, mover: Color) -> impl Iterator<Item = (Square, Role)> + use<> {
    let height = mv.to().rank().relative_to(mover);
    let passed = mv
        .to()
        .offset(0, -mover.forward())
        .filter(|&square| height == Rank::Sixth && before.piece_at(square).is_none());
    let on_square =
        VICTIMS.into_iter().filter(move |&victim| victim != Role::Pawn || height != Rank::Eighth);
    on_square.map(move |victim| (mv.to(), victim)).chain(passed.map(|square| (square, Role::Pawn)))
}

/// Adds a ledger to a list, unless one there already asks no more.
fn admit(ledgers: &mut Vec<Ledger>, ledger: &Ledger) -> bool {
    let is_new = !ledgers.iter().any(|other| other.is_as_easy_as(ledger));
    if is_new {
        ledgers.push(ledger.clone());
    }
    is_new
}

impl Ledger {
    /// This ledger and the men of `facts` on `squares`.
    fn with(mut self, facts: &Facts, squares: SquareSet) -> Ledger {
        self.0.extend(
            facts.board.men_on(squares).map(|(square, man)| (man.color(), facts.past(square))),
        );
        self
    }

    /// Whether each man here can be paired with one in `other` whose past is no easier.
    fn is_as_easy_as(&self, other: &Ledger) -> bool {
        let mut paired = 0u64;
        self.0.iter().all(|(color, past)| {
            let fits = |&(index, entry): &(usize, &(Color, Past))| {
                paired & (1 << index) == 0 && entry.0 == *color && past.is_as_easy_as(&entry.1)
            };
            other.0.iter().enumerate().find(fits).map(|(index, _)| paired |= 1 << index).is_some()
        })
    }
}

//! Cages that open only at a price that the position cannot pay.
//!
//! To open a cage, an officer may have to turn back into a pawn, or a pawn to give back a victim.
//! Here each victim is put on the board and watched too, and a man whom we stop watching is entered
//! in a [`Ledger`] with the origins that he can have at that moment. Origins hold for a man's whole
//! life. So in a real game all these men, from all knots, have origins of their own, and have made
//! no more pawn captures than there are other men to have been their victims.
//!
//! The game's history of pawn captures counts more finely than the ledger. It has to bear the
//! [`lessons`](super::lessons) of the way: who was denied his home, and who promoted where.
//!
//! One arrangement on the way never occurred: a king who castles with an unwatched rook takes two
//! steps, and is seen on the square that he crosses. Its facts hold all the same. He is not at home
//! there, so the walls are those of the moment after castling, and the square is safe and next to
//! his origin. Nor does he crowd anyone out wrongly, since that square was empty as he set off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::knot::{Key, Knot};
use super::ledger::Ledger;
use super::lessons::Histories;
use crate::retro::analysis::{Facts, Past, cheapest};
use crate::retro::model::VICTIMS;
use crate::retro::refute::context::Context;
use crate::retro::work::{Effort, Limit};
use crate::{Board, Color, Move, Rank, Role, Square, SquareSet, attacks};

/// What deducing the facts of a knot and balancing them costs.
const STEP: u64 = 150;
/// Keeps a search under 60 MB.
const MOST_ARRANGEMENTS: usize = 120_000;

/// The search of one position's knots, one after the other.
pub(super) struct Audit<'a, 'e> {
    facts: &'a Facts,
    effort: &'a mut Effort<'e>,
    pub arrangements: usize,
    histories: Histories<'a>,
}

impl<'a, 'e> Audit<'a, 'e> {
    pub fn new(
        facts: &'a Facts,
        knots: &[Knot],
        effort: &'a mut Effort<'e>,
        context: &'a Context<'a>,
    ) -> Audit<'a, 'e> {
        let histories = Histories::new(facts, free_men(facts, knots), context);
        Audit { facts, effort, arrangements: 0, histories }
    }

    /// Whether the position may be able to pay for opening all its knots.
    pub fn passes(&mut self, knots: &[Knot]) -> Result<bool, Limit> {
        let free = Ledger::default().with_men_on(self.facts, free_men(self.facts, knots));
        self.open(knots, &free, &Ledger::default())
    }

    /// Opens the first knot in every way, and for each of them the rest. The `free` men are in no
    /// knot. The `opened` ones come from earlier knots; some are victims, who may be dead at any
    /// moment of this one, so nothing is denied them.
    fn open(&mut self, knots: &[Knot], free: &Ledger, opened: &Ledger) -> Result<bool, Limit> {
        let [start, waiting @ ..] = knots else {
            return self.histories.bear(&free.lessons, self.effort);
        };
        // These stay on the board of every knot, so they never enter a ledger.
        let shared = start.fixtures();
        let outside = waiting.iter().fold(free.clone(), |ledger, knot| {
            ledger.with_men_on(self.facts, knot.board.occupied() - shared)
        });

        let mut seen = FxHashMap::from_iter([(start.key(), vec![Ledger::default()])]);
        let mut endings = Vec::new();
        let mut states: Vec<(Key, usize)> = vec![(start.key(), 0)];
        let mut queue = BinaryHeap::from([Reverse((start.tightness(), 0))]);
        while let Some(Reverse((_, state))) = queue.pop() {
            let (key, place) = states[state];
            let now = Knot::from(key);
            for (knot, ledger) in self.predecessors(&now, &seen[&key][place])? {
                let simple = knot.simplified();
                let ledger = ledger.watching(simple.board.occupied());
                if seen.get(&simple.key()).is_some_and(|ledgers| !is_new(&ledger, ledgers)) {
                    continue;
                }
                let Some(facts) = self.facts_of(&knot)? else { continue };
                let ledger = ledger.crowded_out(&facts, castling_path(&knot, &now));
                if !self.balances(&facts, &outside.denied_by(&ledger).and(&ledger).and(opened)) {
                    continue;
                }
                let is_open = simple.strays().is_empty();
                let ledger = ledger
                    .with_men_on(&facts, !if is_open { shared } else { simple.board.occupied() });
                let ledgers =
                    if is_open { &mut endings } else { seen.entry(simple.key()).or_default() };
                if !is_new(&ledger, ledgers) {
                    continue;
                }
                if !is_open {
                    queue.push(Reverse((simple.tightness(), states.len())));
                    states.push((simple.key(), ledgers.len()));
                } else if self.open(
                    waiting,
                    &free.denied_by(&ledger),
                    &ledger.clone().and(opened),
                )? {
                    return Ok(true);
                }
                ledgers.push(ledger);
                self.arrangements += 1;
            }
            if states.len() > MOST_ARRANGEMENTS {
                return Err(Limit::Memory);
            }
        }
        Ok(false)
    }

    /// The knots one retraction earlier, with every victim. Those who can leave at once count as one.
    fn predecessors(&mut self, knot: &Knot, ledger: &Ledger) -> Result<Vec<(Knot, Ledger)>, Limit> {
        let mut predecessors = Vec::new();
        for (mv, before) in knot.retractions() {
            self.effort.spend(STEP / 4)?;
            let ledger = ledger.clone().before(mv, &knot.board);
            let Some(pawn) = before.board.piece_at(mv.from()).filter(|_| mv.captured().is_some())
            else {
                predecessors.push((before, ledger));
                continue;
            };
            let mut leaver: Option<Past> = None;
            for (square, victim) in victims(&before.board, mv, pawn.color()) {
                let mut with_victim = before;
                with_victim.board.put(square, victim.of(!pawn.color()));
                if !with_victim.can_spare(square) {
                    predecessors.push((with_victim, ledger.clone().reviving(square)));
                } else if let Some(past) =
                    self.facts_of(&with_victim)?.map(|facts| facts.past(square))
                {
                    leaver = Some(leaver.map_or(past, |other| other.or(past)));
                }
            }
            predecessors.extend(leaver.map(|past| (before, ledger.with(!pawn.color(), past))));
        }
        Ok(predecessors)
    }

    /// Whether the watched and the absent men can all have origins and victims.
    fn balances(&self, watched: &Facts, absent: &Ledger) -> bool {
        Color::ALL.into_iter().all(|color| {
            let present = watched.board.by_color(color).into_iter().map(|man| watched.past(man));
            let men: Vec<Past> = present.chain(absent.pasts(color)).collect();
            // An absent pawn may have captured after the knot's walls fell, so only the walls of
            // the position itself can keep a victim from him.
            let no_victims = absent.pasts(!color).count() + self.facts.out_of_reach[!color].len();
            cheapest(&men).is_some_and(|captures| {
                captures.iter().sum::<usize>() + no_victims <= watched.lost(!color)
            })
        })
    }

    fn facts_of(&mut self, knot: &Knot) -> Result<Option<Facts>, Limit> {
        self.effort.spend(STEP)?;
        Ok(self.facts.earlier(knot.board, knot.held).ok())
    }
}

/// The men who are in no knot.
fn free_men(facts: &Facts, knots: &[Knot]) -> SquareSet {
    knots.iter().fold(facts.board.occupied(), |men, knot| men - knot.board.occupied())
}

/// The squares between king and rook, if castling leads from the knot `before` to the one `after`.
fn castling_path(before: &Knot, after: &Knot) -> SquareSet {
    let castling = before.held.iter().find(|&right| !after.held.contains(right));
    castling.map_or(SquareSet::EMPTY, |it| attacks::between(it.king_from(), it.rook_from()))
}

fn is_new(ledger: &Ledger, known: &[Ledger]) -> bool {
    !known.iter().any(|other| other.is_as_easy_as(ledger))
}

/// Whom a pawn's capture may have taken, and where: on the square he came to, or en passant.
fn victims(before: &Board, mv: Move, mover: Color) -> impl Iterator<Item = (Square, Role)> + use<> {
    let rank = mv.to().rank().relative_to(mover);
    let passed = mv
        .to()
        .offset(0, -mover.forward())
        .filter(|&square| rank == Rank::Sixth && before.piece_at(square).is_none());
    let on_square =
        VICTIMS.into_iter().filter(move |&victim| victim != Role::Pawn || rank != Rank::Eighth);
    on_square.map(move |victim| (mv.to(), victim)).chain(passed.map(|square| (square, Role::Pawn)))
}

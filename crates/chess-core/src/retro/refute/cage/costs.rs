//! Cages that open only by more unpromotions and uncaptures than the position can afford.
//!
//! To open a cage, an officer may have to turn back into a pawn, or a pawn to give back a victim.
//! Here each victim is put on the board and watched too, and a man whom we stop watching joins the
//! [`Unwatched`] with the origins that he can have at that moment. Origins hold for a man's whole
//! life. So in a real game all these men, from all clusters, have origins of their own, and have
//! made no more pawn captures than there are other men to have been their victims.
//!
//! A history of the pawns counts more finely than that. It also has to agree with what the way out
//! shows of the officers' [`births`](super::births): who cannot be original, and who promoted where.
//!
//! One arrangement on the way never occurred: a king who castles with an unwatched rook takes two
//! steps, and is seen on the square that he crosses. Its facts hold all the same. He is not at home
//! there, so the walls are those of the moment after castling, and the square is safe and next to
//! his origin. Nor does he crowd anyone out wrongly, since that square was empty as he set off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::births::HistoryCheck;
use super::cluster::{Cluster, ClusterKey};
use super::unwatched::Unwatched;
use crate::retro::analysis::{Facts, OriginCosts, cheapest};
use crate::retro::model::VICTIMS;
use crate::retro::refute::history_cache::Histories;
use crate::retro::work::{Effort, Limit};
use crate::{Board, Color, Move, Rank, Role, Square, SquareSet, attacks};

/// What deducing the facts of a cluster and balancing them costs.
const STEP: u64 = 150;
/// Keeps a search under 60 MB.
const MOST_ARRANGEMENTS: usize = 120_000;

/// The search of one position's clusters, one after the other.
pub(super) struct CostSearch<'a, 'e> {
    facts: &'a Facts,
    effort: &'a mut Effort<'e>,
    histories: HistoryCheck<'a>,
}

impl<'a, 'e> CostSearch<'a, 'e> {
    pub fn new(
        facts: &'a Facts,
        clusters: &[Cluster],
        effort: &'a mut Effort<'e>,
        histories: Histories<'a>,
    ) -> CostSearch<'a, 'e> {
        let histories = HistoryCheck::new(facts, free_men(facts, clusters), histories);
        CostSearch { facts, effort, histories }
    }

    /// Whether the position may be able to pay for opening all its clusters.
    pub fn passes(&mut self, clusters: &[Cluster]) -> Result<bool, Limit> {
        let free = Unwatched::default().with_men_on(self.facts, free_men(self.facts, clusters));
        self.open(clusters, &free, &Unwatched::default())
    }

    /// Opens the first cluster in every way, and for each of them the rest. The `free` men are in no
    /// cluster. The `opened` ones come from earlier clusters; some are victims, who may be dead at any
    /// moment of this one, so no home is ruled out for them.
    fn open(
        &mut self,
        clusters: &[Cluster],
        free: &Unwatched,
        opened: &Unwatched,
    ) -> Result<bool, Limit> {
        let [start, waiting @ ..] = clusters else {
            return self.histories.allows(&free.births, self.effort);
        };
        // These stay on the board of every cluster, so they are never unwatched.
        let shared = start.unmoved();
        let outside = waiting.iter().fold(free.clone(), |unwatched, cluster| {
            unwatched.with_men_on(self.facts, cluster.board.occupied() - shared)
        });

        let mut seen = FxHashMap::from_iter([(start.key(), vec![Unwatched::default()])]);
        let mut endings = Vec::new();
        let mut states: Vec<(ClusterKey, usize)> = vec![(start.key(), 0)];
        let mut queue = BinaryHeap::from([Reverse((start.distance(), 0))]);
        while let Some(Reverse((_, state))) = queue.pop() {
            let (key, place) = states[state];
            let now = Cluster::from(key);
            for (cluster, unwatched) in self.predecessors(&now, &seen[&key][place])? {
                let simple = cluster.simplified();
                let unwatched = unwatched.watching(simple.board.occupied());
                if seen.get(&simple.key()).is_some_and(|known| !is_new(&unwatched, known)) {
                    continue;
                }
                let Some(facts) = self.facts_of(&cluster)? else { continue };
                let unwatched = unwatched.crowded_out(&facts, castling_path(&cluster, &now));
                if !self
                    .balances(&facts, &outside.denied_by(&unwatched).and(&unwatched).and(opened))
                {
                    continue;
                }
                let is_open = simple.displaced().is_empty();
                let unwatched = unwatched
                    .with_men_on(&facts, !if is_open { shared } else { simple.board.occupied() });
                let known =
                    if is_open { &mut endings } else { seen.entry(simple.key()).or_default() };
                if !is_new(&unwatched, known) {
                    continue;
                }
                if !is_open {
                    queue.push(Reverse((simple.distance(), states.len())));
                    states.push((simple.key(), known.len()));
                } else if self.open(
                    waiting,
                    &free.denied_by(&unwatched),
                    &unwatched.clone().and(opened),
                )? {
                    return Ok(true);
                }
                known.push(unwatched);
            }
            if states.len() > MOST_ARRANGEMENTS {
                return Err(Limit::Memory);
            }
        }
        Ok(false)
    }

    /// The clusters one retraction earlier, with every victim. Those who can leave at once count as one.
    fn predecessors(
        &mut self,
        cluster: &Cluster,
        unwatched: &Unwatched,
    ) -> Result<Vec<(Cluster, Unwatched)>, Limit> {
        let mut predecessors = Vec::new();
        for (mv, before) in cluster.retractions() {
            self.effort.spend(STEP / 4)?;
            let unwatched = unwatched.clone().before(mv, &cluster.board);
            let Some(pawn) = before.board.piece_at(mv.from()).filter(|_| mv.captured().is_some())
            else {
                predecessors.push((before, unwatched));
                continue;
            };
            let mut leaver: Option<OriginCosts> = None;
            for (square, victim) in victims(&before.board, mv, pawn.color()) {
                let mut with_victim = before;
                with_victim.board.put(square, victim.of(!pawn.color()));
                if !with_victim.can_spare(square) {
                    predecessors.push((with_victim, unwatched.clone().reviving(square)));
                } else if let Some(costs) =
                    self.facts_of(&with_victim)?.map(|facts| facts.origin_costs(square))
                {
                    leaver = Some(leaver.map_or(costs, |other| other.or(costs)));
                }
            }
            predecessors.extend(leaver.map(|costs| (before, unwatched.with(!pawn.color(), costs))));
        }
        Ok(predecessors)
    }

    /// Whether the watched and the absent men can all have origins and victims.
    fn balances(&self, watched: &Facts, absent: &Unwatched) -> bool {
        Color::ALL.into_iter().all(|color| {
            let present =
                watched.board.by_color(color).into_iter().map(|man| watched.origin_costs(man));
            let men: Vec<OriginCosts> = present.chain(absent.costs(color)).collect();
            // An absent pawn may have captured after the cluster's walls fell, so only the walls of
            // the position itself can keep a victim from him.
            let no_victims = absent.costs(!color).count() + self.facts.out_of_reach[!color].len();
            cheapest(&men).is_some_and(|captures| {
                captures.iter().sum::<usize>() + no_victims <= watched.lost(!color)
            })
        })
    }

    fn facts_of(&mut self, cluster: &Cluster) -> Result<Option<Facts>, Limit> {
        self.effort.spend(STEP)?;
        Ok(self.facts.earlier(cluster.board, cluster.held).ok())
    }
}

/// The men who are in no cluster.
fn free_men(facts: &Facts, clusters: &[Cluster]) -> SquareSet {
    clusters.iter().fold(facts.board.occupied(), |men, cluster| men - cluster.board.occupied())
}

/// The squares between king and rook, if castling leads from the cluster `before` to the one `after`.
fn castling_path(before: &Cluster, after: &Cluster) -> SquareSet {
    let castling = before.held.iter().find(|&right| !after.held.contains(right));
    castling.map_or(SquareSet::EMPTY, |it| attacks::between(it.king_from(), it.rook_from()))
}

fn is_new(unwatched: &Unwatched, known: &[Unwatched]) -> bool {
    !known.iter().any(|other| other.subsumes(unwatched))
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

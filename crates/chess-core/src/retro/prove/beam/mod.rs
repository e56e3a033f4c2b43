//! Goes straight for the initial array, with no plan.
//!
//! A beam search takes back one ply at a time and keeps the nodes with the best [`Forecast`]. A side
//! may pass, which leaves the tempo to [`mod@super::shorten`]. The forecast knows little of the order
//! of pawn captures, so the search fails where that is tight. Where it succeeds, the game is short.

mod distance_cache;
mod forecast;
mod losses;
mod ways_home;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use self::distance_cache::DistanceCache;
use self::forecast::{Forecast, MOVE};
use super::shorten::Ply;
use crate::retro::model::{EnPassant, Node, array};
use crate::retro::work::{Effort, Limit};

const STEPS_FOR_AN_EXPANSION: u64 = 80;
/// A forecast costs more for each man who is lost or away from home.
const STEPS_FOR_A_FORECAST: u64 = 30;
const STEPS_FOR_A_MAN: u64 = 6;
/// How many nodes get a forecast for each that the beam keeps.
const FORECASTS_PER_ENTRY: usize = 4;
/// A beam that comes no nearer for so many plies has failed.
const PATIENCE: usize = 10;
/// The cost of a pass, and the most by which guesses are blurred. Each makes games 1% shorter.
const PASS: i32 = MOVE / 2;
const NOISE: i32 = MOVE;

/// What the searches for one game have in common.
#[derive(Default)]
pub(super) struct BeamSearch {
    cache: DistanceCache,
}

/// A node in the beam.
struct BeamEntry {
    node: Node,
    forecast: Forecast,
    /// The entry one ply later that it came from, and that ply.
    link: (usize, Ply),
}

impl BeamSearch {
    /// About how long a game to `node` is, unless a search is hopeless.
    pub fn length(&mut self, node: &Node) -> Option<usize> {
        Some(Forecast::new(node, &mut self.cache)?.length())
    }

    /// Fewer than `limit` plies before `end`, newest first, by a beam of this `width`. They lead to
    /// the initial array, or else as near to it as the beam came.
    pub fn search(
        &mut self,
        end: &Node,
        width: usize,
        limit: usize,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Result<Vec<Ply>, Limit> {
        let Some(forecast) = Forecast::new(end, &mut self.cache) else { return Ok(Vec::new()) };
        let (mut record, mut idle) = (forecast.cost(), 0);
        let mut beam = vec![BeamEntry { node: *end, forecast, link: (0, None) }];
        let mut links: Vec<Vec<(usize, Ply)>> = Vec::new();
        let mut seen = FxHashSet::from_iter([end.key()]);
        while idle < PATIENCE && links.len() < limit && !beam.is_empty() {
            if let Some(index) = beam.iter().position(|entry| entry.node.is_initial()) {
                return Ok(plies(&links, index));
            }
            effort.spend(STEPS_FOR_AN_EXPANSION * beam.len() as u64)?;
            let (mut next, mut met) = (Vec::new(), FxHashSet::default());
            for (_, link @ (later, ply)) in self.guesses(&beam, width, rng) {
                let is_new = |node: &Node| !seen.contains(&node.key()) && met.insert(node.key());
                let Some(node) = before(&beam[later].node, ply).filter(is_new) else { continue };
                let astray = 32 - array::men_at_home(&node.board).len() as u64;
                effort.spend(STEPS_FOR_A_FORECAST + STEPS_FOR_A_MAN * astray)?;
                next.extend(Forecast::new(&node, &mut self.cache).map(|forecast| BeamEntry {
                    node,
                    forecast,
                    link,
                }));
                if next.len() == FORECASTS_PER_ENTRY * width {
                    break;
                }
            }
            next.sort_by_cached_key(|entry| entry.forecast.cost());
            next.truncate(width);
            seen.extend(next.iter().map(|entry| entry.node.key()));
            links.push(next.iter().map(|entry| entry.link).collect());
            let least = next.first().map_or(record, |entry| entry.forecast.cost());
            (record, idle) = if least < record { (least, 0) } else { (record, idle + 1) };
            beam = next;
        }
        Ok(plies(&links[..links.len() - idle], 0))
    }

    /// The likeliest plies to take back from the beam, best first.
    fn guesses(
        &mut self,
        beam: &[BeamEntry],
        width: usize,
        rng: &mut Rng,
    ) -> Vec<(i32, (usize, Ply))> {
        let mut guesses = Vec::new();
        for (index, BeamEntry { node, forecast, .. }) in beam.iter().enumerate() {
            let mut offer = |ply, cost| guesses.push((cost + rng.i32(0..NOISE), (index, ply)));
            offer(None, forecast.cost() + PASS);
            forecast.guess(node, &mut self.cache, |mv, cost| offer(Some(mv), cost));
        }
        // Many will turn out to be illegal, or to lead to the same node.
        let wanted = 4 * FORECASTS_PER_ENTRY * width + 64;
        if guesses.len() > wanted {
            guesses.select_nth_unstable(wanted);
            guesses.truncate(wanted);
        }
        guesses.sort_unstable();
        guesses
    }
}

/// The plies to the entry with this index in the last of the beams, newest first.
fn plies(links: &[Vec<(usize, Ply)>], mut index: usize) -> Vec<Ply> {
    let mut plies = vec![None; links.len()];
    for (ply, links) in plies.iter_mut().zip(links).rev() {
        (index, *ply) = links[index];
    }
    plies
}

/// The node before a ply, if that is legal.
pub(super) fn before(node: &Node, ply: Ply) -> Option<Node> {
    if let Some(mv) = ply {
        return node.retract(mv);
    }
    let may_pass = !node.is_check() && node.en_passant == EnPassant::Unknown;
    may_pass.then_some(Node { turn: node.mover(), ..*node })
}

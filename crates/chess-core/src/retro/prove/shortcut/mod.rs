//! Goes straight for the initial array, with no script.
//!
//! A beam search takes back one ply at a time and keeps the nodes with the best [`Forecast`]. A side
//! may pass, which leaves the tempo to [`mod@super::shorten`]. The forecast knows little of the order
//! of pawn captures, so the search fails where that is tight. Where it succeeds, the game is short.

mod atlas;
mod forecast;
mod homeward;
mod losses;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use self::atlas::Atlas;
use self::forecast::Forecast;
use super::shorten::Ply;
use super::weights::effort::{PER_EXPANSION, PER_FORECAST, PER_FORECAST_MAN};
use super::weights::forecasting::{FORECASTS_PER_PLACE, IDLE_PLIES, NOISE, PASS};
use crate::retro::model::{EnPassant, Node, array};
use crate::retro::work::{Effort, Limit};

/// What searches for shortcuts have in common.
#[derive(Default)]
pub(super) struct Shortcuts {
    atlas: Atlas,
}

/// A node in the beam.
struct Place {
    node: Node,
    forecast: Forecast,
    /// The place one ply later that it came from, and that ply.
    link: (usize, Ply),
}

impl Shortcuts {
    /// About how long a game to `node` is, unless a search is hopeless.
    pub fn length(&mut self, node: &Node) -> Option<usize> {
        Some(Forecast::new(node, &mut self.atlas)?.length())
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
        let Some(forecast) = Forecast::new(end, &mut self.atlas) else { return Ok(Vec::new()) };
        let (mut record, mut idle) = (forecast.cost(), 0);
        let mut beam = vec![Place { node: *end, forecast, link: (0, None) }];
        let mut links: Vec<Vec<(usize, Ply)>> = Vec::new();
        let mut seen = FxHashSet::from_iter([end.key()]);
        while idle < IDLE_PLIES && links.len() < limit && !beam.is_empty() {
            if let Some(index) = beam.iter().position(|place| place.node.is_initial()) {
                return Ok(plies(&links, index));
            }
            effort.spend(PER_EXPANSION * beam.len() as u64)?;
            let (mut next, mut met) = (Vec::new(), FxHashSet::default());
            for (_, link @ (later, ply)) in self.guesses(&beam, width, rng) {
                let is_new = |node: &Node| !seen.contains(&node.key()) && met.insert(node.key());
                let Some(node) = before(&beam[later].node, ply).filter(is_new) else { continue };
                let astray = 32 - array::men_at_home(&node.board).len() as u64;
                effort.spend(PER_FORECAST + PER_FORECAST_MAN * astray)?;
                next.extend(Forecast::new(&node, &mut self.atlas).map(|forecast| Place {
                    node,
                    forecast,
                    link,
                }));
                if next.len() == FORECASTS_PER_PLACE * width {
                    break;
                }
            }
            next.sort_by_cached_key(|place| place.forecast.cost());
            next.truncate(width);
            seen.extend(next.iter().map(|place| place.node.key()));
            links.push(next.iter().map(|place| place.link).collect());
            let least = next.first().map_or(record, |place| place.forecast.cost());
            (record, idle) = if least < record { (least, 0) } else { (record, idle + 1) };
            beam = next;
        }
        Ok(plies(&links[..links.len() - idle], 0))
    }

    /// The likeliest plies to take back from the beam, best first.
    fn guesses(&mut self, beam: &[Place], width: usize, rng: &mut Rng) -> Vec<(i32, (usize, Ply))> {
        let mut guesses = Vec::new();
        for (index, Place { node, forecast, .. }) in beam.iter().enumerate() {
            let mut offer = |ply, cost| guesses.push((cost + rng.i32(0..NOISE), (index, ply)));
            offer(None, forecast.cost() + PASS);
            forecast.guess(node, &mut self.atlas, |mv, cost| offer(Some(mv), cost));
        }
        // Many will turn out to be illegal, or to lead to the same node.
        let wanted = 4 * FORECASTS_PER_PLACE * width + 64;
        if guesses.len() > wanted {
            guesses.select_nth_unstable(wanted);
            guesses.truncate(wanted);
        }
        guesses.sort_unstable();
        guesses
    }
}

/// The plies to the place with this index in the last of the beams, newest first.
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

//! What the rule on dead positions asks of a node, and of a game.
//!
//! A node leaves castling and en passant open, and either may be what keeps it alive. So it is
//! split into *variants*, one for each exact set of rights, and those are judged one by one.

use itertools::Itertools;

use super::rights::{self, includes};
use crate::retro::dead::{Outcome, seems_alive};
use crate::retro::model::{Dead, DeadRule, Death, EnPassant, Game, Node, Reason};
use crate::retro::refute::Context;
use crate::retro::work::{Finding, Halt, Limit, both};
use crate::{CastlingRights, Move};

/// A node that has what is given of its life, as far as is known.
pub(super) struct Variant {
    pub node: Node,
    /// `Ok` if that is shown.
    pub finding: Finding,
}

/// Whether a node is alive by the rights that it is known to hold.
fn outcome(node: &Node, round: u32, context: &Context) -> Finding<Outcome> {
    Ok(context.helpmates.find(&node.to_position().map_err(Reason::Setup)?, round))
}

/// Whether every position that a node stands for is shown to be alive.
pub(super) fn is_alive(node: &Node, round: u32, context: &Context) -> bool {
    match outcome(node, round, context) {
        // En passant may parry a mate, and leave nothing.
        Ok(Ok(line)) => !line.is_empty() || en_passants(node).len() == 1,
        _ => false,
    }
}

/// A diagram that seems alive, without the rule. That refutes nothing, and an ordinary position
/// would take twice as long to pass if its helpmate had to be found first.
pub(super) fn presumed_alive(node: &Node) -> Node {
    let is_presumed =
        node.dead_rule.given.is_none() && node.to_position().is_ok_and(|it| seems_alive(&it));
    if is_presumed { node.ignoring_death() } else { *node }
}

/// Why a node is dead without the rights that are open.
pub(crate) fn death(node: &Node, context: &Context) -> Option<Death> {
    let Ok(Err(Halt::Refuted(death))) = outcome(node, 0, context) else { return None };
    Some(death)
}

/// The variants that may be as alive or as dead as is given, those with fewer rights first. Where
/// nothing is given, or no right matters, that is the node itself.
pub(super) fn variants(node: &Node, round: u32, context: &Context) -> Vec<Variant> {
    let is_dead = match node.dead_rule.given {
        Some(Dead::Yes) => true,
        Some(Dead::No) if !is_alive(node, round, context) => false,
        _ => return vec![Variant { node: *node, finding: Ok(()) }],
    };
    let open = rights::shown(&node.board) - node.held - node.dead_rule.lost;
    let variant = |(more, en_passant): (CastlingRights, EnPassant)| {
        let dead_rule = DeadRule { lost: node.dead_rule.lost | (open - more), ..node.dead_rule };
        let node = Node { held: node.held | more, en_passant, dead_rule, ..*node };
        let finding = match outcome(&node, round, context).ok()? {
            Err(Halt::GaveUp(limit)) => Err(limit.into()),
            decided => (decided.is_err() == is_dead).then_some(Ok(()))?,
        };
        Some(Variant { node, finding })
    };
    rights::subsets(open).cartesian_product(en_passants(node)).filter_map(variant).collect()
}

fn en_passants(node: &Node) -> Vec<EnPassant> {
    match rights::double_steps(&node.board, node.turn) {
        open if open.is_empty() || node.en_passant != EnPassant::Unknown => vec![node.en_passant],
        open => [EnPassant::NoCapture]
            .into_iter()
            .chain(open.into_iter().map(EnPassant::DoubleStep))
            .collect(),
    }
}

/// A node with the rights on which all its variants agree. Its last moves have to heed those.
pub(crate) fn narrowed(node: &Node, context: &Context) -> Node {
    let node = &presumed_alive(node);
    if node.dead_rule.given.is_none() && is_alive(node, 0, context) {
        return node.ignoring_death();
    }
    let merge = |one: Node, other: Node| Node {
        held: one.held & other.held,
        en_passant: if one.en_passant == other.en_passant {
            one.en_passant
        } else {
            node.en_passant
        },
        dead_rule: DeadRule { lost: one.dead_rule.lost & other.dead_rule.lost, ..one.dead_rule },
        ..one
    };
    variants(node, 0, context).into_iter().map(|it| it.node).reduce(merge).unwrap_or(*node)
}

/// Refutes a node unless some variant passes `test`.
pub(super) fn refute(
    node: &Node,
    round: u32,
    context: &Context,
    test: impl Fn(&Node) -> Finding,
) -> Finding {
    let given = node.dead_rule.given;
    let (mut refuted, mut limit) = (Vec::<(Node, Reason)>::new(), None);
    for Variant { node: variant, finding } in variants(node, round, context) {
        let has_fewer_rights = |(other, _): &(Node, Reason)| {
            includes(variant.held, other.held) && variant.en_passant == other.en_passant
        };
        // Before a dead position, more rights may be what lets the game go on.
        if given == Some(Dead::Yes) || !refuted.iter().any(has_fewer_rights) {
            match both(finding, || test(&variant)) {
                Ok(()) => return Ok(()),
                Err(Halt::GaveUp(own)) => limit = limit.max(Some(own)),
                Err(Halt::Refuted(reason)) => refuted.push((variant, reason)),
            }
        }
    }
    limit.map_or(Ok(()), Err)?;
    if given == Some(Dead::No)
        && let Err(Halt::Refuted(death)) = outcome(node, round, context)?
    {
        let with_rights =
            refuted.into_iter().map(|(it, reason)| (it.to_problem(), reason)).collect();
        return Err(Reason::Dead { death, with_rights }.into());
    }
    match refuted.into_iter().next() {
        Some((_, reason)) => Err(reason.into()),
        None => match outcome(node, round, context)? {
            Ok(line) => Err(Reason::Alive { line }.into()),
            Err(_) => Err(Limit::Time.into()),
        },
    }
}

/// The game with its [`Game::alive`], if it is shown to keep to what is `given`.
pub(crate) fn vouch(
    game: &Game,
    given: Option<Dead>,
    round: u32,
    context: &Context,
) -> Option<Game> {
    let last = game.moves().last().copied();
    let goes_on = |line: &[Move]| line.first().copied() == last;
    match (given, game.alive()) {
        (Some(Dead::Ignore), _) | (None, Some(_)) => return Some(game.clone()),
        (Some(Dead::No), Some(line)) if goes_on(line) => return Some(game.clone()),
        _ => {}
    }
    match (given, context.helpmates.find(game.end(), round)) {
        (None | Some(Dead::No), Ok(line)) => {
            game.with_alive(last.into_iter().chain(line).collect())
        }
        (None, _) | (Some(Dead::Yes), Err(Halt::Refuted(_))) => {
            game.with_alive(context.helpmates.find(&game.before_last_move(), round).ok()?)
        }
        _ => None,
    }
}

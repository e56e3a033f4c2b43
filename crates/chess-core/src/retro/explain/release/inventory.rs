//! Who captured and who promoted: in every game, and in the proof game.
//!
//! The history of a game leaves out some pawns whom officers took, and has the real routes of all
//! others. So what the pawns do in every history, they do in every game.

use itertools::Itertools;

use super::past::{PastMan, PastMove};
use crate::retro::analysis::{Facts, Inventory, Route};
use crate::retro::model::Problem;
use crate::retro::refute::Context;
use crate::retro::words::english::{framed, plural, sentence, series, times};
use crate::retro::words::{Diagram, moves};
use crate::retro::work::{Effort, Halt};
use crate::{Color, File, Move, Role, Square};

/// For the histories with doors, and for those without: a few tenths of a second.
const STEPS: u64 = 6_000_000;

/// What a pawn did. A capture or promotion counts both as such and with its files or square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PawnDeed {
    /// He captured.
    Capture,
    /// He captured from the first file onto the second.
    CaptureBetween(File, File),
    /// He promoted.
    Promotion,
    /// He promoted on this square.
    PromotionOn(Square),
}

fn deeds(
    color: Color,
    files: impl Iterator<Item = File>,
    promotion: Option<Square>,
) -> impl Iterator<Item = (Color, PawnDeed)> {
    let captures = files.tuple_windows().filter(|(from, to)| from != to);
    let captures =
        captures.map(|(from, to)| [PawnDeed::Capture, PawnDeed::CaptureBetween(from, to)]);
    let promotion = promotion.map(|square| [PawnDeed::Promotion, PawnDeed::PromotionOn(square)]);
    captures.chain(promotion).flatten().map(move |deed| (color, deed))
}

/// What the pawns of a game did, sorted.
pub fn played(game: impl Iterator<Item = (Color, Move)>) -> Vec<(Color, PawnDeed)> {
    let all = game.filter(|it| it.1.role() == Role::Pawn).flat_map(|(color, mv)| {
        let files = [mv.from().file(), mv.to().file()];
        deeds(color, files.into_iter(), mv.promoted().map(|_| mv.to()))
    });
    all.sorted().collect()
}

/// Those of some sorted `candidates` that no history does without.
pub fn certain(
    position: &Problem,
    candidates: &[(Color, PawnDeed)],
    context: &Context,
) -> Vec<(Color, PawnDeed)> {
    let shared = |all: &[(Color, PawnDeed)], routes: &[Route; 16]| {
        let own = routes.iter().flat_map(|route| {
            let files = (0..=route.captures()).map(|count| route.file_after(count));
            deeds(route.color, files, route.promotion_square())
        });
        let pairs = all.iter().copied().merge_join_by(own.sorted(), Ord::cmp);
        pairs.filter_map(|it| Some(it.both()?.0)).collect_vec()
    };
    let narrowed = |inventory: Inventory| {
        let (mut all, mut effort) = (candidates.to_vec(), Effort::new(STEPS, context.deadline));
        while !all.is_empty() {
            match inventory.search_among(&mut effort, &|routes| shared(&all, routes) != all) {
                Ok(history) => all = shared(&all, &history.routes),
                Err(Halt::Refuted(_)) => break,
                Err(Halt::GaveUp(_)) => return None,
            }
        }
        Some(all)
    };
    let Ok(facts) = Facts::deduce(position) else { return Vec::new() };
    let with_doors = narrowed(Inventory::with_doors(&facts));
    with_doors.or_else(|| narrowed(Inventory::new(&facts))).unwrap_or_default()
}

/// Whether the `certain` captures of a side's pawns are many, and take all that the other lacks.
pub fn is_tight(position: &Problem, certain: &[(Color, PawnDeed)]) -> bool {
    /// With 1, six of 300 random games that end in check get a solution; with 4, none.
    const MANY: usize = 4;
    Color::ALL.into_iter().any(|color| {
        let captures = certain.iter().filter(|&&it| it == (color, PawnDeed::Capture)).count();
        captures >= MANY && captures + position.board().by_color(!color).len() == 16
    })
}

/// `None` if nothing is certain, since the count of men is under the diagram.
pub fn told(diagram: Diagram, certain: &[(Color, PawnDeed)]) -> Option<String> {
    certain.first()?;
    let lost = |color| 16 - diagram.men_of(color).len();
    let must = |color: Color| {
        let own = certain.iter().filter(|it| it.0 == color).map(|it| it.1).collect_vec();
        let count = |deed| own.iter().filter(|&&it| it == deed).count();
        let detailed = |[exact, vague]: [&str; 2], all, name: fn(&PawnDeed) -> Option<String>| {
            let names = own.iter().filter_map(name).collect_vec();
            let counted = names.iter().dedup_with_count().map(|(count, name)| match count {
                1 => name.clone(),
                _ => format!("{name} {}", times(count)),
            });
            (all > 0).then(|| match (names.len() == all, series(counted, "and")) {
                (true, names) if exact.is_empty() => format!("{vague} ({names})"),
                (true, names) => format!("{exact} {names}"),
                (false, names) => format!("{vague}{}", framed(" (including ", &names, ")")),
            })
        };
        let (captures, promotions) = (count(PawnDeed::Capture), count(PawnDeed::Promotion));
        let (exact, vague) = match captures == lost(!color) {
            true => ("", format!("taken all that {:?} lacks", !color)),
            false => ("played", format!("captured at least {}", times(captures))),
        };
        let captured = detailed([exact, &vague], captures, |deed| match deed {
            PawnDeed::CaptureBetween(from, to) => Some(format!("{from}x{to}")),
            _ => None,
        });
        let again =
            if promotions > 1 { format!(" at least {}", times(promotions)) } else { String::new() };
        let claim = ["promoted", &format!("promoted{again}")];
        let promoted = detailed(claim, promotions, |deed| match deed {
            PawnDeed::PromotionOn(square) => Some(format!("on {square}")),
            _ => None,
        });
        let done = series(captured.into_iter().chain(promoted), "and");
        (!done.is_empty()).then(|| format!("{color:?}'s pawns must have {done}"))
    };
    let losses = match Color::ALL.map(lost) {
        [0, black] => format!("Black lacks {}, White none", plural(black, "man")),
        [white, 0] => format!("White lacks {}, Black none", plural(white, "man")),
        [white, black] => format!("White lacks {}, Black {black}", plural(white, "man")),
    };
    let clauses = [losses].into_iter().chain(Color::ALL.into_iter().filter_map(must));
    Some(clauses.map(|it| sentence(&it)).join(" "))
}

/// The captures and promotions of a game, unless there are none or many.
pub fn example(diagram: Diagram, game: &[PastMove]) -> Option<String> {
    /// With more, it hardly matters who took whom.
    const MOST_NAMED: usize = 8;
    let played = |color: Color| {
        let own = game.iter().rev().filter(|it| it.last.mover == color);
        let own = own.filter(|it| it.last.mv.captured().or(it.last.mv.promoted()).is_some());
        let names = own.map(|PastMove { last, man, .. }| {
            let now = match *man {
                PastMan::Diagram(square) if last.mv.promoted().is_some() => {
                    format!(" (now {})", diagram.man(square))
                }
                _ => String::new(),
            };
            moves::written(last.mv, diagram.letters) + &now
        });
        Some({ names }.join(", "))
            .filter(|it| !it.is_empty())
            .map(|it| format!("{color:?} plays {it}"))
    };
    let played = Color::ALL.into_iter().filter_map(played).join("; ");
    let is_few = 32 - diagram.board().occupied().len() <= MOST_NAMED;
    (!played.is_empty() && is_few).then(|| format!("in the proof game, {played}"))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::retro::work::Monitor;
    use crate::{Position, SquareSet};

    /// Of all that pawns can do, in games where they make most of the few captures.
    #[test]
    fn only_what_was_played_is_certain() {
        let (mut rng, monitor, mut found) = (fastrand::Rng::with_seed(3), Monitor::default(), 0);
        let any =
            Color::ALL.into_iter().cartesian_product(SquareSet::ALL).flat_map(|(color, at)| {
                deeds(color, File::ALL.into_iter().chain(File::ALL.into_iter().rev()), Some(at))
            });
        let any = any.sorted().collect_vec();
        for men in (27..31).cycle().take(60) {
            let (mut position, mut game) = (Position::initial(), Vec::new());
            while position.board().occupied().len() > men && !position.legal_moves().is_empty() {
                let all = position.legal_moves();
                let mv = (0..4)
                    .map(|_| all[rng.usize(..all.len())])
                    .min_by_key(|mv| (mv.role(), mv.captured().is_none()));
                game.push((position.turn(), mv.unwrap()));
                position = position.play(mv.unwrap()).unwrap();
            }
            let problem = Problem::new(*position.board(), SquareSet::EMPTY).unwrap();
            let all = certain(&problem, &any, &Context::new(Duration::MAX, &monitor));
            found += all.len();
            let mut pairs =
                all.iter().merge_join_by(played(game.into_iter()), |it, own| it.cmp(&own));
            assert!(pairs.all(|it| it.has_right()), "{problem:?}");
        }
        assert!(found > 100, "only {found} deeds were certain");
    }
}

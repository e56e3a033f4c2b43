//! Why missing men were not there for a pawn to take.

use itertools::Itertools;

use crate::retro::model::array::INITIAL;
use crate::retro::refute::{Absence, Loss, PawnCapture};
use crate::retro::words::Diagram;
use crate::retro::words::english::{self, agree, framed, noun, plural, series, shade, times};
use crate::{Rank, Role, Square, SquareSet};

/// `White's a-pawn`.
pub fn pawn(origin: Square) -> String {
    let side = if origin.rank() == Rank::Second { "White" } else { "Black" };
    format!("{side}'s {}-pawn", origin.file())
}

/// `White's a-pawn or c-pawn`: a side is named once.
pub fn pawns(origins: SquareSet, conjunction: &str) -> String {
    let origins = origins.into_iter().collect_vec();
    let of_side = |own: &[Square]| {
        let others = own[1..].iter().map(|it| format!("{}-pawn", it.file()));
        [pawn(own[0])].into_iter().chain(others).collect_vec()
    };
    series(origins.chunk_by(|one, other| one.rank() == other.rank()).flat_map(of_side), conjunction)
}

pub fn count<'a>(losses: impl IntoIterator<Item = &'a Loss>) -> usize {
    losses.into_iter().map(|it| it.count).sum()
}

/// `rook`, `light-squared bishop`, `h-pawn`.
pub fn name(loss: &Loss) -> String {
    match (loss.role(), loss.homes.into_iter().exactly_one()) {
        (Role::Pawn, Ok(home)) => format!("{}-pawn", home.file()),
        (Role::Bishop, Ok(home)) => format!("{}-squared bishop", shade(home.is_light())),
        (role, _) => noun(role).to_string(),
    }
}

/// A list of lost men of some kinds, with `both bishops` for those of either shade.
pub fn lost(men: impl IntoIterator<Item = (Role, String)>) -> String {
    let join = |one: (Role, String), other: (Role, String)| match (one.0, other.0) {
        (Role::Bishop, Role::Bishop) => Ok((Role::Bishop, "both bishops".to_string())),
        _ => Err((one, other)),
    };
    series(men.into_iter().coalesce(join).map(|(_, words)| words), "and")
}

/// What the men have in common who can share a sentence.
pub fn sentence_key(loss: &Loss) -> (Role, Option<SquareSet>, Option<bool>) {
    match loss.absence {
        Some(Absence::ShutIn { until, .. }) if loss.role() != Role::Bishop => {
            (loss.role(), Some(until), None)
        }
        Some(Absence::OffTheFile { finds_nobody, opposite, king: None, .. }) => {
            (Role::Pawn, opposite.is_none().then_some(SquareSet::EMPTY), Some(finds_nobody))
        }
        _ => (loss.role(), Some(loss.homes), Some(true)),
    }
}

/// Why `these` missing men were not there.
pub fn absence(diagram: Diagram, these: &[Loss], captures: &[PawnCapture]) -> Option<String> {
    let (loss, color) = (&these[0], these[0].color);
    let who = match (loss.role(), count(these)) {
        (Role::Pawn, _) if loss.homes.len() == 1 => {
            series(these.iter().map(|it| format!("the {}", name(it))), "and")
        }
        (role, 1) if role != Role::Pawn && loss.homes.len() == 1 => {
            format!("the {} from {}", noun(role), english::squares(loss.homes).join(""))
        }
        (role, 1) => format!("the {}", noun(role)),
        (role, _) => format!("the {}s", noun(role)),
    };
    let blockers = these.iter().flat_map(|it| match it.absence {
        Some(Absence::ShutIn { by, .. }) => by,
        Some(Absence::OffTheFile { opposite: Some(pawn), .. }) => SquareSet::of(pawn),
        _ => SquareSet::EMPTY,
    });
    let past = framed(" past ", &blockers_in_words(diagram, blockers.collect()), "");
    let events = |origins: SquareSet| {
        let takers = origins & captures.iter().map(|it| it.origin).collect();
        let events = [(origins - takers, "moved"), (takers, "captured")].into_iter();
        let events = events.filter(|(origins, _)| !origins.is_empty());
        events.map(|(origins, deed)| format!("{} had {deed}", pawns(origins, "or"))).join(" or ")
    };
    Some(match loss.absence? {
        Absence::Shade => {
            let other = shade(!loss.homes.intersects(SquareSet::LIGHT));
            let own = captures.iter().filter(|it| it.color != color);
            let squares = own.flat_map(|it| it.squares).collect();
            let those = agree(squares, "that square is", "these squares are");
            format!("{who} is no victim, as {those} {other}")
        }
        Absence::ShutIn { until, .. } if until.is_empty() => format!("{who} never got{past}"),
        Absence::ShutIn { until, .. } => {
            format!("{who} could not get out{past} until {}", events(until))
        }
        Absence::Waits { spare, until, prey, .. } => {
            let is_far = |it: &&PawnCapture| {
                let gap = |home: Square| home.file().index().abs_diff(it.file.index());
                it.color != color && loss.homes.into_iter().all(|home| gap(home) > spare)
            };
            let far = captures
                .iter()
                .filter(is_far)
                .map(|it| format!(" or to reach the {}-file", it.file));
            let kinds = INITIAL.men_on(prey).map(|(_, man)| noun(man.role()).to_string()).unique();
            let (stay, for_him) = match count(these) {
                1 => ("He could not leave his file", " for him to take"),
                _ => ("They could not leave their files", " for them to take"),
            };
            let freed = framed(", which let out a ", &series(kinds, "or"), for_him);
            format!(
                "{who} can have captured at most {}, not enough to promote{}. {stay} until {}{freed}",
                times(spare),
                far.unique().join(""),
                events(until)
            )
        }
        Absence::OffTheFile { needed, spare, finds_nobody, king, .. } => {
            let past = match king {
                _ if !past.is_empty() => past,
                Some(king) => format!(" without checking {}", diagram.man(king)),
                None if loss.homes.len() > loss.count => " past the men in the way".to_string(),
                None if count(these) == 1 => " past his opposite".to_string(),
                None => " past their opposites".to_string(),
            };
            let stays = format!("{who} could neither change files nor promote{past}");
            let others = format!("{color:?}'s other pawns need {}", plural(needed, "capture"));
            match (needed, spare) {
                _ if finds_nobody => {
                    format!("{stays}, as no victim can have come to a neighboring file")
                }
                (0, 0) => {
                    format!(
                        "{stays}, as {:?} has not yet lost a man whom a pawn could take",
                        !color
                    )
                }
                (_, 0) => format!("{stays}, as {others} and none is to spare"),
                _ => format!(
                    "{who} can have captured at most {}, not enough to promote or to get to where a victim is needed",
                    times(spare)
                ),
            }
        }
    })
}

/// The same of one kind of man, for a reader who has not been told the captures.
pub fn in_brief(diagram: Diagram, loss: &Loss, captures: &[PawnCapture]) -> Option<String> {
    let clause = match loss.absence? {
        Absence::Shade => format!("the {} cannot get there", name(loss)),
        _ => absence(diagram, std::slice::from_ref(loss), captures)?,
    };
    Some(clause.replacen("the", &format!("{:?}'s", loss.color), 1))
}

/// Their names, but for a long row of pawns.
pub fn blockers_in_words(diagram: Diagram, men: SquareSet) -> String {
    const MOST_PAWNS: usize = 3;
    let pawns = men & diagram.board().by_role(Role::Pawn);
    let (row, named) =
        if pawns.len() > MOST_PAWNS { (Some("the pawns"), men - pawns) } else { (None, men) };
    let names = english::names(diagram.board(), named, diagram.letters);
    series(row.map(String::from).into_iter().chain(names), "and")
}

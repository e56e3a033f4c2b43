//! Captures that the pawns had to make, and why the missing men were not there to be taken.

use chess_core::retro::{Absence, Details, Door, Loss, PawnCapture, Shortfall};
use chess_core::{Rank, Role, Square, SquareSet};
use itertools::Itertools;

use super::routes;
use super::scene::Scene;
use super::words::{self, agree, noun, plural, series, some};

/// The shortfalls of a case, as a clause and further sentences.
pub fn told(scene: Scene, details: &Details) -> String {
    let promoted = routes::promoted(scene, &details.promoted).into_iter();
    let all = &details.shortfalls;
    let shortfalls = all.iter().enumerate().flat_map(|(index, it)| {
        let is_as_before = all[..index].last().is_some_and(|before| before.losses == it.losses);
        shortfall(scene, it, is_as_before)
    });
    let others = match (details.covers_all_ways, details.shortfalls.len()) {
        (true, 1) => None,
        (true, _) => Some("the pawns have no other routes"),
        (false, _) => Some("a search shows that the pawns' other routes fail too"),
    };
    words::sentences(promoted.chain(shortfalls).chain(others.map(String::from)))
}

/// The missing men go unsaid if all about them `is_as_before`.
fn shortfall(scene: Scene, it: &Shortfall, is_as_before: bool) -> Vec<String> {
    let journey = |&(origin, end): &(Square, Square)| match end.rank() {
        Rank::First | Rank::Eighth => format!("{} promoted on {end}", pawn(origin)),
        _ if origin.file() == end.file() => format!("{} still stands on his file", pawn(origin)),
        _ => format!("{} now stands on the {}-file", pawn(origin), end.file()),
    };
    let supposed = series(it.supposed.iter().map(journey), "and");
    let mut clauses =
        Vec::from_iter((!supposed.is_empty()).then(|| format!("say that {supposed}")));
    let certain = |&(origin, ends): &(Square, SquareSet)| {
        let is_exact = |end: &Square| ends.into_iter().all(|it| it.file() == end.file());
        let end = ends.first().filter(is_exact);
        end.map_or(format!("{} promoted", pawn(origin)), |end| journey(&(origin, end)))
    };
    if !it.certain.is_empty() {
        let facts = series(it.certain.iter().map(certain), "and");
        clauses.push(format!("with so few captures to be had, it can only be that {facts}"));
    }
    for losses in it.losses.chunk_by(|one, other| one.color == other.color) {
        let takers = it.captures.iter().filter(|it| it.color != losses[0].color).collect_vec();
        let lead = if clauses.len() == 1 && !supposed.is_empty() && it.certain.is_empty() {
            "then "
        } else {
            ""
        };
        clauses.push(format!("{lead}{}", duties(scene, &takers)));
        if is_as_before {
            continue;
        }
        let lacks = losses.chunk_by(|one, other| name(one) == name(other)).map(|all| {
            match (name(&all[0]), count(all)) {
                (name, _) if name.ends_with("-pawn") => format!("the {name}"),
                (name, count) if name == "pawn" => {
                    let files =
                        series(all[0].homes.into_iter().map(|it| it.file().to_string()), "or");
                    format!("{} (from file {files})", some(count, &name))
                }
                (name, count) => some(count, &name),
            }
        });
        clauses.push(format!("{:?} lacks {}", losses[0].color, series(lacks, "and")));
        let alike = losses.chunk_by(|one, other| gist(one) == gist(other));
        clauses.extend(alike.filter_map(|these| absence(scene, these, &it.captures)));
    }
    clauses.extend(is_as_before.then(|| "the missing men are no more use than before".to_string()));
    clauses.extend(it.doors.iter().map(|it| door(scene, it)));
    let left = count(it.losses.iter().filter(|it| it.absence.is_none()));
    clauses.push(match (it.is_about_order, left, it.captures.len()) {
        (false, _, 1) => "so there was nobody to take".to_string(),
        (false, _, count) => format!("that leaves {} for {count} captures", plural(left, "victim")),
        (true, 0, 1) => "so that capture would have had to wait for itself".to_string(),
        (true, 0, 2) => "so neither capture can have come first".to_string(),
        (true, 0, 3..) => "so none of these captures can have come first".to_string(),
        (true, ..) => {
            "so in whatever order they come, one of these captures lacks a victim".to_string()
        }
    });
    clauses
}

/// `White's d-pawn had to capture on c3; White's f-pawn on e3`.
fn duties(scene: Scene, captures: &[&PawnCapture]) -> String {
    /// The squares of so many captures go unread.
    const MOST_PLACED: usize = 2;
    let duty = |(index, own): (usize, &[&PawnCapture])| {
        let verb = if index == 0 { " had to capture" } else { "" };
        let places = if own.len() > MOST_PLACED && own.iter().all(|it| it.squares.len() > 1) {
            format!("on the files {}", series(own.iter().map(|it| it.file.to_string()), "and"))
        } else {
            own.iter().map(|it| place(scene, it)).join(" and then ")
        };
        format!("{}{verb} {places}", pawn(own[0].origin))
    };
    captures.chunk_by(|one, other| one.origin == other.origin).enumerate().map(duty).join("; ")
}

fn count<'a>(losses: impl IntoIterator<Item = &'a Loss>) -> usize {
    losses.into_iter().map(|it| it.count).sum()
}

/// `White's a-pawn`.
fn pawn(origin: Square) -> String {
    let side = if origin.rank() == Rank::Second { "White" } else { "Black" };
    format!("{side}'s {}-pawn", origin.file())
}

fn door(scene: Scene, &Door { man, opens, shuts, to, .. }: &Door) -> String {
    let (man, sign) =
        (scene.men(SquareSet::of(man)), if shuts.file() == to.file() { '-' } else { 'x' });
    format!(
        "{man} could not get out until {} had captured, and {shuts}{sign}{to} had to wait for that, \
         or it would have shut him in",
        pawn(opens)
    )
}

/// `on b3 or b4`, `on the b-file`, `on e7 (to get behind Pe6)`.
fn place(scene: Scene, capture: &PawnCapture) -> String {
    let behind =
        capture.behind.map(|it| format!(" (to get behind {})", scene.men(SquareSet::of(it))));
    match capture.squares.len() {
        1..=3 => format!(
            "on {}{}",
            series(words::squares(capture.squares), "or"),
            behind.unwrap_or_default()
        ),
        _ => format!("on the {}-file", capture.file),
    }
}

/// `rook`, `light-squared bishop`, `h-pawn`.
fn name(loss: &Loss) -> String {
    match (loss.role(), loss.homes.into_iter().exactly_one()) {
        (Role::Pawn, Ok(home)) => format!("{}-pawn", home.file()),
        (Role::Bishop, Ok(home)) => format!("{}-squared bishop", shade(home.is_light())),
        (role, _) => noun(role).to_string(),
    }
}

fn shade(is_light: bool) -> &'static str {
    if is_light { "light" } else { "dark" }
}

/// What the men have in common who can share a sentence.
fn gist(loss: &Loss) -> (Role, Option<SquareSet>, Option<bool>) {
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
fn absence(scene: Scene, these: &[Loss], captures: &[PawnCapture]) -> Option<String> {
    let (loss, color) = (&these[0], these[0].color);
    let who = match (loss.role(), count(these)) {
        (Role::Pawn, _) if loss.homes.len() == 1 => {
            series(these.iter().map(|it| format!("the {}", name(it))), "and")
        }
        (role, 1) if role != Role::Pawn && loss.homes.len() == 1 => {
            format!("the {} from {}", noun(role), words::squares(loss.homes).join(""))
        }
        (role, 1) => format!("the {}", noun(role)),
        (role, _) => format!("the {}s", noun(role)),
    };
    let wardens = these.iter().flat_map(|it| match it.absence {
        Some(Absence::ShutIn { by, .. }) => by,
        Some(Absence::OffTheFile { opposite: Some(pawn), .. }) => SquareSet::of(pawn),
        _ => SquareSet::EMPTY,
    });
    let past = match wardens_in_words(scene, wardens.collect()) {
        nobody if nobody.is_empty() => nobody,
        wardens => format!(" past {wardens}"),
    };
    let event = |origin| {
        let captures = captures.iter().any(|it| it.origin == origin);
        format!("{} had {}", pawn(origin), if captures { "captured" } else { "moved" })
    };
    let events = |origins: SquareSet| origins.into_iter().map(event).join(" or ");
    Some(match loss.absence? {
        Absence::Shade => {
            let other = shade(!loss.homes.intersects(SquareSet::LIGHT));
            let own = captures.iter().filter(|it| it.color != color);
            let those = agree(
                own.flat_map(|it| it.squares).collect(),
                "that square is",
                "these squares are",
            );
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
            let far =
                captures.iter().filter(is_far).map(|it| format!(" nor reach the {}-file", it.file));
            let freed = match series(words::squares(prey), "and") {
                none if none.is_empty() => none,
                homes => {
                    format!(" and let out the missing {} from {homes}", agree(prey, "man", "men"))
                }
            };
            format!(
                "{who}, with only {} to spare, could not promote{}, and found no victim until {}{freed}",
                plural(spare, "capture"),
                far.unique().join(""),
                events(until)
            )
        }
        Absence::OffTheFile { needed, spare, finds_nobody, king, .. } => {
            let past = match king {
                _ if !past.is_empty() => past,
                Some(king) => format!(" without checking {}", scene.men(SquareSet::of(king))),
                None => format!(
                    " past {}",
                    if count(these) == 1 { "his opposite" } else { "their opposites" }
                ),
            };
            let stays = format!("{who} could neither change files nor promote{past}");
            let others = format!("{color:?}'s other pawns need {}", plural(needed, "capture"));
            match (needed, spare) {
                _ if finds_nobody => {
                    format!("{stays}, as no victim can have come to a neighboring file")
                }
                (0, 0) => format!("{stays}, as {color:?}'s pawns had nobody to take"),
                (_, 0) => format!("{stays}, as {others} and none is to spare"),
                _ => format!(
                    "{who} had at most {} to spare, too few to get there or to promote",
                    plural(spare, "capture")
                ),
            }
        }
        _ => return None,
    })
}

/// Their names, but for a long row of pawns.
fn wardens_in_words(scene: Scene, men: SquareSet) -> String {
    const MOST_PAWNS: usize = 3;
    let pawns = men & scene.board().by_role(Role::Pawn);
    let (row, named) =
        if pawns.len() > MOST_PAWNS { (Some("the pawns"), men - pawns) } else { (None, men) };
    let names = words::names(scene.board(), named, scene.letters);
    series(row.map(String::from).into_iter().chain(names), "and")
}

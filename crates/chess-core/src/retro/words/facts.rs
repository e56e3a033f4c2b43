//! The facts of a coloring, summed up.

use itertools::Itertools;

use super::Letters;
use super::castling::{clash, may_castle_among, names};
use super::english::{self, agree, sentence};
use crate::retro::model::{Coloring, Dead, Fact, Given, Status};
use crate::{CastlingRights, Color, SquareSet};

/// Sentences on the turn, castling, en passant and the officers; none if no facts were found.
pub fn facts(coloring: &Coloring, letters: Letters) -> Vec<String> {
    let facts = &coloring.facts;
    let clauses = turn(facts).into_iter().chain(castling(facts)).chain(caveat(facts));
    let clauses = clauses.chain(facts.iter().filter_map(|fact| double_step(fact, letters)));
    let clauses = clauses.chain(dead(facts));
    clauses.chain(officers(coloring, letters)).map(|clause| sentence(&clause)).collect()
}

fn status(facts: &[Fact], given: &Given) -> Option<Status> {
    facts.iter().find(|fact| fact.given == *given).map(|fact| fact.status)
}

fn turn(facts: &[Fact]) -> Option<String> {
    let [white, black] = Color::ALL.map(|turn| status(facts, &Given::Turn(turn)));
    let open = |turn: Color| format!("{turn:?} may be to move, and perhaps {:?}", !turn);
    Some(match (white?, black?) {
        (_, Status::Illegal) => "White is to move".to_string(),
        (Status::Illegal, _) => "Black is to move".to_string(),
        (Status::Legal, Status::Legal) => "either side may be to move".to_string(),
        (Status::Legal, Status::Undecided) => open(Color::White),
        (Status::Undecided, Status::Legal) => open(Color::Black),
        (Status::Undecided, Status::Undecided) => "the turn is undecided".to_string(),
    })
}

/// Turns and castlings are tried apart, so a castling may be possible with one turn only.
fn caveat(facts: &[Fact]) -> Option<String> {
    let is_open = |turn| status(facts, &Given::Turn(turn)).is_some_and(|it| it != Status::Illegal);
    let is_castling =
        |fact: &Fact| matches!(fact.given, Given::MayCastle(_)) && fact.status == Status::Legal;
    (Color::ALL.into_iter().all(is_open) && facts.iter().any(is_castling))
        .then(|| "castling may depend on who is to move".to_string())
}

fn castling(facts: &[Fact]) -> Vec<String> {
    let set = |fact: &Fact| match fact.given {
        Given::MayCastle(rights) => Some((rights, fact.status)),
        _ => None,
    };
    let sets = facts.iter().filter_map(set).collect_vec();
    let size = |rights: CastlingRights| rights.iter().count();
    let alone = |wanted: Status| -> CastlingRights {
        let singles =
            sets.iter().filter(|&&(rights, status)| size(rights) == 1 && status == wanted);
        singles.flat_map(|(rights, _)| rights.iter()).collect()
    };
    let all: CastlingRights = sets.iter().flat_map(|(rights, _)| rights.iter()).collect();
    let legal = alone(Status::Legal);

    // A set is news only if no part of it has failed already.
    let is_news = |&&(rights, status): &&(CastlingRights, Status)| {
        let is_part =
            |part: CastlingRights| part != rights && part.iter().all(|it| rights.contains(it));
        let mut parts = sets.iter().filter(|(part, _)| is_part(*part));
        size(rights) > 1
            && status != Status::Legal
            && parts.all(|&(_, own)| own != status && own != Status::Illegal)
    };
    let news = sets.iter().filter(is_news).collect_vec();
    let is_one_each = size(all) == 2 && all.iter().map(|right| right.color()).all_unique();
    match news[..] {
        [] if is_one_each && legal == all => return vec!["both sides may castle".to_string()],
        [(_, Status::Illegal)] if is_one_each && legal == all => {
            return vec!["either side may castle, but not both".to_string()];
        }
        _ => {}
    }

    let singles = [
        (legal, "", "may"),
        (alone(Status::Illegal), "", "may not"),
        (alone(Status::Undecided), "it is undecided whether ", "may"),
    ];
    let singles = singles.into_iter().filter(|&(rights, ..)| size(rights) > 0);
    let singles =
        singles.map(|(it, opening, verb)| opening.to_string() + &may_castle_among(it, all, verb));
    let together = news.into_iter().map(|&(rights, status)| match status {
        Status::Illegal => clash(rights),
        _ => format!("it is undecided whether {} go together", names(rights)),
    });
    singles.chain(together).collect()
}

fn double_step(fact: &Fact, letters: Letters) -> Option<String> {
    let Given::Last(moves) = &fact.given else { return None };
    let step = letters.pattern(moves.first()?);
    Some(match fact.status {
        Status::Legal => format!("the last move may have been {step}, open to en passant"),
        Status::Illegal => format!("the last move was not {step}, so it is not open to en passant"),
        Status::Undecided => format!("it is undecided whether the last move may have been {step}"),
    })
}

/// That the position is or may be dead. That it is alive goes without saying.
fn dead(facts: &[Fact]) -> Option<String> {
    let [dead, alive] = [Dead::Yes, Dead::No].map(|it| status(facts, &Given::Dead(it)));
    let clause = match (dead?, alive?) {
        (Status::Illegal, _) => return None,
        (_, Status::Illegal) => "the position is dead",
        (Status::Legal, Status::Legal) => "the position may be dead or alive",
        _ => "it is undecided whether the position is dead",
    };
    Some(clause.to_string())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Provenance {
    Promoted,
    Original,
    Either,
    Undecided,
}

fn officers(coloring: &Coloring, letters: Letters) -> Vec<String> {
    /// Beyond so many, a list of all officers is worse than none.
    const MOST_NAMED: usize = 3;
    let past = |man| {
        let marks = [Given::Promoted, Given::Original].map(|mark| mark(SquareSet::of(man)));
        let [promoted, original] = marks.map(|mark| status(&coloring.facts, &mark));
        Some(match (promoted?, original?) {
            (_, Status::Illegal) => Provenance::Promoted,
            (Status::Illegal, _) => Provenance::Original,
            (Status::Legal, Status::Legal) => Provenance::Either,
            _ => Provenance::Undecided,
        })
    };
    let men = || coloring.board.occupied().into_iter();
    let count = men().filter_map(past).count();
    let clause = |kind: Provenance| {
        let men: SquareSet = men().filter(|&man| past(man) == Some(kind)).collect();
        let (who, is) = match men.len() {
            0 => return None,
            all if all == count && all > MOST_NAMED => ("each officer".to_string(), "is"),
            _ => (english::men(&coloring.board, men, letters), agree(men, "is", "are")),
        };
        Some(match kind {
            Provenance::Promoted => format!("{who} {is} promoted"),
            Provenance::Original => format!("{who} {is} original"),
            Provenance::Either => format!("{who} may be promoted or original"),
            Provenance::Undecided => format!("it is undecided whether {who} {is} promoted"),
        })
    };
    [Provenance::Promoted, Provenance::Original, Provenance::Either, Provenance::Undecided]
        .into_iter()
        .filter_map(clause)
        .collect()
}

//! The determined retro-play, numbered as problemists print it.

use itertools::Itertools;

use super::english::series;
use super::last_moves::ways;
use super::{Letters, groups, moves};
use crate::Color;
use crate::retro::model::{LastMove, MovePattern, RetroPlay};

/// The retro-play for one side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RetroPlayText {
    /// `Retro-play, Black to move`.
    pub heading: String,
    /// The single moves, White's with their numbers: `-1.c7xNd8=R+`, `Ne6-d8`.
    pub moves: Vec<String>,
    /// What the moves may uncapture where that is open, and then where the ways part.
    pub remarks: String,
}

/// Puts a retro-play into words.
pub fn retroplay(play: &RetroPlay, letters: Letters) -> RetroPlayText {
    let written =
        play.moves.iter().map(|variants| letters.pattern(&common(variants))).collect_vec();
    let movers = [!play.turn, play.turn].into_iter().cycle();
    let numbered = (written.iter().zip(movers).enumerate())
        .map(|(at, (text, mover))| numbered(at, mover, text, at == 0));
    let open = play.moves.iter().filter(|variants| variants.len() > 1);
    let open = Some(series(open.map(|variants| names(variants, letters)), "and"));
    let open = open.filter(|it| !it.is_empty()).map(|it| format!("The victim is open in {it}."));
    RetroPlayText {
        heading: format!("Retro-play, {:?} to move", play.turn),
        moves: numbered.collect(),
        remarks: open.into_iter().chain([fork(play, letters)]).join(" "),
    }
}

/// A move that is taken back after so many `later` ones. Black's has its number only if it `leads`.
pub fn numbered(later: usize, mover: Color, text: &str, leads: bool) -> String {
    match mover {
        Color::White => format!("-{}.{text}", later.div_ceil(2) + 1),
        Color::Black if leads => format!("-{}...{text}", later / 2 + 1),
        Color::Black => text.to_string(),
    }
}

/// What the variants of a move agree on.
fn common(variants: &[LastMove]) -> MovePattern {
    fn shared<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<T> {
        if one == other { one } else { None }
    }
    let meet = |mut one: MovePattern, other: MovePattern| {
        one.role = shared(one.role, other.role);
        one.is_capture = shared(one.is_capture, other.is_capture);
        one.captured = shared(one.captured, other.captured);
        one.promoted = shared(one.promoted, other.promoted);
        one.check = shared(one.check, other.check);
        one.is_en_passant &= other.is_en_passant;
        one
    };
    variants.iter().copied().map(MovePattern::from).reduce(meet).unwrap_or_default()
}

/// A move of a victim whose kind is open, once for each kind. With no letter it reads as a pawn's.
fn by_kind(variants: &[LastMove], letters: Letters) -> impl Iterator<Item = String> {
    let kind = |it: &LastMove| (it.mv.role(), it.mv.promoted());
    groups(variants.iter().copied(), kind).map(move |alike| letters.pattern(&common(&alike)))
}

fn names(variants: &[LastMove], letters: Letters) -> String {
    series(ways(variants, letters), "or")
}

fn fork(play: &RetroPlay, letters: Letters) -> String {
    if play.is_whole_game {
        return "The game starts here.".to_string();
    }
    let Some(LastMove { mover, .. }) = play.fork.iter().flatten().next() else {
        return "A limit ended the search here.".to_string();
    };
    let choice = match play.fork.len() {
        ..=moves::MOST_MOVES => series(play.fork.iter().flat_map(|it| by_kind(it, letters)), "and"),
        count => moves::counted(
            count,
            &play.fork.iter().flatten().map(|it| it.mv).collect_vec(),
            letters,
        ),
    };
    let parting = match (play.is_fork_proved, play.moves.is_empty()) {
        (true, true) => "The ways part at once.",
        (true, false) => "Then the ways part.",
        (false, _) => "Whether the ways part here is undecided.",
    };
    format!("{parting} Not refuted for {mover:?}: {choice}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Move, Role};

    #[test]
    fn a_victim_of_open_kind_has_a_move_for_each_kind_and_no_promotion_that_one_lacks() {
        let (from, to) = ("b7".parse().unwrap(), "b8".parse().unwrap());
        let by = |role, captured| Move::Normal { role, from, to, captured };
        let promotion = Move::Promotion { from, to, captured: None, promoted: Role::Rook };
        let moves = [promotion, by(Role::Rook, None), by(Role::Rook, Some(Role::Rook))];
        let variants = moves.map(|mv| LastMove { mv, mover: Color::White, check: None });
        assert_eq!(by_kind(&variants, Letters::En).collect_vec(), ["b7-b8=R", "Rb7(x)b8"]);
        assert_eq!(Letters::En.pattern(&common(&variants)), "b7(x)b8");
    }
}

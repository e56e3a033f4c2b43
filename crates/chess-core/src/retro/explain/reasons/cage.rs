//! Men who cannot be untangled.

use itertools::Itertools;

use super::{Case, Evidence};
use crate::retro::words::english::{agree, framed, joined, sentence, series, square_list};
use crate::retro::words::{Diagram, by_color, moves};
use crate::{Move, Rank, Role, Square, SquareSet, attacks};

/// The fewest men who make a cage, and what they can do alone on the board, with no regard to turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cage {
    /// The kings and officers who are away from home.
    pub men: SquareSet,
    /// The men at home who hem them in.
    pub walls: SquareSet,
    /// The kings and officers of each kind who can go back at all, with all the squares that they get
    /// to while no exit is taken back.
    pub ranges: Vec<(SquareSet, SquareSet)>,
    /// The pawn moves, promotions and castlings that can be taken back meanwhile. Any victim stands
    /// for all.
    pub exits: Vec<Move>,
    /// Retractions to further squares, before or after which a king would be in an illegal check.
    /// One stands for all by which a kind of man comes from a square.
    pub illegal: Vec<Move>,
    /// The men who would give those checks, if they are the same all the while; or else empty.
    pub guards: SquareSet,
    /// The men away from home who never have a free square to go back to.
    pub blocked: Vec<BlockedMan>,
}

/// A man in a cage whose every way back is occupied. Pawns at home and men who are known never to
/// have moved leave no way at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockedMan {
    /// Where he stands.
    pub man: Square,
    /// The squares from which, or last over which, he can have come as what he is.
    pub steps: SquareSet,
    /// Those from which he can have promoted there.
    pub promotions: SquareSet,
}

impl Cage {
    /// All squares that its men come from or pass over, in the moves that it names.
    pub fn squares(&self) -> SquareSet {
        let path = |mv: &Move| attacks::between(mv.from(), mv.to()).with(mv.from());
        let moves = self.exits.iter().chain(&self.illegal).flat_map(path);
        moves.chain(self.ranges.iter().flat_map(|range| range.1)).collect()
    }
}

/// That `men` cannot get out from among `walls`, or only at a price if the cage `is_costly`.
pub(super) fn told(
    diagram: Diagram,
    (men, walls): (SquareSet, SquareSet),
    is_costly: bool,
    case: &Case,
) -> String {
    const MOST_BYSTANDERS: usize = 3;
    let cage = if let Evidence::Cage { cage, .. } = &case.evidence { Some(cage) } else { None };
    let (men, walls) = cage.map_or((men, walls), |cage| (cage.men, cage.walls));
    let is_mixed = by_color(diagram.board(), men | walls).count() > 1;
    let sides = |men| if is_mixed { diagram.owned(men) } else { diagram.men(men) };
    // Men at home who can shuffle are no wall, but fellow prisoners.
    let ranges = cage.iter().flat_map(|cage| &cage.ranges);
    let fellows = walls & ranges.flat_map(|&(men, _)| men).collect();
    let by = framed(" with ", &sides(fellows), "") + &framed(" by ", &sides(walls - fellows), "");
    let squares = cage.map_or(SquareSet::EMPTY, Cage::squares);
    let others = (squares & diagram.board().occupied()) - men - walls;
    let others = if others.len() > MOST_BYSTANDERS {
        "the other men".to_string()
    } else {
        diagram.owned(others)
    };
    let even = framed(", even with ", &others, " out of the way");
    let caged = format!("{} {} caged{by}{even}.", sides(men), agree(men, "is", "are"));
    let price = if is_costly { " or costs more than the missing men can pay for" } else { "" };
    let fault = format!("leaves the cage shut{price}");
    let Some(cage) = cage else {
        return format!("{caged} A search shows that whatever is taken back {fault}.");
    };
    let tried = case.tries().iter().flat_map(|it| it.moves.last().into_iter().chain(&it.alike));
    let tried = tried.copied().collect_vec();
    let rest = cage.exits.iter().copied().filter(|exit| !tried.contains(exit)).collect_vec();
    let names = |exits: &[Move]| match moves::routes(exits, diagram.letters) {
        names if names.len() > moves::MOST_MOVES => {
            format!("one of {}", moves::counted(names.len(), exits, diagram.letters))
        }
        names => series(names, "or"),
    };
    let only = format!(" So the cage can open only if {} is taken back", names(&cage.exits));
    let exits = match (tried.len(), rest.len()) {
        (0, 0) if cage.ranges.is_empty() => String::new(),
        (0, 0) => " No pawn of the cage can go back meanwhile, so it never opens.".to_string(),
        (_, 0) => format!("{only}:"),
        (0, _) => format!("{only}. A search shows that this {fault}."),
        _ => format!("{only}. A search shows that {} {fault}. As for the rest:", names(&rest)),
    };
    format!("{caged}{}{exits}", moves_inside(diagram, cage))
}

/// How the men of a cage can go back, and what keeps them from going further.
fn moves_inside(diagram: Diagram, cage: &Cage) -> String {
    let is_stuck = cage.ranges.is_empty() && cage.exits.is_empty();
    let clauses = [ranges(diagram, cage), illegal(diagram, cage), blocked(diagram, cage)];
    let verdict = is_stuck.then(|| {
        "so none of these men has a move to take back, and they cannot have got there".to_string()
    });
    clauses.into_iter().flatten().chain(verdict).map(|it| format!(" {}", sentence(&it))).collect()
}

fn ranges(diagram: Diagram, Cage { ranges, .. }: &Cage) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let (movers, squares) =
        ranges.iter().copied().reduce(|all, it| (all.0 | it.0, all.1 | it.1))?;
    let is_a_row = |rank| movers.len() > 1 && (squares - SquareSet::rank(rank)).is_empty();
    let range = |(index, &(men, squares)): (usize, &(SquareSet, SquareSet))| {
        let verb = if index == 0 { " can get back" } else { "" };
        let (squares, men) = (square_list(squares - men, "and"), diagram.any_of(men));
        format!("{men}{verb} no further than {squares}")
    };
    let men = diagram.men(movers);
    Some(if is_a_row(Rank::First) || is_a_row(Rank::Eighth) {
        format!(
            "{men} can only move along the rank, and to get home they would have to pass each other"
        )
    } else if ranges.iter().any(|&(men, squares)| (squares - men).len() > MOST_NAMED) {
        format!("{men} can shuffle about, but not get home")
    } else {
        ranges.iter().enumerate().map(range).join("; ")
    })
}

fn illegal(diagram: Diagram, Cage { illegal, guards, ranges, exits, .. }: &Cage) -> Option<String> {
    const MOST_GUARDS: usize = 5;
    const MOST_NAMED: usize = 6;
    let names = Some(moves::routes(illegal, diagram.letters)).filter(|names| !names.is_empty())?;
    if names.len() > MOST_NAMED {
        let further = if ranges.is_empty() && exits.is_empty() { "" } else { "further " };
        return Some(format!(
            "any {further}retraction that is not blocked would mean an illegal check"
        ));
    }
    // A man who checks as he goes back does so from another square than his name says.
    let is_by_king = illegal.iter().all(|mv| mv.role() == Role::King);
    let kings = *guards & diagram.board().by_role(Role::King);
    let from = diagram.any_of(*guards - kings);
    let fault = match (kings.is_empty(), from.is_empty()) {
        _ if !is_by_king || !(1..=MOST_GUARDS).contains(&guards.len()) => {
            "an illegal check, before the move or after it".to_string()
        }
        (true, _) => format!("an illegal check from {from}"),
        (false, true) => "kings side by side".to_string(),
        (false, false) => format!("kings side by side, or an illegal check from {from}"),
    };
    Some(format!("taking back {} would mean {fault}", series(names, "or")))
}

fn blocked(diagram: Diagram, Cage { blocked, .. }: &Cage) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let ways = |(index, it): (usize, &BlockedMan)| {
        let steps = framed("by way of ", &square_list(it.steps, "or"), "");
        let promotion = framed("by promotion from ", &square_list(it.promotions, "or"), "");
        let (verb, ways) =
            (if index == 0 { " can have come" } else { "" }, joined([steps, promotion], " or "));
        format!("{}{verb} only {ways}", diagram.man(it.man))
    };
    let is_short = |it: &BlockedMan| (1..=3).contains(&(it.steps | it.promotions).len());
    let squares: SquareSet = blocked.iter().flat_map(|it| it.steps | it.promotions).collect();
    let men: SquareSet = blocked.iter().map(|it| it.man).collect();
    Some(match blocked.len() {
        0 => return None,
        ..=MOST_NAMED if blocked.iter().all(is_short) => format!(
            "{}: but {} occupied while the cage is shut",
            blocked.iter().enumerate().map(ways).join("; "),
            agree(squares, "that square is", "those squares are"),
        ),
        _ => {
            diagram.men(men)
                + agree(men, " never has", " never have")
                + " a free square to go back to"
        }
    })
}

//! Nogoods: what one refutation shows of other states.
//!
//! Say that the pawns have no history once g7-g6 is taken back. Then they have none either with h5 on
//! h6, or with one more knight uncaptured, and a race for tempi meets thousands of such states.
//!
//! The facts and the histories do not ask whose turn it is. They know only of checks by or on men who
//! never moved, and a nogood's regions and walls hold those. They let kings and officers pass through
//! each other, and let any man be taken. So what they refute is not reached even by a game that goes on
//! with such liberties. A state falls to a nogood if every game to it can go on so: its extra officers
//! are taken, its other men walk into the nogood's regions, and its pawns step forward.
//!
//! The doors allow fewer liberties. For their nogoods the men must walk around the pawns and end out of
//! their way, and a king out of their checks. A man who then has one square may be stuck, so he must be
//! there already and nobody may pass through him. No step need be barred on the way, since every pawn
//! is a wall on one of its squares.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::retro::algo::{pair_greedily, pawn_attacks};
use crate::retro::analysis::{AbstractMan, AbstractState, Facts, RegionMap, Terrain, regions};
use crate::retro::model::array;
use crate::{Board, Color, File, Piece, Role, Square, SquareSet, attacks};

/// The pawns of a board, file by file and upwards.
#[derive(Clone, Copy)]
pub(super) struct Pawns {
    /// A byte for each file, which spells the colors of its pawns after a leading 1.
    pub order: u64,
    heights: [u8; 16],
    squares: SquareSet,
}

pub(super) struct Nogood {
    pub pawns: Pawns,
    /// The men who never moved.
    walls: SquareSet,
    /// Each king and officer, with the squares on which he may be.
    men: Vec<(Piece, SquareSet)>,
}

/// By the order of their pawns.
#[derive(Default)]
pub(super) struct Nogoods {
    lists: FxHashMap<u64, Vec<Nogood>>,
    count: usize,
}

impl Pawns {
    pub fn of(board: &Board) -> Pawns {
        let (squares, mut files, mut heights) = (board.by_role(Role::Pawn), [1; 8], [0; 16]);
        for (height, square) in heights.iter_mut().zip(by_file(squares)) {
            let color = Color::ALL[usize::from(board.by_color(Color::Black).contains(square))];
            *height = array::height(color, square) as u8;
            let file = &mut files[square.file().index()];
            *file = *file << 1 | color as u8;
        }
        Pawns { order: u64::from_le_bytes(files), heights, squares }
    }

    /// The squares of those who step forward to become the `later` ones, from first to last.
    fn paths(&self, later: &Pawns) -> SquareSet {
        let steps =
            by_file(self.squares).zip(by_file(later.squares)).filter(|(from, to)| from != to);
        steps.flat_map(|(from, to)| attacks::between(from, to).with(from).with(to)).collect()
    }
}

fn by_file(squares: SquareSet) -> impl Iterator<Item = Square> {
    File::ALL.into_iter().flat_map(move |file| squares & SquareSet::file(file))
}

impl Nogood {
    /// For a board without facts or without a history.
    pub fn of_signature(board: &Board, pawns: Pawns, mut map: RegionMap) -> Nogood {
        let men = board.men_on(!board.by_role(Role::Pawn));
        let men = men.map(|(square, man)| (man, map.region(man, square))).collect();
        Nogood { pawns, walls: map.walls(), men }
    }

    /// For `facts` that fail at the doors.
    pub fn of_state(facts: &Facts) -> Nogood {
        let (board, walls) = (&facts.board, facts.terrain.walls);
        let unmoved = board.men_on(walls - board.by_role(Role::Pawn));
        let men = unmoved
            .map(|(square, man)| (man, SquareSet::of(square)))
            .chain(regions(facts))
            .collect();
        Nogood { pawns: Pawns::of(board), walls, men }
    }

    /// Whether some `pawns` in its order can become its own by steps, and its walls are among `walls`.
    pub fn is_ahead_of(&self, pawns: &Pawns, walls: SquareSet) -> bool {
        let heights = self.pawns.heights.iter().zip(pawns.heights);
        heights.fold(true, |is_ahead, (&later, now)| is_ahead & (later >= now))
            && (self.walls - walls).is_empty()
    }

    pub fn covers_board(&self, board: &Board) -> bool {
        let mut unpaired = board.occupied();
        self.men.iter().all(|&(piece, region)| {
            let man = (board.by_piece(piece) & region & unpaired).first();
            man.map(|man| unpaired = unpaired.without(man)).is_some()
        })
    }

    fn covers_state(&self, state: &AbstractState, pawns: Pawns, walls: SquareSet) -> bool {
        let board = &state.fixed.board;
        let paths = pawns.paths(&self.pawns);
        let goals = self.men.iter().map(|&(piece, region)| match piece.role() {
            Role::King => (piece, region - paths - pawn_attacks(!piece.color(), paths)),
            _ => (piece, region - paths),
        });
        let mut still = SquareSet::EMPTY;
        while let Some(left) = goals.clone().map(|it| it.1 - still).find(|it| it.len() == 1) {
            still |= left;
        }
        let terrain =
            LazyCell::new(|| Terrain::new(board, walls | pawns.squares).with_walls(still));
        let gets_there = |&(piece, goal): &(Piece, SquareSet), man: &AbstractMan| {
            let (ends, domain) = (goal - still - walls, man.domain);
            let walks = || {
                domain.intersects(ends) && (domain - terrain.sources_of_any(piece, ends)).is_empty()
            };
            man.piece == piece && !domain.is_empty() && ((domain - goal).is_empty() || walks())
        };
        pair_greedily(goals, &state.men, gets_there)
    }
}

impl Nogoods {
    /// Roughly the bytes that it takes.
    pub fn size(&self) -> usize {
        330 * self.count
    }

    pub fn add(&mut self, mut nogood: Nogood) {
        // The smallest regions tell most states apart.
        nogood.men.sort_by_key(|(_, region)| region.len());
        self.lists.entry(nogood.pawns.order).or_default().push(nogood);
        self.count += 1;
    }

    /// Whether one [of a signature](Nogood::of_signature) refutes a board with these `walls`.
    pub fn refute_board(&self, board: &Board, pawns: Pawns, walls: SquareSet) -> bool {
        self.ahead_of(pawns, walls).any(|nogood| nogood.covers_board(board))
    }

    /// Whether one [of a state](Nogood::of_state) refutes every node of a state with these `walls`.
    pub fn refute_state(&self, state: &AbstractState, walls: SquareSet) -> bool {
        let pawns = Pawns::of(&state.fixed.board);
        self.ahead_of(pawns, walls).any(|nogood| nogood.covers_state(state, pawns, walls))
    }

    fn ahead_of(&self, pawns: Pawns, walls: SquareSet) -> impl Iterator<Item = &Nogood> {
        let nogoods = self.lists.get(&pawns.order).into_iter().flatten().rev();
        nogoods.filter(move |nogood| nogood.is_ahead_of(&pawns, walls))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::retro::analysis::Signatures;
    use crate::retro::model::test_nodes::node;

    fn signature_covers(refuted: &str, other: &str) -> bool {
        let (refuted, other) = (node(refuted), node(other));
        let (mut signatures, mut nogoods) = (Signatures::default(), Nogoods::default());
        nogoods.add(Nogood::of_signature(
            &refuted.board,
            Pawns::of(&refuted.board),
            signatures.map(&refuted),
        ));
        nogoods.refute_board(&other.board, Pawns::of(&other.board), signatures.map(&other).walls())
    }

    fn state_covers(refuted: &str, other: &str) -> bool {
        covers_all_of(refuted, &AbstractState::of(&node(other)))
    }

    fn covers_all_of(refuted: &str, other: &AbstractState) -> bool {
        let mut nogoods = Nogoods::default();
        nogoods.add(Nogood::of_state(&Facts::deduce(&node(refuted).to_problem()).unwrap()));
        nogoods.refute_state(other, Signatures::default().map(&other.fixed).walls())
    }

    #[test]
    fn a_rook_who_cannot_get_out_stays_so_with_the_pawn_further_back_or_more_men() {
        let covers = |other| signature_covers("7k/8/8/3R4/8/7P/PPPPPPP1/4K3", other);
        assert!(covers("7k/8/8/3R4/8/8/PPPPPPPP/4K3"));
        assert!(covers("n6k/8/1R6/8/8/7P/PPPPPPP1/4K3"));
        assert!(!covers("7k/8/8/3R4/7P/8/PPPPPPP1/4K3"));
        assert!(!covers("7k/8/8/8/8/7P/PPPPPPP1/1R2K3"));
        assert!(!covers("7k/8/8/3R4/8/7P/1PPPPPP1/4K3"));
    }

    #[test]
    fn what_rests_on_a_castling_right_does_not_hold_without_it() {
        let covers = |other| signature_covers("6k1/8/8/7P/3Q4/8/PPPPPPP1/4K2R w K", other);
        assert!(covers("6k1/8/8/8/3Q3P/8/PPPPPPP1/4K2R w K"));
        assert!(!covers("6k1/8/8/7P/3Q4/8/PPPPPPP1/4K2R"));
    }

    #[test]
    fn a_rook_who_is_shut_in_by_a_knight_stays_so_only_while_the_knight_is_stuck() {
        let covers = |other| state_covers("n1bqkb1r/1ppppppp/1p6/7r/8/8/PPPPPPPP/R1BQKBNR", other);
        assert!(covers("n1bqkb1r/1ppppppp/1p6/8/r7/8/PPPPPPPP/R1BQKBNR"));
        assert!(!covers("nrbqkb1r/1ppppppp/1p6/8/8/8/PPPPPPPP/R1BQKBNR"));
        assert!(!covers("2bqkb1r/1ppppppp/1p6/n6r/8/8/PPPPPPPP/R1BQKBNR"));
        assert!(!covers("n1bqkb1r/1ppppppp/8/1p5r/8/8/PPPPPPPP/R1BQKBNR"));
    }

    #[test]
    fn a_floating_man_is_covered_only_if_he_is_on_each_of_his_squares() {
        let covers = |squares: [&str; 2]| {
            let mut state =
                AbstractState::of(&node("n1bqkb1r/1ppppppp/1p6/8/8/8/PPPPPPPP/R1BQKBNR"));
            let domain = squares.into_iter().map(|it| it.parse::<Square>().unwrap()).collect();
            state.men.push(AbstractMan { piece: Role::Rook.of(Color::Black), domain });
            covers_all_of("n1bqkb1r/1ppppppp/1p6/7r/8/8/PPPPPPPP/R1BQKBNR", &state)
        };
        assert!(covers(["h5", "a4"]));
        assert!(!covers(["h5", "b8"]));
    }

    #[test]
    fn a_man_who_is_shut_in_on_the_path_of_a_pawn_is_not_covered() {
        let covers = |other| state_covers("4k3/8/8/6pP/6P1/8/8/2B1K3", other);
        assert!(covers("4k3/8/8/6p1/8/6PP/8/2B1K3"));
        assert!(!covers("4k3/8/8/6p1/7B/6PP/8/4K3"));
    }
}

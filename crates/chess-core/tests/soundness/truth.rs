//! What a played game shows of its own past, read off without the engine's help.

use std::collections::BTreeMap;
use std::time::Duration;

use chess_core::retro::{Check, Dead, Deadness, Fate, FateKind, Given, MovePattern};
use chess_core::{Board, Move, Position, Role, Square, SquareSet};
use fastrand::Rng;

pub struct Truth<'a> {
    game: &'a [(Move, Position)],
    pub end: Position,
    unmoved: SquareSet,
    promoted: SquareSet,
    original: SquareSet,
    promotions: u8,
    fates: Vec<Fate>,
}

impl<'a> Truth<'a> {
    pub fn of(game: &'a [(Move, Position)]) -> Truth<'a> {
        let (mut unmoved, mut promoted) = (Board::initial().occupied(), SquareSet::EMPTY);
        for &(mv, after) in game {
            let is_promoted = mv.promoted().is_some() || promoted.contains(mv.from());
            unmoved = unmoved.without(mv.to()) & after.board().occupied();
            promoted = promoted.without(mv.from()).without(mv.to());
            if is_promoted {
                promoted = promoted.with(mv.to());
            }
        }
        let end = game[game.len() - 1].1;
        let board = end.board();
        let officers = board.occupied() - board.by_role(Role::Pawn) - board.by_role(Role::King);
        let promotions = game.iter().filter(|(mv, _)| mv.promoted().is_some()).count() as u8;
        Truth {
            game,
            end,
            unmoved,
            promoted,
            original: officers - promoted,
            promotions,
            fates: fates(game),
        }
    }

    /// The moves, newest first, each with the check that it gave.
    pub fn last_moves(&self) -> impl Iterator<Item = (Move, Option<Check>)> {
        self.game.iter().rev().map(|(mv, after)| {
            let check = || if after.is_checkmate() { Check::Mate } else { Check::Plain };
            (*mv, after.is_check().then(check))
        })
    }

    /// Whether the players have gone on from a dead position, for all that is known.
    pub fn may_be_overlong(&self) -> bool {
        self.game.iter().nth_back(1).is_some_and(|(_, before)| !has_mate_ahead(before))
    }

    pub fn fits(&self, given: &Given) -> bool {
        match given {
            Given::Turn(turn) => *turn == self.end.turn(),
            Given::MayCastle(rights) => rights.iter().all(|it| self.end.castling().contains(it)),
            Given::Last(patterns) => {
                let mut pairs = patterns.iter().zip(self.last_moves());
                pairs.all(|(pattern, (mv, check))| pattern.fits(mv, check))
            }
            Given::Unmoved(men) => (*men - self.unmoved).is_empty(),
            Given::Promoted(men) => (*men - self.promoted).is_empty(),
            Given::Original(men) => (*men - self.original).is_empty(),
            Given::Promotions(count) => *count == self.promotions,
            Given::Fate(fate) => self.fates.contains(fate),
            Given::FiftyMoves => self.game.iter().all(|(_, after)| after.halfmove_clock() <= 100),
            Given::Dead(dead) => (*dead == Dead::No) == has_mate_ahead(&self.end),
            _ => panic!("{given:?} says nothing of a game"),
        }
    }

    /// A random choice among the givens that the game fits.
    pub fn some_givens(&self, rng: &mut Rng) -> Vec<Given> {
        let last = self.last_moves().take(rng.usize(1..=4));
        let mut givens = vec![
            Given::Turn(self.end.turn()),
            Given::MayCastle(self.end.castling()),
            Given::Last(last.map(|(mv, check)| blurred(mv, check, rng)).collect()),
            Given::Unmoved(all_or_some(self.unmoved, rng)),
            Given::Promoted(all_or_some(self.promoted, rng)),
            Given::Original(all_or_some(self.original, rng)),
            Given::Promotions(self.promotions),
        ];
        givens.retain(|_| rng.u8(..3) > 0);
        givens.extend(Some(Given::FiftyMoves).filter(|it| self.fits(it)));
        givens.extend(self.some_fates(rng.usize(..3), rng));
        givens.extend(self.mate_in().map(Given::MateIn));
        givens
    }

    /// So many of its fates. Half of the time, only of men who were captured or promoted.
    pub fn some_fates(&self, count: usize, rng: &mut Rng) -> Vec<Given> {
        let is_any = rng.bool();
        let is_telling =
            |it: &&Fate| is_any || it.place().is_none_or(|man| self.promoted.contains(man));
        rng.choose_multiple(self.fates.iter().filter(is_telling).copied().map(Given::Fate), count)
    }

    /// Castling and en passant are left out, since a convention may deny them.
    fn mate_in(&self) -> Option<u8> {
        let mates = |mv| {
            matches!(mv, Move::Normal { .. } | Move::Promotion { .. })
                && self.end.play(mv).is_some_and(|after| after.is_checkmate())
        };
        let mate_in_one = || self.end.legal_moves().into_iter().any(mates).then_some(1);
        self.end.is_checkmate().then_some(0).or_else(mate_in_one)
    }

    /// Two givens of which every game fits exactly one.
    pub fn opposites(&self, rng: &mut Rng) -> [Given; 2] {
        let officer = rng.choice(Vec::from_iter(self.promoted | self.original));
        match (rng.u8(..4), officer.map(SquareSet::of)) {
            (0 | 1, Some(officer)) => [Given::Promoted(officer), Given::Original(officer)],
            (2, _) => [Given::Turn(self.end.turn()), Given::Turn(!self.end.turn())],
            _ => [true, false].map(|is_capture| {
                let mut pattern = MovePattern::default();
                pattern.is_capture = Some(is_capture);
                Given::Last(vec![pattern])
            }),
        }
    }
}

/// Follows each man by what changes on the board.
fn fates(game: &[(Move, Position)]) -> Vec<Fate> {
    let (mut board, mut fates) = (Board::initial(), Vec::new());
    let mut men: BTreeMap<Square, (Square, Option<Square>)> =
        board.occupied().into_iter().map(|square| (square, (square, None))).collect();
    for (mv, after) in game {
        let (own, other) = (!after.turn(), after.turn());
        for square in board.by_color(other) - after.board().by_color(other) {
            fates.push(Fate {
                kind: FateKind::Captured,
                man: men.remove(&square).unwrap().0,
                square,
            });
        }
        let left = (board.by_color(own) - after.board().by_color(own)).without(mv.from());
        let reached = (after.board().by_color(own) - board.by_color(own)).without(mv.to());
        for (from, to) in left.into_iter().zip(reached).chain([(mv.from(), mv.to())]) {
            let (origin, promotion) = men.remove(&from).unwrap();
            men.insert(to, (origin, promotion.or(mv.promoted().map(|_| to))));
        }
        board = *after.board();
    }
    for (man, (square, promotion)) in men {
        fates.push(Fate { kind: FateKind::CameFrom, man, square });
        fates.extend(promotion.map(|square| Fate { kind: FateKind::PromotedOn, man, square }));
    }
    fates
}

/// The engine suggests the moves, and they count once they are played.
fn has_mate_ahead(position: &Position) -> bool {
    let Deadness::Alive(line) = position.deadness(Duration::from_secs(10)) else { return false };
    line.iter().try_fold(*position, |it, &mv| it.play(mv)).is_some_and(|end| end.is_checkmate())
}

fn all_or_some(men: SquareSet, rng: &mut Rng) -> SquareSet {
    if rng.bool() { men } else { men.into_iter().filter(|_| rng.bool()).collect() }
}

/// A move with some of its parts left out.
fn blurred(mv: Move, check: Option<Check>, rng: &mut Rng) -> MovePattern {
    let mut is_told = || rng.u8(..4) > 0;
    let mut pattern = MovePattern::default();
    pattern.role = is_told().then_some(mv.role());
    pattern.from = is_told().then_some(mv.from());
    pattern.to = is_told().then_some(mv.to());
    pattern.is_capture = is_told().then_some(mv.captured().is_some());
    pattern.captured = mv.captured().filter(|_| is_told());
    pattern.promoted = mv.promoted().filter(|_| is_told());
    pattern.check = check.filter(|_| is_told());
    match mv {
        Move::Castle(castling) => pattern.castles_short = is_told().then_some(castling.is_short()),
        Move::EnPassant { .. } => pattern.is_en_passant = is_told(),
        Move::Normal { .. } | Move::Promotion { .. } => {}
    }
    pattern
}

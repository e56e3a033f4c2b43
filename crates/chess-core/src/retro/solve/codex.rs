//! The keys of a mate by the conventions of the Codex, once it is known which rights are legal.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rights::{self, includes};
use crate::mate::MateSearch;
use crate::retro::model::{Convention, EnPassant, Mate, Part, Problem};
use crate::retro::work::{Deadline, Limit};
use crate::{Castling, CastlingRights, Color, Move, Position, Square};

/// What a past leaves to the players: at least these castlings, and exactly this capture en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rights {
    pub castling: CastlingRights,
    pub en_passant: Option<Square>,
}

impl Rights {
    /// Whether every game with these rights has the `fewer` too.
    pub fn imply(self, fewer: Rights) -> bool {
        includes(self.castling, fewer.castling) && self.en_passant == fewer.en_passant
    }

    /// Whether the conventions prefer these: they grant a castling, and deny en passant.
    fn outrank(self, other: Rights) -> bool {
        self != other
            && includes(self.castling, other.castling)
            && self.en_passant.is_none_or(|_| self.en_passant == other.en_passant)
    }
}

/// For each castling, the rights that can outlast it.
type Compatible = [CastlingRights; 4];
const INDEPENDENT: Compatible = [CastlingRights::ALL; 4];

/// What the rights matter to a mate.
pub(super) enum Stake {
    /// It fails with any.
    Fails,
    /// It has these keys with any.
    Works(Mate),
    Depends,
}

/// One position's mate in so many moves, with the searches made so far.
pub(super) struct Codex {
    /// The side to move is given.
    problem: Problem,
    turn: Color,
    moves: u8,
    searched: FxHashMap<(Rights, Compatible), Option<Part>>,
}

impl Codex {
    pub fn new(problem: &Problem, turn: Color, moves: u8) -> Codex {
        Codex { problem: problem.with_turn(turn), turn, moves, searched: FxHashMap::default() }
    }

    /// The castling rights that are held for sure, and those that may be.
    fn castling_range(&self) -> (CastlingRights, CastlingRights) {
        let held = self.problem.held_rights();
        // Nobody castles out of check, so a mate in 0 does not depend on it.
        let is_fixed = self.problem.castling.is_some() || self.moves == 0;
        (held, if is_fixed { held } else { held | rights::shown(&self.problem.board) })
    }

    /// The captures en passant that the problem leaves open, with `None` first.
    fn en_passants(&self) -> Vec<Option<Square>> {
        let open = rights::double_steps(&self.problem.board, self.turn);
        match self.problem.en_passant {
            EnPassant::Unknown => [None].into_iter().chain(open.into_iter().map(Some)).collect(),
            EnPassant::NoCapture => vec![None],
            EnPassant::DoubleStep(square) => vec![open.contains(&square).then_some(square)],
        }
    }

    /// All rights that the problem leaves open, the fewer first, each with the problem that it makes.
    pub fn cases(&self) -> Vec<(Rights, Problem)> {
        let ((held, most), en_passants) = (self.castling_range(), self.en_passants());
        let sets = rights::subsets(most).filter(|&set| includes(set, held));
        let case = |(castling, &en_passant): (CastlingRights, &Option<Square>)| {
            let problem = self.problem.with_may_castle(castling);
            let problem = match en_passant {
                _ if en_passants.len() == 1 => problem,
                Some(square) => problem.with_en_passant(EnPassant::DoubleStep(square)),
                None => problem.with_en_passant(EnPassant::NoCapture),
            };
            (Rights { castling, en_passant }, problem)
        };
        sets.cartesian_product(&en_passants).map(case).collect()
    }

    /// A castling never harms the side that may choose it, so the two extremes tell.
    pub fn stake(&mut self, deadline: Deadline) -> Result<Stake, Limit> {
        let (held, most) = self.castling_range();
        let favoring = |color| held | most.iter().filter(|it| it.color() == color).collect();
        let (best, worst) = (favoring(self.turn), favoring(!self.turn));
        let mut keys = Vec::new();
        for (en_passant, castling) in
            self.en_passants().into_iter().cartesian_product([best, worst])
        {
            let part = self.part(Rights { castling, en_passant }, INDEPENDENT, deadline)?;
            keys.push(part.map(|part| part.keys));
        }
        let en_passant = self.en_passants()[0];
        Ok(match keys.into_iter().all_equal_value() {
            Ok(Some(keys)) => match self.position(Rights { castling: held, en_passant }) {
                Some(position) => Stake::Works(self.mate(vec![Part { position, keys }], None)),
                None => Stake::Fails,
            },
            Ok(None) => Stake::Fails,
            Err(_) => Stake::Depends,
        })
    }

    /// The mate if exactly these rights are legal, unless it fails.
    pub fn judge(&mut self, legal: &[Rights], deadline: Deadline) -> Result<Option<Mate>, Limit> {
        let is_part = |&own: &Rights| !legal.iter().any(|other| other.outrank(own));
        let largest = legal.iter().copied().filter(is_part).collect_vec();
        let parts = largest.iter().map(|&rights| self.part(rights, INDEPENDENT, deadline));
        let parts: Option<Vec<Part>> = parts.try_collect::<_, Vec<_>, _>()?.into_iter().collect();
        let (parts, convention) = match (parts, &largest[..]) {
            (_, []) => return Ok(None),
            (Some(parts), &[only]) => (parts, self.convention(only, deadline)?),
            (Some(parts), _) => (parts, Convention::PartialRetroAnalysis),
            (None, _) => match self.by_retro_strategy(&largest, deadline)? {
                Some(part) => (vec![part], Convention::RetroStrategy),
                None => return Ok(None),
            },
        };
        Ok(Some(self.mate(parts, Some(convention))))
    }

    /// Which of the two plain conventions made the keys of a single part what they are.
    fn convention(&mut self, rights: Rights, deadline: Deadline) -> Result<Convention, Limit> {
        let mut keys = Vec::new();
        for en_passant in self.en_passants() {
            let part = self.part(Rights { en_passant, ..rights }, INDEPENDENT, deadline)?;
            keys.push(part.map(|part| part.keys));
        }
        Ok(if keys.iter().all_equal() { Convention::Castling } else { Convention::EnPassant })
    }

    /// Every castling of the `parts` may be played, and ends the rights that no past has beside it.
    fn by_retro_strategy(
        &mut self,
        parts: &[Rights],
        deadline: Deadline,
    ) -> Result<Option<Part>, Limit> {
        let sets = parts.iter().map(|part| part.castling);
        let compatible =
            Castling::ALL.map(|right| union(sets.clone().filter(|set| set.contains(right))));
        let castling = union(sets);
        // The castlings exclude each other unless some past leaves them all.
        if parts.iter().any(|part| part.castling == castling) {
            return Ok(None);
        }
        let en_passant = parts.iter().map(|part| part.en_passant).all_equal_value().ok().flatten();
        self.part(Rights { castling, en_passant }, compatible, deadline)
    }

    fn mate(&self, parts: Vec<Part>, convention: Option<Convention>) -> Mate {
        let held = union(parts.iter().map(|part| part.position.castling()));
        let lost = convention.map_or(CastlingRights::NONE, |_| self.castling_range().1 - held);
        Mate { turn: self.turn, parts, convention, lost, is_decided: true }
    }

    fn position(&self, rights: Rights) -> Option<Position> {
        Position::new(self.problem.board, self.turn, rights.castling, rights.en_passant).ok()
    }

    /// The part with these rights, if the mate works there.
    fn part(
        &mut self,
        rights: Rights,
        compatible: Compatible,
        deadline: Deadline,
    ) -> Result<Option<Part>, Limit> {
        if let Some(part) = self.searched.get(&(rights, compatible)) {
            return Ok(part.clone());
        }
        let Some(position) = self.position(rights) else { return Ok(None) };
        let (mut search, mut keys) = (MateSearch::new(compatible), Vec::<Move>::new());
        for mv in position.legal_moves().into_iter().filter(|_| self.moves > 0) {
            if self.moves > 1 && deadline.is_over() {
                return Err(Limit::Time);
            }
            keys.extend(search.is_key(&position, mv, self.moves).then_some(mv));
        }
        let works = if self.moves == 0 { position.is_checkmate() } else { !keys.is_empty() };
        let part = works.then_some(Part { position, keys });
        self.searched.insert((rights, compatible), part.clone());
        Ok(part)
    }
}

fn union(sets: impl Iterator<Item = CastlingRights>) -> CastlingRights {
    sets.fold(CastlingRights::NONE, |all, set| all | set)
}

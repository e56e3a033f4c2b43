//! The keys of a mate by the conventions of the Codex, once it is known which rights are legal.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::helpmates::HelpmateSearch;
use super::rights::{self, includes};
use crate::mate::MateSearch;
use crate::retro::model::{Convention, EnPassant, Mate, Part, Problem, Stipulation};
use crate::retro::work::{Deadline, Limit};
use crate::{Castling, CastlingRights, Color, Position, Square};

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

/// Whether a coloring misses the mate with this side to move, whatever the rights.
pub(crate) fn is_missed(
    problem: &Problem,
    turn: Color,
    stipulation: Stipulation,
    deadline: Deadline,
) -> bool {
    matches!(Codex::new(problem, turn, stipulation, 0).stake(deadline), Ok(Stake::Fails))
}

/// The parts in which the mate works if the rights are as it would like them, legal or not: one for
/// each choice of en passant. Each has at `most` so many solutions.
pub(crate) fn best_case(
    problem: &Problem,
    turn: Color,
    stipulation: Stipulation,
    most: usize,
    deadline: Deadline,
) -> Result<Vec<Part>, Limit> {
    let mut codex = Codex::new(problem, turn, stipulation, most);
    let ([castling, _], en_passants) = (codex.extremes(), codex.en_passants().into_iter());
    let part = |en_passant| codex.part(Rights { castling, en_passant }, INDEPENDENT, deadline);
    en_passants.map(part).flatten_ok().collect()
}

/// One position's mate or helpmate, with the searches made so far.
pub(super) struct Codex {
    /// The side to move is given.
    problem: Problem,
    turn: Color,
    stipulation: Stipulation,
    most_solutions: usize,
    searched: FxHashMap<(Rights, Compatible), Option<Part>>,
}

impl Codex {
    pub fn new(
        problem: &Problem,
        turn: Color,
        stipulation: Stipulation,
        most_solutions: usize,
    ) -> Codex {
        let (problem, searched) = (problem.with_turn(turn), FxHashMap::default());
        Codex { problem, turn, stipulation, most_solutions, searched }
    }

    /// The castling rights that are held for sure, and those that may be.
    fn castling_range(&self) -> (CastlingRights, CastlingRights) {
        let held = self.problem.held_rights();
        let open = rights::shown(&self.problem.board) - self.problem.lost_rights();
        // Nobody castles out of check, so a mate in 0 does not depend on it.
        (held, if self.stipulation.single_moves() == 0 { held } else { held | open })
    }

    /// The best rights for the mate, and the worst. A castling never harms the side that may choose
    /// it, and in a helpmate both sides want the same.
    fn extremes(&self) -> [CastlingRights; 2] {
        let (held, most) = self.castling_range();
        let favoring = |color| held | most.iter().filter(|it| it.color() == color).collect();
        if self.stipulation.is_helpmate() {
            [most, held]
        } else {
            [self.turn, !self.turn].map(favoring)
        }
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

    /// What holds with both extremes holds with all rights between them.
    pub fn stake(&mut self, deadline: Deadline) -> Result<Stake, Limit> {
        let en_passants = self.en_passants();
        let mut plays = Vec::new();
        for (&en_passant, castling) in en_passants.iter().cartesian_product(self.extremes()) {
            plays.push(self.part(Rights { castling, en_passant }, INDEPENDENT, deadline)?);
        }
        if !plays.iter().map(play).all_equal() {
            return Ok(Stake::Depends);
        }
        let least = Rights { castling: self.castling_range().0, en_passant: en_passants[0] };
        let part = plays
            .pop()
            .flatten()
            .and_then(|it| Some(Part { position: self.position(least)?, ..it }));
        Ok(part.map_or(Stake::Fails, |part| Stake::Works(self.mate(vec![part], None))))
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
        let mut parts = Vec::new();
        for en_passant in self.en_passants() {
            parts.push(self.part(Rights { en_passant, ..rights }, INDEPENDENT, deadline)?);
        }
        let is_alike = parts.iter().map(play).all_equal();
        Ok(if is_alike { Convention::Castling } else { Convention::EnPassant })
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
        let mut part = Part { position, keys: Vec::new(), solutions: Vec::new(), is_cut: false };
        match self.stipulation {
            _ if self.stipulation.single_moves() == 0 => {}
            Stipulation::MateIn(moves) => {
                let mut search = MateSearch::new(compatible);
                for mv in position.legal_moves() {
                    if moves > 1 && deadline.is_over() {
                        return Err(Limit::Time);
                    }
                    part.keys.extend(search.is_key(&position, mv, moves).then_some(mv));
                }
            }
            Stipulation::Helpmate { single_moves } => {
                let mut tries = HelpmateSearch::tries(&position, single_moves);
                // With fewer rights there is no new key.
                let widest = (Rights { castling: self.extremes()[0], ..rights }, INDEPENDENT);
                if let Some(known) = self.searched.get(&widest) {
                    tries.retain(|mv| known.iter().any(|part| part.keys.contains(mv)));
                }
                let mut search = HelpmateSearch::new(compatible, self.most_solutions, deadline);
                for mv in tries {
                    part.keys.extend(search.is_key(&position, mv, single_moves)?.then_some(mv));
                }
                part.is_cut = search.solutions.len() > self.most_solutions;
                part.solutions.extend(search.solutions.into_iter().take(self.most_solutions));
            }
        }
        let is_on_the_board = self.stipulation.single_moves() == 0 && position.is_checkmate();
        let part = (is_on_the_board || !part.keys.is_empty()).then_some(part);
        self.searched.insert((rights, compatible), part.clone());
        Ok(part)
    }
}

/// All of a part but its rights.
fn play(part: &Option<Part>) -> Option<impl PartialEq> {
    part.as_ref().map(|part| (&part.keys, &part.solutions, part.is_cut))
}

fn union(sets: impl Iterator<Item = CastlingRights>) -> CastlingRights {
    sets.fold(CastlingRights::NONE, |all, set| all | set)
}

//! A mate that may depend on the past.
//!
//! Each combination of rights is on trial. While some are undecided, the mate is judged for every
//! way in which they can turn out. It is decided once all ways give the same keys, and it is missed
//! only if it fails in all. Until then it has only the keys that every way gives.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::codex::{Codex, Rights, Stake};
use super::inquiry::Inquiry;
use super::question::Question;
use super::trial::Trial;
use super::trials::Trials;
use crate::Color;
use crate::retro::model::{Coloring, Cut, Game, Mate, Problem, Status, Stipulation};
use crate::retro::work::{Deadline, Limit};

/// The mate for each side that may be to move.
pub(super) struct Mates(Vec<Attack>);

/// The mate with one side to move.
pub(super) struct Attack {
    turn: Color,
    codex: Codex,
    /// The mate, if no rights matter to it. Then the only case is the position itself.
    plain: Option<Mate>,
    cases: Trials<Rights>,
    /// What holds if this side can be to move. `None` if the mate is missed.
    pub outlook: Option<Mate>,
    /// Whether the time ran out before the outlook took in all that the trials have found.
    is_behind: bool,
}

impl Mates {
    pub fn new(trial: &Trial, stipulation: Stipulation, inquiry: &Inquiry) -> Mates {
        let attack = |turn| Attack::new(&trial.problem, turn, stipulation, inquiry);
        Mates(trial.claims.iter().map(|claim| claim.turn).filter_map(attack).collect())
    }
}

impl Attack {
    /// `None` if the mate is missed whatever the rights.
    pub fn new(
        problem: &Problem,
        turn: Color,
        stipulation: Stipulation,
        inquiry: &Inquiry,
    ) -> Option<Attack> {
        let mut codex = Codex::new(problem, turn, stipulation, inquiry.quota.solutions);
        let (plain, mut cases) = match codex.stake(inquiry.context.deadline) {
            Ok(Stake::Fails) => return None,
            Ok(Stake::Works(mate)) => (Some(mate), codex.cases()),
            Ok(Stake::Depends) | Err(_) => (None, codex.cases()),
        };
        if plain.is_some() {
            cases = vec![(cases[0].0, problem.with_turn(turn))];
        }
        let test = |(rights, problem)| (rights, Trial::new(problem, inquiry));
        let cases = Trials(cases.into_iter().map(test).collect());
        let outlook = Some(Mate::undecided(turn, Vec::new()));
        let mut attack = Attack { turn, codex, plain, cases, outlook, is_behind: false };
        attack.review(inquiry);
        Some(attack)
    }

    /// Draws the consequences of what the trials have found.
    fn review(&mut self, inquiry: &Inquiry) {
        self.cases.propagate(|rights, &fewer| rights.imply(fewer));
        let outlook = self.foresee(inquiry.context.deadline);
        self.is_behind = outlook.is_err();
        if let Ok(outlook) = outlook {
            self.outlook = outlook;
        }
    }

    /// Each set of cases that may turn out to be the legal ones, the largest first. `None` if they
    /// are too many to go through.
    fn ways(&self) -> Option<Vec<Vec<Rights>>> {
        /// Four castling rights have sixteen combinations.
        const MOST_UNDECIDED: usize = 16;
        let open = self.cases.with(Status::Undecided).collect_vec();
        if open.len() > MOST_UNDECIDED {
            return None;
        }
        let mut ways = vec![self.cases.with(Status::Legal).collect_vec()];
        // The fewer rights come first, and more are legal only where those are.
        for (index, &rights) in open.iter().enumerate() {
            let implied = || open[..index].iter().filter(move |&&fewer| rights.imply(fewer));
            let fit = ways.iter().filter(|way| implied().all(|fewer| way.contains(fewer)));
            ways.extend(fit.map(|way| [way, &[rights][..]].concat()).collect_vec());
        }
        Some(ways.into_iter().rev().filter(|way| !way.is_empty()).collect())
    }

    fn foresee(&mut self, deadline: Deadline) -> Result<Option<Mate>, Limit> {
        let unknown = Some(Mate::undecided(self.turn, Vec::new()));
        let Some(ways) = self.ways() else { return Ok(unknown) };
        let mut mates = Vec::new();
        for way in &ways {
            mates.push(match &self.plain {
                Some(mate) => Some(mate.clone()),
                None => self.codex.judge(way, deadline)?,
            });
            if !mates.iter().map(Option::is_some).all_equal() {
                return Ok(unknown);
            }
        }
        Ok(common(&mates.into_iter().flatten().collect_vec()))
    }

    /// Whether its keys or its game are still wanted.
    pub fn is_open(&self) -> bool {
        self.outlook.as_ref().is_some_and(|mate| !mate.is_decided || self.game().is_none())
    }

    pub fn has_work(&self, proves: bool) -> bool {
        self.is_open() && (self.is_behind || self.cases.open(proves) > 0)
    }

    pub fn refute(&mut self, round: u32, inquiry: &Inquiry) {
        if self.is_open() {
            self.cases.refute_all(round, inquiry);
            self.review(inquiry);
        }
    }

    /// The most rights first, since their game serves for all fewer. At first only the largest
    /// combinations are tried at all.
    pub fn prove(&mut self, round: u32, inquiry: &Inquiry) {
        const ROUNDS_FOR_THE_LARGEST: u32 = 2;
        for index in (0..self.cases.0.len()).rev() {
            let own = self.cases.0[index].0;
            let has_larger =
                self.cases.with(Status::Undecided).any(|it| it != own && it.imply(own));
            if let Some(round) =
                round.checked_sub(if has_larger { ROUNDS_FOR_THE_LARGEST } else { 0 })
            {
                self.cases.prove_one(index, round, inquiry);
            }
        }
        self.review(inquiry);
    }

    /// The game with the most rights, and without en passant if there is one.
    pub fn game(&self) -> Option<&Game> {
        self.cases
            .games()
            .max_by_key(|(rights, _)| rights.en_passant.is_none())
            .map(|(_, game)| game)
    }
}

/// The first of some mates, cut down to the keys and solutions that all have.
fn common(mates: &[Mate]) -> Option<Mate> {
    let play = |mate: &Mate| {
        let keys: BTreeSet<_> = mate.parts.iter().flat_map(|it| it.keys.clone()).collect();
        (keys, mate.parts.iter().flat_map(|it| it.solutions.clone()).collect::<BTreeSet<_>>())
    };
    let (mut first, plays) = (mates.first()?.clone(), mates.iter().map(play).collect_vec());
    if plays.iter().all_equal() {
        return Some(first);
    }
    first.parts.retain_mut(|part| {
        part.keys.retain(|key| plays.iter().all(|(keys, _)| keys.contains(key)));
        part.solutions.retain(|line| plays.iter().all(|(_, lines)| lines.contains(line)));
        !part.keys.is_empty()
    });
    Some(Mate::undecided(first.turn, first.parts))
}

impl Question for Mates {
    fn refute(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        self.0.retain(|attack| trial.allows(attack.turn));
        self.0.iter_mut().for_each(|attack| attack.refute(round, inquiry));
    }

    fn prove(&mut self, trial: &Trial, round: u32, inquiry: &Inquiry) {
        for attack in self.0.iter_mut().filter(|attack| attack.is_open()) {
            trial.game.iter().for_each(|game| attack.cases.offer(game, inquiry));
            attack.prove(round, inquiry);
        }
    }

    fn has_work(&self, proves: bool, _: &Inquiry) -> bool {
        self.0.iter().any(|attack| attack.has_work(proves))
    }

    fn allows(&self, turn: Color) -> bool {
        self.0.iter().any(|it| it.turn == turn && it.outlook.is_some())
    }

    fn game(&self) -> Option<&Game> {
        self.0.iter().filter(|attack| self.allows(attack.turn)).find_map(Attack::game)
    }

    /// A coloring whose keys are not certain counts as undecided, whatever games it has.
    fn report(&self, coloring: &mut Coloring, cuts: &mut Vec<Cut>, inquiry: &Inquiry) -> bool {
        let is_turn_open = Color::ALL.into_iter().all(|turn| self.allows(turn));
        for attack in &self.0 {
            // The coloring may stand by the other turn alone, and then these are not its keys.
            let is_in_doubt = is_turn_open && attack.game().is_none();
            let unknown = is_in_doubt.then(|| Mate::undecided(attack.turn, Vec::new()));
            coloring.mates.extend(unknown.or_else(|| attack.outlook.clone()));
        }
        coloring.game = self.game().filter(|_| !self.0.iter().any(Attack::is_open)).cloned();
        coloring.is_either_turn_legal = coloring.game.is_some() && coloring.mates.len() == 2;
        lists_all_solutions(coloring, cuts, inquiry)
    }
}

/// Whether no helpmate of a coloring has more solutions than it lists. Else it adds the limit.
pub(super) fn lists_all_solutions(
    coloring: &Coloring,
    cuts: &mut Vec<Cut>,
    inquiry: &Inquiry,
) -> bool {
    let is_cut = coloring.all_mates().flat_map(|mate| &mate.parts).any(|part| part.is_cut);
    let is_at_max = inquiry.quota.solutions == inquiry.options.max;
    let cut = if is_at_max { Cut::MaxSolutions } else { Cut::MemoryForSolutions };
    cuts.extend(is_cut.then_some(cut));
    !is_cut
}

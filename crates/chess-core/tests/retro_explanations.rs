//! Explanations agree with the games that really led to their diagrams, and leave no gap.
#![cfg(feature = "retro")]

mod games;

use std::time::Duration;

use chess_core::retro::{
    Argument, Case, Conclusion, Explanation, Given, MissingMan, Monitor, MovePattern, Options,
    Premise, Problem, Query, Solution, Status, Step, Topic, Verdict, answer, explain, release,
    solve,
};
use chess_core::{Board, Color, Move, Position, Role, SquareSet};
use itertools::Itertools;

const KORNILOV: &str = "8/8/2NBQPN1/2qQKQq1/2Ppppn1/2qPkPP1/2npPpp1/8";
const AMPLE: Duration = Duration::from_secs(600);

/// A diagram that is still doubtful after a moment keeps its candidates, which is no fault here.
fn solved(problem: &Problem, last_moves: usize) -> Solution {
    let mut options = Options::default();
    (options.prove, options.last_moves) = (false, last_moves);
    let is_kornilov = problem.unknown().len() == 25;
    options.time_limit = if is_kornilov { AMPLE } else { Duration::from_millis(30) };
    solve(problem, &options, &Monitor::default())
}

fn explained(problem: &Problem, solution: &Solution, topic: Topic) -> Explanation {
    explain(problem, solution, topic, AMPLE, &Monitor::default())
}

fn colorings(problem: &Problem) -> u64 {
    let men = problem.unknown();
    1 << (men.len() - usize::from(men.intersects(problem.board().by_role(Role::King))))
}

fn allows(problem: &Problem, board: &Board, turn: Color) -> bool {
    problem.turn().is_none_or(|given| given == turn)
        && board
            .men_on(!problem.unknown())
            .all(|(at, man)| problem.color_at(at) == Some(man.color()))
}

fn cases(step: &Step) -> Vec<&Case> {
    match &step.argument {
        Argument::Rule(case) => vec![case],
        Argument::Cases(cases) => cases.iter().collect(),
        Argument::Search(tallies) => tallies.iter().map(|tally| &tally.example).collect(),
        _ => Vec::new(),
    }
}

fn colored(explanation: &Explanation) -> SquareSet {
    let men = |step: &Step| match step.conclusion {
        Conclusion::Colors(men) => men.occupied(),
        _ => SquareSet::EMPTY,
    };
    explanation.steps.iter().fold(SquareSet::EMPTY, |all, step| all | men(step))
}

/// Checks each step against the real position, and that a search counts all that it has to.
fn check(explanation: &Explanation, solution: &Solution, real: &Position) {
    let (board, turn) = (real.board(), real.turn());
    for step in &explanation.steps {
        assert!(allows(&step.known, board, turn), "{board}: {step:?}");
        assert!(cases(step).iter().all(|case| !allows(&case.supposed, board, turn)), "{board}");
        let all = colorings(&step.known);
        let to_refute = match step.conclusion {
            Conclusion::Colors(men) => {
                assert!(board.men_on(men.occupied()).eq(men.men_on(SquareSet::ALL)), "{board}");
                let choices = men.occupied().len() - men.by_role(Role::King).len() / 2;
                all - (all >> choices)
            }
            Conclusion::Turn(side) => {
                assert_eq!(side, turn, "{board}");
                all
            }
            Conclusion::OnlyListed => all - solution.colorings.len() as u64,
            Conclusion::CapturesSpent => {
                let Argument::Balance(budget) = &step.argument else { panic!("{step:?}") };
                let pawns = board.by_piece(Role::Pawn.of(Color::White)).into_iter();
                let real = pawns.map(|pawn| pawn.file()).sorted().collect_vec();
                assert!(budget.files.iter().all(|files| files[Color::White] == real), "{board}");
                assert!(budget.others.iter().flatten().all(|it| it.files != real), "{board}");
                continue;
            }
            _ => panic!("{board} is called illegal"),
        };
        if let Argument::Chain(inner) = &step.argument {
            assert_eq!(inner[0].known, step.opposite(), "{board}");
            assert_eq!(inner[inner.len() - 1].conclusion, Conclusion::Illegal, "{board}");
        }
        if let Argument::Search(tallies) = &step.argument {
            assert_eq!(tallies.iter().map(|it| it.colorings).sum::<u64>(), to_refute, "{board}");
        }
    }
}

/// Explains the diagram, and each of the hidden men who are `singled` out.
fn check_all_topics(real: &Position, hidden: SquareSet, singled: SquareSet) -> usize {
    let problem = Problem::new(*real.board(), hidden).unwrap();
    let solution = solved(&problem, 0);
    let whole = explained(&problem, &solution, Topic::Diagram);
    check(&whole, &solution, real);
    let Some(unsettled) = solution.unsettled() else { return 0 };
    assert!(whole.is_finished, "{problem:?}");
    assert_eq!(colored(&whole), hidden - unsettled, "{problem:?}");
    for man in hidden & singled {
        let one = explained(&problem, &solution, Topic::Man(man));
        check(&one, &solution, real);
        assert!(one.is_finished && colored(&one).contains(man) != unsettled.contains(man));
    }
    whole.steps.len()
}

#[test]
fn every_step_holds_in_the_real_game() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut steps = 0;
    for (_, real) in (0..33).flat_map(games::game).step_by(17) {
        let men: Vec<_> = real.board().occupied().into_iter().collect();
        let hidden = (0..rng.usize(1..9)).map(|_| men[rng.usize(..men.len())]).collect();
        steps += check_all_topics(&real, hidden, SquareSet::ALL);
    }
    assert!(steps > 100, "only {steps} steps were checked");
}

#[test]
fn every_man_of_kornilov_is_explained() {
    let board: Board = KORNILOV.parse().unwrap();
    let real = Position::new(board, Color::White, Default::default(), None).unwrap();
    // One man for each step of the whole argument.
    let singled = ["e5", "d6", "g4", "c3", "c4", "f4", "g2", "g3"].map(|it| it.parse().unwrap());
    assert!(check_all_topics(&real, board.occupied(), singled.into_iter().collect()) > 0);
}

#[test]
fn one_man_gets_only_the_steps_that_he_needs() {
    let problem = Problem::new(KORNILOV.parse().unwrap(), SquareSet::ALL).unwrap();
    let why = explained(&problem, &solved(&problem, 0), Topic::Man("c2".parse().unwrap()));
    assert_eq!(colored(&why), ["e5", "e3", "c2"].iter().map(|it| it.parse().unwrap()).collect());
}

#[test]
fn an_illegal_diagram_always_has_its_reason() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut illegal = 0;
    for (index, (_, real)) in (33..55).flat_map(games::game).step_by(7).enumerate() {
        let mut board = *real.board();
        let mut any = |set: SquareSet| set.into_iter().nth(rng.usize(..set.len())).unwrap();
        let (from, to) = (any(board.occupied()), any(!board.occupied()));
        let man = board.take(from).unwrap();
        board.put(to, man);
        let problem = Problem::new(board, (0..index % 5).map(|_| any(board.occupied())).collect());
        let problem = problem.unwrap();
        let solution = solved(&problem, index % 3);
        if solution.verdict() == Verdict::None {
            illegal += 1;
            let explanation = explained(&problem, &solution, Topic::Diagram);
            let last = explanation.steps.last().map(|step| step.conclusion);
            assert_eq!(
                (last, explanation.is_finished),
                (Some(Conclusion::Illegal), true),
                "{board}"
            );
        }
    }
    assert!(illegal > 20, "only {illegal} diagrams were illegal");
}

/// The steps for a diagram whose colors are all unknown.
fn chain(diagram: &str) -> Vec<Step> {
    let problem = Problem::new(diagram.parse().unwrap(), SquareSet::ALL).unwrap();
    let mut options = Options::default();
    (options.prove, options.time_limit) = (false, AMPLE);
    explained(&problem, &solve(&problem, &options, &Monitor::default()), Topic::Diagram).steps
}

#[test]
fn the_published_colorings_need_no_search() {
    let husserl = ["B1KRN3/PP6/2QK1R2/8/8/8/8/8", "6KQ/8/6RK/8/8/8/8/8", "6KQ/6R1/7K/8/8/8/8/8"];
    for steps in husserl.map(chain) {
        let Argument::LastCheck { moves, .. } = &steps[0].argument else { panic!("{steps:?}") };
        assert!(moves.iter().all(|mv| mv.promoted().is_some()));
    }
    for step in husserl.into_iter().chain([KORNILOV]).flat_map(chain) {
        assert!(!matches!(step.argument, Argument::Search(_) | Argument::Cases(_)), "{step:?}");
    }
}

#[test]
fn a_supposition_is_followed_through_the_colors_that_it_forces() {
    let steps = chain("QN1B3B/KRPPPPP1/RPB2KPQ/PP1NPPPN/P1P1P3/6RR/7P/8");
    assert!(steps.iter().any(|step| matches!(step.argument, Argument::Chain(_))));
    assert!(steps.iter().all(|step| !matches!(step.argument, Argument::Search(_))), "{steps:?}");
}

#[test]
fn a_settled_man_is_explained_though_the_list_is_cut() {
    let diagram = "r1bq1rk1/2pnbppp/p2p1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1".parse().unwrap();
    let (problem, e5) = (Problem::new(diagram, SquareSet::ALL).unwrap(), "e5".parse().unwrap());
    let mut options = Options::default();
    (options.prove, options.time_limit) = (false, AMPLE);
    let solution = solve(&problem, &options, &Monitor::default());
    let why = explained(&problem, &solution, Topic::Man(e5));
    assert!(!solution.lists_all_colorings && why.is_finished);
    assert_eq!(colored(&why), SquareSet::of(e5));
}

#[test]
fn a_missed_mate_is_not_called_illegal() {
    for (diagram, unknown) in
        [("k7/8/1K6/8/8/8/8/7R", SquareSet::ALL), ("k7/8/8/8/8/8/8/K6N", SquareSet::EMPTY)]
    {
        let problem = Problem::new(diagram.parse().unwrap(), unknown).unwrap();
        let query = Query::from(problem).with(Given::MateIn(1));
        let solution = answer(&query, &Options::default(), &Monitor::default());
        let explanation = explained(&problem, &solution, Topic::Answer);
        assert!(explanation.is_finished && !explanation.steps.is_empty());
        assert!(
            explanation.steps.iter().all(|step| step.argument == Argument::NoMate),
            "{explanation:?}"
        );
    }
}

#[test]
fn only_the_givens_that_decide_are_blamed() {
    let problem =
        Problem::new("4k3/8/8/8/8/6B1/1P1P4/4K3".parse().unwrap(), SquareSet::EMPTY).unwrap();
    let [king, bishop] = ["e1", "g3"].map(|name| SquareSet::of(name.parse().unwrap()));
    let query = Query::from(problem).with(Given::Unmoved(king)).with(Given::Original(bishop));
    let solution = answer(&query, &Options::default(), &Monitor::default());
    let steps = explained(&query.problem, &solution, Topic::Diagram).steps;
    let Argument::Blame { premises, without, .. } = &steps[0].argument else { panic!("{steps:?}") };
    assert_eq!(
        (&premises[..], *without),
        (&[Premise::Given(Given::Original(bishop))][..], Status::Legal)
    );
}

#[test]
fn a_mark_on_a_missing_king_forces_no_move_of_a_release() {
    let square = "c2".parse().unwrap();
    let missing = MissingMan { color: Some(Color::White), role: None, square: Some(square) };
    let board = "8/8/8/8/8/1P2QP2/kP1P1PPP/8".parse().unwrap();
    let query = Query::with_missing(board, SquareSet::EMPTY, vec![missing]).unwrap();
    let query = query.with(Given::Turn(Color::White)).with(Given::Original(SquareSet::of(square)));
    let (mut options, monitor) = (Options::default(), Monitor::default());
    options.retroplay = true;
    let mut solution = answer(&query, &options, &monitor);
    let mut from_d1 = MovePattern::default();
    (from_d1.from, from_d1.to) = ("d1".parse().ok(), Some(square));
    let query = query.with(Given::Last(vec![MovePattern::default(), from_d1]));
    let coloring = &mut solution.colorings[0];
    coloring.game = answer(&query, &Options::default(), &monitor).colorings[0].game.clone();
    assert!(coloring.game.is_some() && coloring.retroplay[0].moves.len() == 1, "{coloring:?}");
    // The black king may have come to a1 from a2 or from b1, and one forced move makes no release.
    assert_eq!(release(&solution, AMPLE, &monitor), None);
}

fn with_retroplay(problem: &Problem) -> Solution {
    let mut options = Options::default();
    options.retroplay = true;
    solve(problem, &options, &Monitor::default())
}

#[test]
fn forced_moves_are_a_solution_even_if_the_game_has_the_other_turn() {
    let board = "8/8/8/1r1b4/8/2p5/1nK1k3/1nb5".parse().unwrap();
    let problem = Problem::new(board, SquareSet::EMPTY).unwrap();
    let mut solution = with_retroplay(&problem);
    let other = with_retroplay(&problem.with_turn(Color::White));
    solution.colorings[0].game = other.colorings[0].game.clone();
    let release = release(&solution, AMPLE, &Monitor::default()).unwrap();
    assert_eq!(release.position.turn(), Some(Color::Black));
    assert_eq!((release.determined, release.line().len()), (3, 3));
    assert!(matches!(release.moves[1].last.mv, Move::EnPassant { .. }));
}

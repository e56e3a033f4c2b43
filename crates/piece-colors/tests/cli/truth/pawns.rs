//! Claims about captures, missing men and the count of moves.

use chess_core::retro::Reason;
use chess_core::{Board, Color, File, Role, SquareSet, attacks};

use super::Claim;
use super::place::{Place, kind, men, number, set, side};

pub const CLAIMS: &[Claim] = &[
    (
        r"(?:SIDE's pawns|[Tt]he pawns) need (?:at least )?COUNT captures?(?: \(say, ([^)]*)\))?",
        |at, it| {
            let needed = number(&it[2]);
            it.get(3).is_none_or(|way| spent(at, way.as_str(), needed) == Some(needed))
        },
    ),
    (r"SIDE has lost (?:only |at most )?COUNT m[ae]n", |at, it| {
        at.scene.men_of(side(&it[1])).len() + number(&it[2]) == 16
            && (at.scene.colored == at.scene.board.occupied()
                || it[0].contains("at most")
                || &it[2] == "no")
    }),
    (
        r"(?:only )?COUNT m[ae]n (?:is|are) missing|[Tt]he two sides have lost (?:only )?COUNT m[ae]n",
        |at, it| number(it.get(1).or(it.get(2)).unwrap().as_str()) == missing(at),
    ),
    (r"SIDE lacks ((?:(?:a|\d) (?:\w+-squared )?[a-z]+(?:, | and )?)+)", |at, it| {
        let (color, list) = (side(&it[1]), it[2].replace(" and ", ", "));
        let lacks = |item: &str| {
            let squares = shade(item);
            let count = |board: Board| (board.by_piece(kind(item).of(color)) & squares).len();
            let lacking = number(item.split(' ').next().unwrap());
            (count(Board::initial()) == count(at.scene.board) + lacking).then_some(lacking)
        };
        let sum: Option<usize> = list.split(", ").filter(|it| !it.is_empty()).map(lacks).sum();
        sum == Some(16 - at.scene.men_of(color).len())
    }),
    ("That includes (.*), whom no pawn can have taken", |at, it| {
        it[1]
            .split("the ")
            .filter(|it| it.starts_with(['b', 'r', 'q']) && !it.starts_with("back"))
            .all(|item| {
                let home = men(item).last().unwrap();
                let man = Board::initial().piece_at(home).unwrap();
                let doors = attacks::pawn(man.color(), home);
                man.role() == kind(item.split(' ').next().unwrap())
                    && at.scene.board.piece_at(home) != Some(man)
                    && (!item.contains("kept")
                        || set(item).without(home) == doors & at.scene.men_of(man.color()))
            })
    }),
    (
        r"[Nn]o man can have lost a tempo: each pawn went by single steps, and each move of an officer or king changed the color of his square",
        |at, _| at.rule() == "parity",
    ),
    (
        r"White has made an (odd|even) number of moves(?: \(COUNT by pawns, an (odd|even) number by the rest\))?, and Black has made an (odd|even) number of moves(?: \(COUNT by pawns, an (odd|even) number by the rest\))?\. So it is SIDE's turn, not SIDE's",
        |at, it| {
            let adds_up = |(color, all): (Color, usize)| {
                let by_pawns = it.get(all + 1).map_or(0, |it| number(it.as_str()));
                let pawns = at.scene.board.by_piece(Role::Pawn.of(color));
                let steps: usize =
                    pawns.into_iter().map(|it| it.rank().relative_to(color).index() - 1).sum();
                let rest = it.get(all + 2).map_or(&it[all], |it| it.as_str());
                (pawns.len() < 8 || steps == by_pawns) && (rest == &it[all]) == (by_pawns % 2 == 0)
            };
            [(Color::White, 1), (Color::Black, 4)].into_iter().all(adds_up)
                && (it[1] == it[4]) == (side(&it[7]) == Color::White)
                && at.scene.turn == Some(side(&it[8]))
        },
    ),
    (
        r"Whoever has the other officers, no use of the missing men brings the pawns to their squares and gives the promotions needed \(all were tried\)",
        |at, _| at.rule() == "sharing",
    ),
    ("That leaves COUNT m[ae]n for the pawns: too few", |at, it| {
        matches!(at.case.unwrap().reason, Reason::Captures { needed, lost, out_of_reach, .. }
            if number(&it[1]) + out_of_reach.len() == lost && number(&it[1]) < needed)
    }),
];

pub fn missing(at: &Place) -> usize {
    32 - at.scene.board.occupied().len()
}

pub fn shade(words: &str) -> SquareSet {
    match (words.contains("light"), words.contains("dark")) {
        (true, _) => SquareSet::LIGHT,
        (_, true) => !SquareSet::LIGHT,
        _ => SquareSet::ALL,
    }
}

/// The captures of an account, if each is what its purpose takes. A lone purpose has them `all`.
fn spent(at: &Place, account: &str, all: usize) -> Option<usize> {
    static ITEM: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        let pawn = r"(?:the|White's|Black's|(one|both)) ([a-h])-pawns?";
        let aims = format!(
            r"(?:to bring|for) {pawn} to (?:(?:the )?([a-h])(?:-file|[1-8])|become \w+(?: by way of ([a-h])[18])?)|for the opposing ((?:[a-h]-pawns(?:, | and )?)+) to get past each other(?:, one off the file and one back)?"
        );
        regex::Regex::new(&format!(r"(?:(\d+) )?(?:{aims})")).unwrap()
    });
    let file = |letter: regex::Match| File::from_ascii(letter.as_str().as_bytes()[0]).unwrap();
    let rest = ITEM.replace_all(account, "").replace(" and ", "").replace(", ", "");
    let item = |it: regex::Captures| {
        let count = it.get(1).map_or(all, |it| number(it.as_str()));
        let pawns = it.get(2).map_or(1, |it| number(it.as_str()));
        let is_right = match (it.get(3).map(file), it.get(4).map(file), it.get(5).map(file)) {
            (Some(from), Some(to), _) => {
                count == pawns * from.index().abs_diff(to.index())
                    && (at.scene.board.by_role(Role::Pawn) & SquareSet::file(to)).len() >= pawns
            }
            (Some(from), None, to) => {
                to.is_none_or(|to| count >= from.index().abs_diff(to.index()))
            }
            _ => (1..=2).contains(&count.div_ceil(it[6].matches("-pawns").count())),
        };
        is_right.then_some(count)
    };
    rest.is_empty().then(|| ITEM.captures_iter(account).map(item).sum())?
}

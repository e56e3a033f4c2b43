//! Claims about captures, missing men and the count of moves.

use chess_core::retro::{Evidence, Reason};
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
    (r"SIDE has lost ((?:(?:a|\d) (?:\w+-squared )?[a-z]+(?:, | and )?)+)", |at, it| {
        let (color, list) = (side(&it[1]), it[2].replace(" and ", ", "));
        let promoted = |men: SquareSet| -> usize {
            let all = at.case.unwrap().promoted().iter();
            all.filter(|it| it.men.intersects(men)).map(|it| it.count).sum()
        };
        let lacks = |item: &str| {
            let men = |board: Board| board.by_piece(kind(item).of(color)) & shade(item);
            let (own, lacking) = (men(at.scene.board), number(item.split(' ').next().unwrap()));
            let left = match kind(item) {
                Role::Pawn => own.len() + promoted(at.scene.men_of(color)),
                _ => own.len() - promoted(own),
            };
            (men(Board::initial()).len() == left + lacking).then_some(lacking)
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
        r"[Nn]o man can have lost a tempo: no pawn can have made a double step, and each move of an officer or king changed the color of his square",
        |at, _| at.rule() == "parity",
    ),
    (
        r"SIDE has made an (odd|even) number of moves: COUNT by pawns, and an (odd|even) number by the men from SQUARES, who (?:stand on SQUARES)?(?: or )?(fell to a pawn(?: on SQUARES)?)?(?: \(the m[ae]n from SQUARES never had a move\))?",
        |at, it| {
            let (color, by_pawns) = (side(&it[1]), number(&it[3]));
            let pawns = at.scene.board.by_piece(Role::Pawn.of(color));
            let steps = pawns.into_iter().map(|it| it.rank().relative_to(color).index() - 1);
            let [homes, standing, taken] =
                [5, 6, 8].map(|at| set(it.get(at).map_or("", |it| it.as_str())));
            let on_light: usize =
                [homes, standing, taken].map(|it| (it & SquareSet::LIGHT).len()).iter().sum();
            let is_vague = it.get(7).is_some() && taken.is_empty();
            let idle = set(it.get(9).map_or("", |it| it.as_str()));
            !idle.intersects(homes | at.scene.men_of(color))
                && (pawns.len() < 8 || steps.sum::<usize>() == by_pawns)
                && (it[4] == it[2]) == (by_pawns % 2 == 0)
                && (standing - at.scene.men_of(color)).is_empty()
                && (is_vague
                    || (homes.len() == standing.len() + taken.len()
                        && (on_light % 2 == 1) == (&it[4] == "odd")))
        },
    ),
    ("So it is SIDE's turn, not SIDE's", |at, it| {
        let Evidence::Parity(counts) = at.case.unwrap().evidence else { return false };
        let [white, black] =
            Color::ALL.map(|it| (counts[it].by_pawns % 2 == 1) != counts[it].rest_is_odd);
        (white == black) == (side(&it[1]) == Color::White) && at.scene.turn == Some(side(&it[2]))
    }),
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
            r"(?:to bring|for) {pawn} to (?:(?:the )?([a-h])(?:-file|[1-8])|become \w+|promote on ([a-h])[18])|for the opposing ((?:[a-h]-pawns(?:, | and )?)+) to get past each other(?:, one off the file and one back)?"
        );
        regex::Regex::new(&format!(r"(?:(\d+) )?(?:{aims})")).unwrap()
    });
    let file = |letter: regex::Match| File::from_ascii(letter.as_str().as_bytes()[0]).unwrap();
    let (account, opened) = account.split_once(", while ").unwrap_or((account, "files"));
    let opened = opened.split_once("file").unwrap().1.split([' ', ',']).filter(|it| it.len() == 1);
    let lost = 16 - at.scene.board.by_role(Role::Pawn).len();
    (opened.filter(|&it| it != "s").count() <= lost / 2).then_some(())?;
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

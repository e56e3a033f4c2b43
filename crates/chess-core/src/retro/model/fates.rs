//! The given fates, in a form that can be carried backwards.
//!
//! A fate of a man on the board follows him. One of a captured man waits until a man is put back on
//! that square. He is then a *suspect*: the captured man is he, or else was captured there earlier.

use itertools::Itertools;

use super::array::{self, INITIAL};
use super::{Fate, FateKind};
use crate::{Color, Move, Role, Square, SquareSet};

/// At most [`Fates::MOST`] records, in sixteen bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fates(u128);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Record {
    Given(Fate),
    /// The man on this square may be the captured man with this origin.
    Suspect(Square, Square),
}

const KINDS: [FateKind; 3] = [FateKind::CameFrom, FateKind::PromotedOn, FateKind::Captured];

impl Record {
    /// It is never 0.
    fn pack(self) -> u16 {
        let (tag, one, other) = match self {
            Record::Given(Fate { kind, man, square }) => (kind as usize, man, square),
            Record::Suspect(man, origin) => (KINDS.len(), man, origin),
        };
        ((tag + 1) << 12 | one.index() << 6 | other.index()) as u16
    }

    fn unpack(bits: u16) -> Record {
        let [man, square] = [bits >> 6, bits].map(|it| Square::wrapping(it.into()));
        match KINDS.get(usize::from(bits >> 12) - 1) {
            Some(&kind) => Record::Given(Fate { kind, man, square }),
            None => Record::Suspect(man, square),
        }
    }
}

impl Fates {
    pub const NONE: Fates = Fates(0);
    pub const MOST: usize = 8;

    /// The first records that fit.
    fn of(records: impl IntoIterator<Item = Record>) -> Fates {
        let shifted = records.into_iter().take(Fates::MOST).enumerate();
        Fates(shifted.map(|(place, record)| u128::from(record.pack()) << (16 * place)).sum())
    }

    fn records(self) -> impl Iterator<Item = Record> + Clone {
        let all = (0..Fates::MOST).map(move |place| (self.0 >> (16 * place)) as u16);
        all.take_while(|&bits| bits != 0).map(Record::unpack)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Fates::NONE
    }

    /// These and one more, for which the oldest makes room. There must be no suspects.
    pub fn with(self, fate: Fate) -> Fates {
        let others = self.records().filter(|&it| it != Record::Given(fate));
        Fates::of([Record::Given(fate)].into_iter().chain(others))
    }

    /// The fates. Each holds only if there are no suspects, as in the [`Fates::cases`].
    pub fn iter(self) -> impl Iterator<Item = Fate> + Clone {
        self.records().filter_map(|it| if let Record::Given(fate) = it { Some(fate) } else { None })
    }

    /// Where that happened to a man, if it is given.
    pub fn square(self, kind: FateKind, man: Square) -> Option<Square> {
        self.iter().find(|it| (it.kind, it.man) == (kind, man)).map(|it| it.square)
    }

    /// The origins that the man on a square can have, for all that is said of him and of others.
    pub fn origins(self, man: Square) -> SquareSet {
        self.iter().fold(SquareSet::ALL, |origins, fate| match fate.origin() {
            Some(origin) if fate.place() == Some(man) => origins & SquareSet::of(origin),
            Some(origin) => origins.without(origin),
            None if fate.man == man => origins & INITIAL.by_role(Role::Pawn),
            None => origins,
        })
    }

    /// The ways to say who each captured man is: one of his suspects, or none.
    pub fn cases(self) -> impl Iterator<Item = Fates> {
        let ways = |fate: Fate| {
            let suspects = self.records().filter_map(move |record| match record {
                Record::Suspect(man, square) if fate.origin() == Some(square) => {
                    Some(Fate { kind: FateKind::CameFrom, man, square })
                }
                _ => None,
            });
            suspects.chain([fate]).map(Record::Given)
        };
        self.iter().map(ways).multi_cartesian_product().map(Fates::of)
    }

    /// Whether they hold where exactly these fates are `true_ones`.
    pub fn hold(self, true_ones: &[Fate]) -> bool {
        self.cases().any(|case| case.iter().all(|fate| true_ones.contains(&fate)))
    }

    /// The fates before a move, unless they forbid it. A captured man whose suspect has no room is
    /// forgotten, which only adds games.
    pub fn before(self, mv: Move, mover: Color) -> Option<Fates> {
        let earlier = |man: Square| match mv {
            Move::Castle(castling) if man == castling.rook_to() => castling.rook_from(),
            _ if man == mv.to() => mv.from(),
            _ => man,
        };
        let (mut records, mut forgotten) = (Vec::new(), SquareSet::EMPTY);
        let mut room = Fates::MOST - self.records().count();
        for record in self.records() {
            match record {
                Record::Suspect(man, origin) => records.push(Record::Suspect(earlier(man), origin)),
                Record::Given(Fate { kind: FateKind::Captured, man, square }) => {
                    records.push(record);
                    let may_be_him = |role: Role| array::may_become(man, role.of(!mover));
                    if mv.capture_square() == square && mv.captured().map(may_be_him) == Some(true)
                    {
                        match room.checked_sub(1) {
                            Some(less) => room = less,
                            None => forgotten = forgotten.with(man),
                        }
                        records.push(Record::Suspect(square, man));
                    }
                }
                Record::Given(Fate { kind: FateKind::PromotedOn, man, square })
                    if man == mv.to() && mv.promoted().is_some() =>
                {
                    (man == square).then_some(())?;
                }
                Record::Given(fate) => {
                    records.push(Record::Given(Fate { man: earlier(fate.man), ..fate }));
                }
            }
        }
        records.retain(|record| match *record {
            Record::Given(Fate { kind: FateKind::Captured, man: origin, .. })
            | Record::Suspect(_, origin) => !forgotten.contains(origin),
            Record::Given(_) => true,
        });
        Some(Fates::of(records))
    }
}

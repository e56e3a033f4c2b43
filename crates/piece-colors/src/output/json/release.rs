//! The solution of a tight position, and the release of a cook, in JSON.

use chess_core::retro::words::Letters;
use chess_core::retro::{Cause, Cook, Deviation, Link, PastMove, PawnDeed, Release};
use itertools::Itertools;
use serde_json::{Value, json};

use super::reasons::outline;
use super::{side, squares};

pub fn object(release: &Release) -> Value {
    let deed = |&(color, deed): &(_, PawnDeed)| {
        let deed = match deed {
            PawnDeed::Capture => "x".to_string(),
            PawnDeed::CaptureBetween(from, to) => format!("{from}x{to}"),
            PawnDeed::Promotion => "=".to_string(),
            PawnDeed::PromotionOn(square) => format!("{square}="),
            _ => "other".to_string(),
        };
        json!({ "side": side(color), "deed": deed })
    };
    let retraction =
        |it: &PastMove| json!({ "move": Letters::En.last_move(&it.last), "forced": it.is_forced });
    let link = |Link { wait, .. }: &Link| {
        let cause = match wait.cause {
            Cause::Blocked => "blocked",
            Cause::Check(_) => "check",
            Cause::Screen(..) => "screen",
            Cause::Uncheck => "uncheck",
            Cause::Shut(_) => "shut",
            Cause::Rook => "rook",
            _ => "other",
        };
        json!({ "at": wait.at, "on": wait.on, "cause": cause })
    };
    let tried = |it: &Deviation| {
        let rule = it.flaw.case().map_or("retraction", |case| case.reason.name());
        json!({ "at": it.at, "move": Letters::En.pattern(&it.mv.into()), "rule": rule })
    };
    json!({
        "turn": release.position.turn().map(side),
        "certain": release.certain.iter().map(deed).collect_vec(),
        "cage": squares(release.cage),
        "short_of_tempi": release.short_of_tempi.iter().copied().map(side).collect_vec(),
        "moves": release.line().iter().map(retraction).collect_vec(),
        "determined": release.determined,
        "opening": release.chain.opening,
        "waits": release.chain.all_links().map(link).collect_vec(),
        "tempi": release.chain.tempi,
        "tries": release.tries.iter().map(tried).collect_vec(),
        "text": release.told(Letters::En).iter().map(|part| outline(part, "")).join("\n"),
    })
}

pub fn cook(cook: &Cook) -> Value {
    json!({
        "coloring": cook.coloring,
        "last_moves": cook.last_moves,
        "moves": cook.release.line().iter().map(|it| Letters::En.last_move(&it.last)).collect_vec(),
        "cage": squares(cook.release.cage),
        "text": cook.told(Letters::En).map(|it| it.text),
    })
}

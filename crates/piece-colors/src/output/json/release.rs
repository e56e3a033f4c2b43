//! The solution of a tight position, and what unlocks a cook, in JSON.

use chess_core::retro::words::Letters;
use chess_core::retro::{Deviation, Flaw, PastMove, PawnDeed, Release, Unlocking};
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
    let retraction = |it: &PastMove| {
        let (text, screens) = (Letters::En.last_move(&it.last), it.screen_for.is_some());
        json!({ "move": text, "forced": it.is_forced, "screens": screens })
    };
    let tried = |it: &Deviation| {
        let rule = if let Flaw::Rule(case) = &it.flaw { case.reason.name() } else { "retraction" };
        json!({ "at": it.at, "move": Letters::En.pattern(&it.mv.into()), "rule": rule })
    };
    json!({
        "turn": release.position.turn().map(side),
        "certain": release.certain.iter().map(deed).collect_vec(),
        "cage": squares(release.cage),
        "short_of_tempi": release.short_of_tempi.iter().copied().map(side).collect_vec(),
        "moves": release.line().iter().map(retraction).collect_vec(),
        "determined": release.determined,
        "opening": release.opening,
        "tries": release.tries.iter().map(tried).collect_vec(),
        "text": release.told(Letters::En).iter().map(|part| outline(part, "")).join("\n"),
    })
}

pub fn unlocking(unlocking: &Unlocking) -> Value {
    json!({
        "coloring": unlocking.coloring,
        "last_moves": unlocking.last_moves,
        "moves": unlocking.line().iter().map(|it| Letters::En.last_move(&it.last)).collect_vec(),
        "cage": squares(unlocking.cage),
        "text": unlocking.told(Letters::En).map(|it| it.text),
    })
}

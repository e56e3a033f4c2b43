//! A FEN in the address of a board on the web, such as lichess's editor.

use percent_encoding::percent_decode_str;

use super::Fault;

/// The folders under which lichess shows a position of orthodox chess, the longer first.
const BOARDS: [&str; 4] = ["analysis/standard/", "analysis/fromPosition/", "analysis/", "editor/"];

pub fn is_address(word: &str) -> bool {
    ["https://", "http://", "www.", "lichess.org/"].iter().any(|start| word.starts_with(start))
}

/// The FEN in the parameter `fen`, or else in the path. It is still encoded.
pub fn fen_in(address: &str) -> Result<&str, Fault> {
    let (place, parameters) = address.split_once('?').unwrap_or((address, ""));
    let parameter = |name| parameters.split('&').find_map(|pair| pair.strip_prefix(name));
    let path = BOARDS.iter().find_map(|board| Some(place.split_once(board)?.1));
    let is_variant = parameter("variant=")
        .is_some_and(|it| !["standard", "fromPosition"].contains(&it))
        || path.is_some_and(|path| path.matches('/').count() > 7 && !path.ends_with('/'));
    let is_placement = |fen: &&str| decoded(fen).contains('/');
    let fen = parameter("fen=").or(path).filter(is_placement).filter(|_| !is_variant);
    fen.ok_or_else(|| Fault::new("the address holds no FEN of orthodox chess"))
}

/// With spaces for `_`, `+` and `%20`.
pub fn decoded(fen: &str) -> String {
    percent_decode_str(fen).decode_utf8_lossy().replace(['_', '+'], " ")
}

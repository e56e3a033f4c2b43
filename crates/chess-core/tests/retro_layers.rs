//! The imports of `retro` go one way.
//!
//! `retro/mod.rs` declares the layers, lowest first, and each may name only those before it. Inside
//! a layer, the files and folders of one folder may not name each other in a circle.

#[path = "../../../fixtures/imports.rs"]
mod imports;

use std::collections::BTreeSet;

use imports::{Import, Path, Sources};

fn faults(sources: &Sources) -> BTreeSet<String> {
    let root = imports::tokens(&sources[&Path::new()]);
    let layers: Vec<&String> =
        root.windows(2).filter(|pair| pair[0] == "mod").map(|pair| &pair[1]).collect();
    let height = |layer: &String| layers.iter().position(|&other| other == layer).unwrap();
    let (inside, across): (Vec<_>, _) = imports::all(sources, &["retro".to_owned()])
        .into_iter()
        .partition(|it| it.from.is_empty() || it.from.first() == it.home.first());
    let fault = |Import { from, name, home }| {
        let fault = match home.first() {
            None => "past its layer",
            Some(layer) if height(layer) > height(&from[0]) => "of a higher layer",
            Some(_) => return None,
        };
        Some(format!("{} names {} {fault}", from.join("/"), name.join("::")))
    };
    across.into_iter().filter_map(fault).chain(imports::circles(inside)).collect()
}

#[test]
fn imports_go_one_way() {
    let faults = faults(&imports::sources(concat!(env!("CARGO_MANIFEST_DIR"), "/src/retro")));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_two_types_have_one_name() {
    let sources = imports::sources(concat!(env!("CARGO_MANIFEST_DIR"), "/src/retro"));
    let tokens: Vec<String> = sources.values().flat_map(|it| imports::tokens(it)).collect();
    let declarations =
        tokens.windows(2).filter(|it| ["struct", "enum", "trait"].contains(&&*it[0]));
    let mut names = BTreeSet::new();
    let repeated: Vec<_> = declarations.map(|it| &it[1]).filter(|&it| !names.insert(it)).collect();
    assert!(names.len() > 100 && repeated.is_empty(), "{repeated:?}");
}

/// The faults of a small tree in which `low/a` has this source.
fn faults_with(source: &str) -> Vec<String> {
    let files = [
        ("", "mod low; mod high; pub use low::B;"),
        ("low", "mod a; mod b; mod c; pub use b::B; pub(crate) use self::c::{C}; struct Common;"),
        ("low/a", source),
        ("low/b", "use super::a::A;"),
        ("low/c", "mod d; pub use d::C;"),
        ("low/c/d", "use crate::retro::low::B;"),
        ("high", "use crate::retro::low::{B, C};"),
    ];
    let path = |name: &str| name.split_terminator('/').map(String::from).collect();
    let sources = files.into_iter().map(|(name, source)| (path(name), source.to_owned()));
    faults(&sources.collect()).into_iter().collect()
}

#[test]
fn a_higher_layer_is_found_however_it_is_named() {
    for source in [
        "use crate::retro::high::H;",
        "use crate::{Board, retro::{low::Common as Ours, high::{H}}};",
        "use super::super::high::H;",
        "fn f() { crate::retro::high::H::<u8>() }",
    ] {
        let faults = faults_with(source);
        assert!(matches!(&faults[..], [only] if only.ends_with("higher layer")), "{source}");
    }
}

#[test]
fn a_name_from_the_top_of_retro_is_found() {
    assert_eq!(faults_with("use crate::retro::B;"), ["low/a names B past its layer"]);
}

#[test]
fn a_circle_is_found_through_re_exports_and_folders() {
    let circle = |pairs: &[(&str, &str)]| -> Vec<String> {
        pairs.iter().map(|(from, to)| format!("low/{from} names low/{to} in a circle")).collect()
    };
    assert_eq!(faults_with("use super::B;"), circle(&[("a", "b"), ("b", "a")]));
    assert_eq!(faults_with("use super::C;"), circle(&[("a", "c"), ("b", "a"), ("c", "b")]));
}

#[test]
fn comments_tests_and_common_items_are_no_faults() {
    let source = "use super::Common; // crate::retro::high::H\nmod tests {\nuse super::super::B; }";
    assert_eq!(faults_with(source), [""; 0]);
}

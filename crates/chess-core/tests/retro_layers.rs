//! The imports of `retro` go one way.
//!
//! `retro/mod.rs` declares the layers, lowest first, and each may name only those before it. Inside
//! a layer, the files and folders of one folder may not name each other in a circle. What a
//! folder's `mod.rs` itself defines is common to all of them; what it only hands on counts for the
//! file that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;

/// The names from `retro` down to a module or an item.
type Path = Vec<String>;

/// The source of each module.
type Sources = BTreeMap<Path, String>;

fn read(file: &std::path::Path, module: Path, sources: &mut Sources) {
    if !file.is_dir() {
        sources.insert(module, fs::read_to_string(file).unwrap());
        return;
    }
    for entry in fs::read_dir(file).unwrap() {
        let file = entry.unwrap().path();
        if file.is_dir() || file.extension().is_some_and(|extension| extension == "rs") {
            let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
            let below = (name != "mod").then_some(name);
            read(&file, module.iter().cloned().chain(below).collect(), sources);
        }
    }
}

/// The words and signs of a file, without its comments and its closing module of tests.
fn tokens(source: &str) -> Vec<String> {
    let lines = source.lines().take_while(|&line| line != "mod tests {");
    let mut spaced = String::new();
    for line in lines.map(|line| line.split("//").next().unwrap()) {
        for sign in line.replace("::", "§").chars().chain([' ']) {
            if sign.is_alphanumeric() || sign == '_' {
                spaced.push(sign);
            } else {
                spaced.extend([' ', sign, ' ']);
            }
        }
    }
    spaced.split_whitespace().map(|token| token.replace('§', "::")).collect()
}

/// Reads `a::b` or a tree such as `a::{b, c::d}`, and adds each path in it to `paths`.
fn read_tree(
    tokens: &mut Peekable<impl Iterator<Item = String>>,
    mut path: Path,
    paths: &mut Vec<Path>,
) {
    while let Some(token) = tokens.next() {
        if token == "{" {
            while tokens.next_if_eq("}").is_none() {
                read_tree(tokens, path.clone(), paths);
                while tokens.next_if(|token| token != "," && token != "}").is_some() {}
                tokens.next_if_eq(",");
            }
            return;
        }
        path.push(token);
        if tokens.next_if_eq("::").is_none() {
            break;
        }
    }
    paths.push(path);
}

/// All that a module names in `retro`, by imports or by paths in its code.
fn named(module: &Path, sources: &Sources) -> Vec<Path> {
    let is_child =
        |name: &String| sources.contains_key(&[module.clone(), vec![name.clone()]].concat());
    let (mut tokens, mut paths) = (tokens(&sources[module]).into_iter().peekable(), Vec::new());
    while let Some(token) = tokens.next() {
        let is_start = ["crate", "super", "self"].contains(&&*token) || is_child(&token);
        if is_start && tokens.next_if_eq("::").is_some() {
            read_tree(&mut tokens, vec![token], &mut paths);
        }
    }
    let from_retro = |path: Path| {
        let mut whole = [&["retro".to_owned()], &module[..]].concat();
        for name in path {
            match &*name {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(name),
            }
        }
        (whole.first()? == "retro").then(|| whole.split_off(1))
    };
    paths.into_iter().filter_map(from_retro).collect()
}

/// The module that defines what a path names. The re-exports of `retro` itself are not followed.
fn home(path: &Path, names: &BTreeMap<&Path, Vec<Path>>) -> Path {
    let depth = (0..=path.len()).rfind(|&depth| names.contains_key(&path[..depth].to_vec()));
    let (module, rest) = path.split_at(depth.unwrap());
    let hands_on = |other: &&Path| {
        other.len() > module.len() + 1 && other.starts_with(module) && other.last() == rest.first()
    };
    match names[&module.to_vec()].iter().find(hands_on) {
        Some(source) if !module.is_empty() => home(source, names),
        _ => module.to_vec(),
    }
}

fn faults(sources: &Sources) -> BTreeSet<String> {
    let root = tokens(&sources[&Path::new()]);
    let layers: Vec<&String> =
        root.windows(2).filter(|pair| pair[0] == "mod").map(|pair| &pair[1]).collect();
    let height = |layer: &String| layers.iter().position(|&other| other == layer).unwrap();
    let names: BTreeMap<_, _> =
        sources.keys().map(|module| (module, named(module, sources))).collect();
    let (mut faults, mut edges) = (BTreeSet::new(), BTreeSet::new());
    for module in sources.keys().filter(|module| !module.is_empty()) {
        for path in &names[module] {
            let (from, what, to) = (module.join("/"), path.join("::"), home(path, &names));
            let shared = module.iter().zip(&to).take_while(|(own, other)| own == other).count();
            if to.is_empty() {
                faults.insert(format!("{from} names {what} past its layer"));
            } else if shared == 0 && height(&to[0]) > height(&module[0]) {
                faults.insert(format!("{from} names {what} of a higher layer"));
            } else if shared > 0 && shared < module.len().min(to.len()) {
                edges.insert((module[..=shared].join("/"), to[..=shared].join("/")));
            }
        }
    }
    let circles = on_circles(edges).into_iter();
    faults.extend(circles.map(|(from, to)| format!("{from} names {to} in a circle")));
    faults
}

/// What is left of the edges once those that nothing leads to, or on from, are taken away.
fn on_circles(mut edges: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if edges.len() == before {
            return edges;
        }
    }
}

#[test]
fn imports_go_one_way() {
    let mut sources = Sources::new();
    read(concat!(env!("CARGO_MANIFEST_DIR"), "/src/retro").as_ref(), Path::new(), &mut sources);
    let faults = faults(&sources);
    assert!(faults.is_empty(), "{faults:#?}");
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

//! Keeps `page/src/types.ts` the same as the Rust types.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::draft::Written;
use super::reading::ParsedLine;
use super::search::News;
use super::vocabulary::Vocabulary;
use crate::terms::KEYS;

/// With the kinds of text that Rust holds as plain strings.
const HEAD: &str = r#"// What passes between the page and the library, as JSON. Generated from the crate's `src/page` by
// `cargo test -p piece-colors --features page --lib`. Do not edit.

export type Square = string;
export type Color = "w" | "b";
/** A gray man is of unknown color. */
export type Shade = Color | "g";
export type Role = "K" | "Q" | "R" | "B" | "N" | "P";
/** After a colon stands a letter of a rebus. */
export type Man = `${Shade}${Role}` | `:${string}`;
"#;

/// The declarations of some types and of all that they hold, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        let is_ours = T::output_path().is_some();
        if is_ours && !self.0.contains_key(&T::ident(&config)) {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), text.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_library() {
    let mut declarations = Declarations::default();
    <(Vocabulary, ParsedLine, Written, News)>::visit_generics(&mut declarations);
    let keys = KEYS.map(|(key, _)| format!("{key:?}")).join(" | ");
    let head =
        format!("{HEAD}/** What stands before the `=` of a given. */\nexport type Key = {keys};\n");
    let types = head + &String::from_iter(declarations.0.into_values());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/types.ts");
    if fs::read_to_string(path).unwrap_or_default().replace('\r', "") != types {
        fs::write(path, types).unwrap();
        panic!("{path} was out of date and has been rewritten: commit it");
    }
}

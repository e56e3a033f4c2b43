import unittest

from contest import modules, syntax


def without(source, name):
    code = syntax.lex(source)
    index = [token.text for token in code].index(name)
    keyword, _ = syntax.neighbour(code, index, -1)
    return syntax.text(syntax.without(code, [syntax.item(code, keyword)]))


class Syntax(unittest.TestCase):
    def test_an_item_goes_whole_and_alone(self):
        for item in [
            "const GONE: usize = 8; // ranks",
            "const GONE: [u8; 2] =\n    [1, 2];",
            "static GONE: Pair = Pair { a: { 1 }, b: 2 }.swap();",
            'const GONE: &str = "};\\"\n}\n";',
            'const GONE: &str = r#"\\"; }"#;',
            "/// Docs.\n// A note.\n#[inline]\npub(crate) const fn GONE() -> [u8; 1] { [b'}'] }",
            "/// Docs.\n\n#[cold] /* ; */ fn GONE<'a>(_: &'a str) { /* } /* } */ } */ '\\'' }",
            "fn GONE<T>()\nwhere\n    T: Copy,\n{\nlet _ = '{'; // }\n} // end",
        ]:
            with self.subTest(item):
                before, after = "//! Top.\nconst A: u8 = 1; // one\n", "// Next.\nfn b() {}\n"
                self.assertEqual(without(f"{before}{item}\n{after}", "GONE"), before + after)

    def test_neighbours_on_its_line_stay(self):
        self.assertEqual(without("fn a() {} fn x() {} fn b() {}", "x"), "fn a() {} fn b() {}")
        self.assertEqual(without("#![a]\n// c\n\nfn x() {} fn b();", "x"), "#![a]\n// c\n\nfn b();")

    def test_no_blank_line_is_left_at_the_edge_of_a_block(self):
        source = "impl A {\n    fn x() {}\n\n    fn y() {}\n}\n"
        self.assertEqual(without(source, "x"), "impl A {\n    fn y() {}\n}\n")
        self.assertEqual(without(source, "y"), "impl A {\n    fn x() {}\n}\n")

    def test_only_whole_items_are_taken_for_optional(self):
        kept = 'const S: &str = "#[cfg(test)]";\nstruct A { #[cfg(test)] a: u8, b: u8 }\n'
        code = syntax.lex(kept + "#[cfg(test)] mod t { fn a() {} }\n#[cfg(test)]\nuse a::{b};\n")
        self.assertEqual(syntax.text(syntax.without(code, modules.optional_items(code))), kept)

    def test_tokens_know_their_line(self):
        code = syntax.lex('a "\n" /*\n*/ b\nc', "f.rs")
        places = [code[index].place for index, _ in syntax.words(code)]
        self.assertEqual(places, ["f.rs:1", "f.rs:1", "f.rs:3", "f.rs:4"])

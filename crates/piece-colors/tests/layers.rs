//! The files and folders of one folder do not name each other in a circle.

#[path = "../../../fixtures/imports.rs"]
#[expect(dead_code, reason = "only the test of `retro`'s layers reads an import's name")]
mod imports;

#[test]
fn imports_go_one_way() {
    for folder in ["src", "src/bin/piece-colors"] {
        let sources = imports::sources(&format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));

        let imports = imports::all(&sources, &[]);
        assert!(imports.len() > sources.len(), "{folder}");
        assert_eq!(imports::circles(imports), [""; 0], "{folder}");
    }
}

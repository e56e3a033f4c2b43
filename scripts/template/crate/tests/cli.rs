//! Runs the real binary on its fixtures: `NAME.in` gives `NAME.out`, and `bad-NAME.in` is refused.

use std::fs;
use std::path::Path;
use std::process::Command;

const NAME: &str = env!("CARGO_PKG_NAME");
const PROGRAM: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

#[test]
fn each_fixture_is_answered_or_refused() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(NAME);
    let mut inputs: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    inputs.retain(|path| path.extension() == Some("in".as_ref()));
    assert!(!inputs.is_empty());
    for input in inputs {
        let output = Command::new(PROGRAM).arg(&input).output().unwrap();
        let [answers, fault] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let case = input.file_name().unwrap().to_str().unwrap();
        if case.starts_with("bad-") {
            assert!(fault.starts_with(&format!("{NAME}: line ")), "{case}: {fault}");
            assert_eq!(output.status.code(), Some(1), "{case}");
        } else {
            let expected = fs::read_to_string(input.with_extension("out")).expect(case);
            let expected = expected.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            assert_eq!((answers, fault.as_str()), (expected, ""), "{case}");
            assert!(output.status.success(), "{case}");
        }
    }
}

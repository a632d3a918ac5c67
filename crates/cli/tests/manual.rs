//! Runs the `console` examples of the README and the manual.

#[test]
fn the_examples_in_the_manual_are_true() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("rookwise", std::path::Path::new(env!("CARGO_BIN_EXE_rookwise")))
        .case("README.md")
        .case("docs/*.md");
}

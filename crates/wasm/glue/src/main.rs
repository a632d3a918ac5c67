//! `rookwise-glue MODULE FOLDER` does what the wasm-bindgen command does.
//!
//! That command must have the very version of the library. Here the lock file sees to it, and there is nothing to
//! install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: rookwise-glue MODULE FOLDER")
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .remove_name_section(true)
        .omit_default_module_path(true)
        .web(true)?
        .generate(folder)
}

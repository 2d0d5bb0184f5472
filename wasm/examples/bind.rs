//! Writes the JavaScript bindings of the compiled module: `bind MODULE FOLDER`.
//!
//! The `wasm-bindgen` program does the same, but it would have to be installed at the very version in Cargo.lock.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("lab").web(true)?.omit_default_module_path(true).typescript(true);
    // Among them is the table of functions, to which host.js adds.
    bindgen.keep_lld_exports(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}

//! Runs in a real browser, under `cargo xtask test`.
#![cfg(test)]

mod outputs;

use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const NATIVE: &str = include_str!(concat!(env!("OUT_DIR"), "/native.txt"));

#[wasm_bindgen_test]
fn wasm_and_native_results_are_equal_to_the_bit() {
    let wasm = outputs::all();
    for (number, (wasm, native)) in wasm.lines().zip(NATIVE.lines()).enumerate() {
        assert_eq!(wasm, native, "line {number}");
    }
    assert_eq!(wasm.len(), NATIVE.len());
}

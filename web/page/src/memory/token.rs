//! A scenario as one word, for links and for the browser's storage: `VERSION.CHECKSUM.BASE64`, of its JSON.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::VERSION as SCENARIO_VERSION;
use js_sys::JSON;
use serde::Serialize;

const VERSION: &str = "1";

/// FNV-1a.
fn checksum(text: &str) -> String {
    format!(
        "{:08x}",
        text.bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

pub fn write(scenario: &Scenario) -> Option<String> {
    let value = scenario.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok()?;
    let body = BASE64_URL_SAFE_NO_PAD.encode(String::from(JSON::stringify(&value).ok()?));
    Some(format!("{VERSION}.{}.{body}", checksum(&body)))
}

/// The error completes "It is".
pub fn read(token: &str) -> Result<Scenario, &'static str> {
    const DAMAGED: &str = "damaged or cut short";
    const NEWER: &str = "from a newer Gridloom";
    match token.split('.').collect::<Vec<_>>()[..] {
        [VERSION, sum, body] if sum == checksum(body) => {
            let json = BASE64_URL_SAFE_NO_PAD
                .decode(body)
                .ok()
                .and_then(|bytes| JSON::parse(str::from_utf8(&bytes).ok()?).ok())
                .ok_or(DAMAGED)?;
            serde_wasm_bindgen::from_value(json)
                .ok()
                .filter(|scenario: &Scenario| scenario.version == SCENARIO_VERSION)
                .ok_or(NEWER)
        }
        [version, ..] if version.parse().is_ok_and(|version: u32| version > 1) => Err(NEWER),
        _ => Err(DAMAGED),
    }
}

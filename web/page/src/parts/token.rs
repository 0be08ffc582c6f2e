//! A scenario as one word, for links: `VERSION.CHECKSUM.BASE64`, of its JSON.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::VERSION as SCENARIO_VERSION;

use super::json;

const VERSION: &str = "1";
pub const DAMAGED: &str = "damaged or cut short";
const NEWER: &str = "from a newer Gridloom";

/// Returns the 32-bit FNV-1a hash of the text, in hexadecimal.
fn checksum(text: &str) -> String {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME);
    }
    format!("{hash:08x}")
}

pub fn write(scenario: &Scenario) -> Option<String> {
    let body = BASE64_URL_SAFE_NO_PAD.encode(json::write(scenario)?);
    Some(format!("{VERSION}.{}.{body}", checksum(&body)))
}

/// Reads a token. An error is the end of a sentence that begins "This link is".
pub fn read(token: &str) -> Result<Scenario, &'static str> {
    let parts: Vec<&str> = token.split('.').collect();
    match parts[..] {
        [VERSION, sum, body] if sum == checksum(body) => read_body(body),
        [version, ..] if version.parse().is_ok_and(|version: u32| version > 1) => Err(NEWER),
        _ => Err(DAMAGED),
    }
}

fn read_body(body: &str) -> Result<Scenario, &'static str> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(body).map_err(|_| DAMAGED)?;
    let text = str::from_utf8(&bytes).map_err(|_| DAMAGED)?;
    // The checksum is right, so what cannot be read has settings that this version does not know.
    match json::read::<Scenario>(text) {
        Some(scenario) if scenario.version == SCENARIO_VERSION => Ok(scenario),
        _ => Err(NEWER),
    }
}

//! The marker as a WebAssembly module, for the static site. It is apart from `battleship-wasm-games`
//! so that a player never downloads it.
//!
//! An answer is JSON, and so is a refusal, which is thrown.

use battleship_coursework::Marker;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Marker);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Engine {
        Engine(Marker::default())
    }

    pub fn ask(&mut self, request: &str) -> Result<String, String> {
        let response = self.0.answer(serde_json::from_str(request).map_err(refusal)?);
        serde_json::to_string(&response.map_err(refusal)?).map_err(refusal)
    }

    /// The outputs are large, so they do not come as JSON.
    pub fn hand_in(
        &mut self,
        ran: &str,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Result<String, String> {
        let ran = serde_json::from_str(ran).map_err(refusal)?;
        let mark = self.0.hand_in(ran, stdout, stderr, file).map_err(refusal)?;
        serde_json::to_string(&mark).map_err(refusal)
    }
}

fn refusal(cause: impl ToString) -> String {
    json!({"code": "malformed", "message": cause.to_string()}).to_string()
}

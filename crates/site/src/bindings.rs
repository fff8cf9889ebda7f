//! What a worker can call. An answer is JSON, and so is a refusal, which is thrown.

use battleship_session::web::{Moment, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Engine(crate::Engine);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Engine {
        Engine(crate::Engine::new(|| now() as Moment))
    }

    pub fn ask(&mut self, route: &str, body: &str, seed: u64) -> Result<String, String> {
        self.0.ask(route, body, seed).map_err(explain)
    }

    pub fn hand_in(
        &mut self,
        ran: &str,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Result<String, String> {
        self.0.hand_in(ran, stdout, stderr, file).map_err(explain)
    }
}

fn explain(refusal: Refusal) -> String {
    serde_json::to_string(&refusal.explain()).unwrap_or_default()
}

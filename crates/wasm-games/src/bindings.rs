//! What a worker can call. An answer is JSON, and so is a refusal, which is thrown.

use battleship_web::{Moment, Refusal};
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

    pub fn ask(&mut self, call: &str, seed: u64) -> Result<String, String> {
        self.0.ask(call, seed).map_err(explain)
    }
}

fn explain(refusal: Refusal) -> String {
    serde_json::to_string(&refusal.explain()).unwrap_or_default()
}

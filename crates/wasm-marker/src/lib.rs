//! The marker as a WebAssembly module, for the static site. It is apart from `battleship-wasm-games`
//! so that a player never downloads it.
//!
//! An answer is JSON, and so is a refusal, which is thrown.

use std::io;
use std::rc::Rc;

use battleship_coursework::{Blob, Marker, Ran};
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::FileReaderSync;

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

    /// Each of the request's blobs stands there as its place in `blobs`.
    pub fn ask_as_teacher(
        &mut self,
        request: &str,
        blobs: Vec<web_sys::Blob>,
    ) -> Result<String, String> {
        let blobs =
            Vec::from_iter(blobs.into_iter().map(|it| Rc::new(BrowserBlob(it)) as Rc<dyn Blob>));
        let response =
            self.0.answer_teacher(serde_json::from_str(request).map_err(refusal)?, &blobs);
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
        let ran = serde_json::from_str(ran).unwrap_or_else(|_| Ran::forged());
        let mark = self.0.hand_in(ran.with(stdout, stderr, file)).map_err(refusal)?;
        serde_json::to_string(&mark).map_err(refusal)
    }
}

struct BrowserBlob(web_sys::Blob);

impl Blob for BrowserBlob {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let part =
            self.0.slice_with_f64_and_f64(offset as f64, (offset + bytes.len() as u64) as f64);
        let buffer = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let read = buffer
            .ok()
            .map(|it| Uint8Array::new(&it))
            .filter(|it| it.length() as usize == bytes.len());
        // A submission that cannot be read would pass for one that is at fault.
        read.expect_throw("a file has been moved or changed since it was given, so give it again")
            .copy_to(bytes);
        Ok(())
    }
}

fn refusal(cause: impl ToString) -> String {
    json!({"code": "malformed", "message": cause.to_string()}).to_string()
}

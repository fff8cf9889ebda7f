//! Links to hand to another device.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;
use ts_rs::TS;

/// What links to the site begin with.
pub struct LinkBase {
    pub url: String,
    /// Whether they work only on the server's own machine.
    pub local: bool,
}

#[derive(Serialize, TS)]
pub struct Link {
    url: String,
    /// The URL's QR code, as rows of `0` and `1`. It is empty if the URL is too long for one.
    qr: Vec<String>,
    /// Whether it works only on the server's own machine.
    local: bool,
}

impl LinkBase {
    pub fn link(&self, path: &str) -> Link {
        let url = format!("{}/{}", self.url, path.trim_start_matches('/'));
        Link { qr: qr_code(&url).unwrap_or_default(), url, local: self.local }
    }
}

fn qr_code(text: &str) -> Option<Vec<String>> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).ok()?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    Some((0..code.size()).map(row).collect())
}

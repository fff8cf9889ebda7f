//! Unguessable words: game ids, seat tokens and invitations.

use battleship_web::Refusal;
use data_encoding::BASE32_NOPAD;
use sha2::{Digest as _, Sha256};

/// All that is stored of a secret.
pub(crate) type Digest = [u8; 32];

/// A seat's token, or an invitation. It has no `Debug` or `Display`, so it cannot reach a log.
#[derive(Clone)]
pub(crate) struct Secret(String);

impl From<String> for Secret {
    fn from(word: String) -> Secret {
        Secret(word)
    }
}

impl Secret {
    /// A token of 160 bits.
    pub(crate) fn random() -> Secret {
        Secret(word(rand::random(), 32))
    }

    /// A token that the same `nonce` gives again, so that asking twice for a seat is harmless.
    pub(crate) fn from_nonce(nonce: &Secret, game: &str) -> Option<Secret> {
        nonce.is_long().then(|| Secret(word(nonce.hash(game), 32)))
    }

    /// Whether a secret that a page made up is long enough not to be guessed.
    fn is_long(&self) -> bool {
        self.0.len() >= 32
    }

    /// The invitation, of 80 bits, that goes with a host's token. As it follows from the token, the
    /// host can be shown it again though neither is stored.
    pub(crate) fn invitation(&self) -> Secret {
        Secret(word(self.hash("invitation"), 16))
    }

    pub(crate) fn digest(&self) -> Digest {
        self.hash("stored")
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    fn hash(&self, purpose: &str) -> Digest {
        Sha256::new()
            .chain_update(purpose)
            .chain_update([0])
            .chain_update(&self.0)
            .finalize()
            .into()
    }
}

/// What Master knows a browser by, from the secret that it made up.
pub(crate) fn player(secret: &str) -> Result<Digest, Refusal> {
    let secret = Secret(secret.into());
    let digest = secret.is_long().then(|| secret.digest());
    digest.ok_or_else(|| Refusal::malformed("a player needs 32 random characters"))
}

/// An id of 60 bits. Whoever knows it may watch the game.
pub(crate) fn new_game_id() -> String {
    word(rand::random(), 12)
}

fn word(bytes: [u8; 32], letters: usize) -> String {
    BASE32_NOPAD.encode(&bytes)[..letters].to_ascii_lowercase()
}

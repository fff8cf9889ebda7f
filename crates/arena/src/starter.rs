//! Small whole bots for authors to begin from.

/// A language that has a starter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Language {
    Python,
    JavaScript,
    Java,
    Rust,
}

/// A starter bot, which needs nothing of ours but the protocol.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    /// Its language, in lower case.
    pub language: &'static str,
    /// The path and text of each file, the one to edit first.
    pub files: &'static [(&'static str, &'static str)],
    /// The command that builds it in its folder, if it needs one.
    pub build: Option<&'static str>,
    /// The command that runs it in its folder.
    pub command: &'static str,
}

impl Language {
    /// Every one.
    pub const ALL: [Language; 4] =
        [Language::Python, Language::JavaScript, Language::Java, Language::Rust];

    /// The file by which a folder is known to have a bot in it.
    pub fn sign(self) -> &'static str {
        self.starter().files.last().expect("a starter has files").0
    }

    /// Its starter.
    pub fn starter(self) -> Starter {
        match self {
            Language::Python => Starter {
                language: "python",
                files: &[("bot.py", include_str!("../starters/python/bot.py"))],
                build: None,
                command: "python3 bot.py",
            },
            Language::JavaScript => Starter {
                language: "javascript",
                files: &[("bot.mjs", include_str!("../starters/javascript/bot.mjs"))],
                build: None,
                command: "node bot.mjs",
            },
            Language::Java => Starter {
                language: "java",
                files: &[("Bot.java", include_str!("../starters/java/Bot.java"))],
                build: None,
                command: "java Bot.java",
            },
            Language::Rust => Starter {
                language: "rust",
                files: &[
                    ("src/main.rs", include_str!("../starters/rust/src/main.rs")),
                    // Under its own name it would keep this folder out of our package.
                    ("Cargo.toml", include_str!("../starters/rust/Cargo.toml.in")),
                ],
                build: Some("cargo build --release"),
                command: "target/release/bot",
            },
        }
    }
}

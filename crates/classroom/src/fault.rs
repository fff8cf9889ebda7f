//! Something wrong with a file: where, what, and how to mend it.

use std::fmt;

use battleship_core::text::printable;
use serde::Serialize;

use crate::Span;

/// Reading a file stops after this many faults, so that a large one takes little memory.
pub(crate) const MOST_FAULTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    /// The file can be played, but perhaps not as it was meant.
    Warning,
}

/// All its text is printable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputFault {
    pub severity: Severity,
    pub file: String,
    /// `None` when it concerns the whole file.
    #[serde(flatten)]
    pub span: Option<Box<Span>>,
    pub message: String,
    pub help: String,
}

impl InputFault {
    pub(crate) fn new(
        file: &str,
        message: impl fmt::Display,
        help: impl fmt::Display,
    ) -> InputFault {
        InputFault {
            severity: Severity::Error,
            file: printable(file),
            span: None,
            message: printable(&message.to_string()),
            help: printable(&help.to_string()),
        }
    }

    pub(crate) fn at(self, span: Span) -> InputFault {
        InputFault { span: Some(Box::new(span)), ..self }
    }

    pub(crate) fn into_warning(self) -> InputFault {
        InputFault { severity: Severity::Warning, ..self }
    }

    pub(crate) fn too_large(file: &str) -> InputFault {
        InputFault::new(file, "the file is over 16 MiB", "check that it is the right file")
    }

    pub(crate) fn unreadable(file: &str, cause: &std::io::Error) -> InputFault {
        InputFault::new(
            file,
            format_args!("the file cannot be read: {cause}"),
            "check its name and folder",
        )
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// One line.
impl fmt::Display for InputFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(span) = &self.span {
            write!(f, ", line {}, column {}", span.line, span.column)?;
        }
        write!(f, ": {}; {}", self.message, self.help)
    }
}

impl std::error::Error for InputFault {}

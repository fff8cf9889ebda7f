//! A line of an output, with what it says.

use super::meaning::Meaning;
use super::spot::Spot;
use crate::Category;

/// One thing that an output says: a line, or part of one where a line end is missing.
#[derive(Clone, Copy)]
pub(crate) struct OutputLine<'a> {
    pub(crate) spot: Spot<'a>,
    /// Without the white space around it.
    pub(crate) text: &'a str,
    pub(crate) meaning: Meaning,
}

impl<'a> OutputLine<'a> {
    /// Where the white space before it starts.
    pub(crate) fn gap_before(&self) -> Spot<'a> {
        Spot { at: self.spot.before().trim_end().len(), ..self.spot }
    }

    /// The class of error that it names, if any.
    pub(crate) fn error_class(&self) -> Option<Category> {
        if let Meaning::Error(class) = self.meaning { class } else { None }
    }
}

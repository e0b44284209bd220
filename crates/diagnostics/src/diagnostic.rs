//! One message, and the list that a compilation collects.

use std::fmt::Display;

use cbcc_source::Span;

/// How grave a message is before options have their say. A name is that of its `-W` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Error,
    /// An error that `-fpermissive` and `-Wno-error=NAME` make a warning, and `-Wno-NAME` drops.
    Relaxable(&'static str),
    /// A warning that is on by default.
    Warning(&'static str),
    /// A warning that its own option or its group turns on.
    Optional(&'static str, Group),
    /// What a pass did, shown by `-Rpass=NAME`.
    Remark(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    All,
    Extra,
    Pedantic,
    /// In no group.
    Alone,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic {
    /// The name of its entry in the catalogue.
    pub name: &'static str,
    pub class: Class,
    pub span: Span,
    pub message: String,
    /// A label on `span` itself annotates the primary place.
    pub labels: Vec<Label>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn label(mut self, span: Span, text: impl Display) -> Self {
        self.labels.push(Label { span, text: text.to_string() });
        self
    }

    pub fn help(mut self, text: impl Display) -> Self {
        self.help = Some(text.to_string());
        self
    }
}

/// Everything that the stages have reported. Options are applied when the list is shown.
#[derive(Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.class == Class::Error);
        self.reported.push(diagnostic);
    }

    pub fn count(&self) -> usize {
        self.reported.len()
    }

    /// Counts the errors that no option relaxes.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reported)
    }
}

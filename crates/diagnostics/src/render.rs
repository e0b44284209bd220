//! Writes one message: a first line that tools parse, then the source for people.

use annotate_snippets::renderer::{
    DEFAULT_EMPHASIS_STYLE, DEFAULT_ERROR_STYLE, DEFAULT_NONE_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE,
};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer};
use cbcc_source::{Location, Sources, Span};

use crate::excerpt::{self, Mark};
use crate::{Class, Diagnostic, Severity, sarif};

/// How many macro bodies, and how many inclusions, one message shows.
const BACKTRACE_LIMIT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Sarif,
    TextAndSarifFile,
}

/// What there is to tell the user, in whichever forms were asked for.
#[derive(Default)]
pub struct Messages {
    pub text: String,
    pub entries: Vec<sarif::Entry>,
}

impl Messages {
    pub(crate) fn add(&mut self, format: Format, text: impl FnOnce() -> String, entry: impl FnOnce() -> sarif::Entry) {
        self.text.extend((format != Format::Sarif).then(text));
        self.entries.extend((format != Format::Text).then(entry));
    }

    /// Adds what another program printed.
    pub fn quote(&mut self, format: Format, text: &str) {
        if !text.is_empty() {
            self.add(format, || text.to_owned(), || sarif::Entry::unplaced(Severity::Remark, text));
        }
    }
}

#[derive(Clone, Debug)]
pub struct Appearance {
    pub format: Format,
    pub colour: bool,
    pub shows_source: bool,
    pub error_limit: usize,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { format: Format::Text, colour: false, shows_source: true, error_limit: 100 }
    }
}

impl Appearance {
    /// A message that has no source.
    pub fn unplaced(&self, severity: Severity, message: &str) -> Messages {
        let mut messages = Messages::default();
        messages.add(
            self.format,
            || self.headline("cbcc", severity, message),
            || sarif::Entry::unplaced(severity, message),
        );
        messages
    }

    /// A message's first line. `place` is the command's name if the message has no source.
    fn headline(&self, place: &str, severity: Severity, message: &str) -> String {
        let (word, style) = match severity {
            Severity::Error => ("error", DEFAULT_ERROR_STYLE),
            Severity::Warning => ("warning", DEFAULT_WARNING_STYLE),
            Severity::Remark => ("remark", DEFAULT_NOTE_STYLE),
        };
        let [style, bold] = if self.colour { [style, DEFAULT_EMPHASIS_STYLE] } else { [DEFAULT_NONE_STYLE; 2] };
        let (place, message) = (printable(place), printable(message));
        format!("{bold}{place}:{bold:#} {style}{word}:{style:#} {bold}{message}{bold:#}\n")
    }
}

/// Keeps the user's text from steering the terminal, or from breaking the line.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown
}

pub fn diagnostic(diagnostic: &Diagnostic, severity: Severity, sources: &Sources, appearance: &Appearance) -> String {
    let place = match sources.position(diagnostic.span.start) {
        Some(at) => format!("{}:{}:{}", at.path.display(), at.line, excerpt::column(sources, at)),
        None => "cbcc".to_owned(),
    };
    let option = match diagnostic.class {
        Class::Remark(pass) => format!(" [-Rpass={pass}]"),
        class => class.option().map(|name| format!(" [-W{name}]")).unwrap_or_default(),
    };
    let headline = appearance.headline(&place, severity, &(diagnostic.message.clone() + &option));
    if !appearance.shows_source {
        return headline;
    }
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Remark => Level::NOTE,
    };
    let group = Group::with_level(level)
        .elements(excerpt::snippets(sources, marks(diagnostic, sources)))
        .elements(inclusions(diagnostic.span.start, sources).map(|note| Level::NOTE.message(note)))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))));
    if group.is_empty() {
        return headline;
    }
    let renderer = if appearance.colour { Renderer::styled() } else { Renderer::plain() };
    headline + &renderer.render(&[group]) + "\n"
}

fn marks<'a>(diagnostic: &Diagnostic, sources: &'a Sources) -> Vec<Mark<'a>> {
    let own = diagnostic.labels.iter().find(|label| label.span == diagnostic.span);
    let primary = Mark::new(sources, diagnostic.span, AnnotationKind::Primary, own.map(|label| label.text.clone()));
    let others = diagnostic.labels.iter().filter(|label| label.span != diagnostic.span);
    let context = others.map(|label| (label.span, label.text.clone())).chain(macro_bodies(diagnostic.span, sources));
    let context = context.filter_map(|(span, text)| Mark::new(sources, span, AnnotationKind::Context, Some(text)));
    primary.into_iter().chain(context).collect()
}

/// Where `span` stands in each macro that it came through, the innermost first.
pub fn macro_bodies(span: Span, sources: &Sources) -> impl Iterator<Item = (Span, String)> {
    let spans = std::iter::successors(Some(span), |span| Some(sources.expansion(span.start)?.0.call));
    let spelled = |span: Span| {
        let (expansion, start) = sources.expansion(span.start)?;
        let end = sources.expansion(span.end).filter(|(other, _)| std::ptr::eq(*other, expansion));
        let call = sources.expansion(expansion.call.start).map_or(expansion.call.start, |(_, spelled)| spelled);
        let label = match identifier_at(call, sources) {
            Some(name) => format!("expanded from `{name}`"),
            None => "expanded from this macro".to_owned(),
        };
        Some((Span { start, end: end.map_or(start, |(_, end)| end) }, label))
    };
    spans.map_while(spelled).take(BACKTRACE_LIMIT)
}

fn identifier_at(location: Location, sources: &Sources) -> Option<&str> {
    let position = sources.position(location)?;
    let rest = &sources.file(position.file).text[position.offset as usize..];
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    let (name, after) = rest.split_at(rest.iter().take_while(is_part).count());
    // A name that was pasted together is spelled nowhere.
    str::from_utf8(name).ok().filter(|name| !name.is_empty() && !after.trim_ascii_start().starts_with(b"##"))
}

fn inclusions(location: Location, sources: &Sources) -> impl Iterator<Item = String> {
    std::iter::successors(sources.position(location), |at| sources.position(sources.file(at.file).included_at?))
        .skip(1)
        .take(BACKTRACE_LIMIT)
        .map(|at| printable(&format!("included from {}:{}", at.path.display(), at.line)))
}

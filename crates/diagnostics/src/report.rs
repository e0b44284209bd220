//! Decides which messages of one compilation are shown, and in what order.

use cbcc_source::{Location, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Appearance, Class, Diagnostic, Diagnostics, Messages, Policy, Severity, Wanted, render, sarif};

/// More warnings than this, from one file, help nobody.
const WARNING_LIMIT: usize = 1000;

/// A `#pragma GCC diagnostic`.
pub struct Pragma {
    pub location: Location,
    pub action: PragmaAction,
}

pub enum PragmaAction {
    Push,
    Pop,
    /// Gives the named warning a severity, or drops it.
    Set(String, Option<Severity>),
}

/// Sorts as the preprocessor reads: the inclusions and macro calls that lead to a place, then the place.
type Order = Vec<Location>;

fn order(sources: &Sources, location: Location) -> Order {
    let outer = |&location: &Location| match sources.expansion(location) {
        Some((expansion, _)) => Some(expansion.call.start),
        None => sources.file(sources.position(location)?.file).included_at,
    };
    let mut path: Order = std::iter::successors(Some(location), outer).collect();
    path.reverse();
    path
}

/// From `from` onwards, the pragma of this number governs a warning, or none does.
struct Change {
    from: Order,
    ruling: Option<(usize, Option<Severity>)>,
}

pub struct Report<'a> {
    policy: &'a Policy,
    changes: FxHashMap<String, Vec<Change>>,
    shown: Vec<(Severity, Diagnostic)>,
    has_errors: bool,
}

impl<'a> Report<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, changes: FxHashMap::default(), shown: Vec::new(), has_errors: false }
    }

    /// Takes the file's pragmas, in the order of the source.
    pub fn obey(&mut self, pragmas: impl IntoIterator<Item = Pragma>, sources: &Sources) {
        let (mut undo, mut pushes, mut from) = (Vec::new(), Vec::new(), Order::new());
        for (number, Pragma { mut location, action }) in pragmas.into_iter().enumerate() {
            if matches!(action, PragmaAction::Pop) {
                // A macro that pushes and pops means to cover its arguments, which are written after its name.
                location = sources.as_written(Span::at(location)).end;
            }
            from = from.max(order(sources, location));
            match action {
                PragmaAction::Push => pushes.push(undo.len()),
                PragmaAction::Pop => {
                    for (name, ruling) in undo.drain(pushes.pop().unwrap_or(0)..).rev() {
                        self.changes.entry(name).or_default().push(Change { from: from.clone(), ruling });
                    }
                }
                PragmaAction::Set(name, severity) => {
                    let changes = self.changes.entry(name.clone()).or_default();
                    undo.push((name, changes.last().and_then(|change| change.ruling)));
                    changes.push(Change { from: from.clone(), ruling: Some((number, severity)) });
                }
            }
        }
    }

    /// The warnings that the options, or a pragma anywhere in the file, turn on.
    pub fn wanted(&self) -> Wanted {
        let is_turned_on = |name: &str| {
            let changes = self.changes.get(name).map_or(&[][..], Vec::as_slice);
            changes.iter().any(|change| matches!(change.ruling, Some((_, Some(_)))))
        };
        Wanted::those_that(|class| {
            self.policy.severity(class).is_some() || !self.policy.silent && class.options().any(is_turned_on)
        })
    }

    /// Empties `diagnostics`, and keeps what is to be shown.
    pub fn judge(&mut self, diagnostics: &mut Diagnostics, sources: &Sources) {
        for diagnostic in diagnostics.take() {
            if let Some(severity) = self.severity(&diagnostic, sources) {
                self.has_errors |= severity == Severity::Error;
                self.shown.push((severity, diagnostic));
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    fn severity(&self, diagnostic: &Diagnostic, sources: &Sources) -> Option<Severity> {
        let (class, location) = (diagnostic.class, diagnostic.span.start);
        let severity = match self.ruling(class, location, sources) {
            Some(severity) => severity.filter(|_| !self.policy.silent)?,
            None => self.policy.severity(class)?,
        };
        let is_in_system_header = match class {
            // `#warning` is a header's way to speak to its user.
            Class::Error | Class::Warning("cpp") => false,
            // `int n = NULL;` is the user's mistake, though a system header spells the value.
            Class::Relaxable(_) => sources.is_system(sources.as_written(diagnostic.span).start),
            _ => sources.is_system(location),
        };
        if is_in_system_header {
            return (self.policy.is_on("system-headers") && !self.policy.silent).then_some(Severity::Warning);
        }
        Some(severity)
    }

    /// What the last pragma in force at `location` says of `class`, if any names it.
    fn ruling(&self, class: Class, location: Location, sources: &Sources) -> Option<Option<Severity>> {
        let rulings = class.options().filter_map(|name| {
            let (changes, place) = (self.changes.get(name)?, order(sources, location));
            changes[..changes.partition_point(|change| change.from <= place)].last()?.ruling
        });
        rulings.max_by_key(|&(number, _)| number).map(|(_, severity)| severity)
    }

    pub fn render(self, sources: &Sources, appearance: &Appearance) -> Messages {
        // A header that is read twice, or a macro's argument that is used twice, repeats its messages.
        let mut seen = FxHashSet::default();
        let distinct = self.shown.iter().filter(|(severity, diagnostic)| {
            let place = sources.position(diagnostic.span.start).map(|at| (at.path, at.line, at.column));
            seen.insert((place, *severity, &diagnostic.message))
        });
        let mut distinct: Vec<_> = distinct.collect();
        distinct.sort_by_cached_key(|(_, diagnostic)| order(sources, diagnostic.span.start));
        let error_limit = if self.policy.is_on("fatal-errors") { 1 } else { appearance.error_limit };
        let (mut messages, mut errors, mut warnings) = (Messages::default(), 0, 0);
        for (severity, diagnostic) in distinct {
            errors += usize::from(*severity == Severity::Error);
            warnings += usize::from(*severity == Severity::Warning);
            let is_within_limit = match severity {
                Severity::Error => errors <= error_limit,
                Severity::Warning => warnings <= WARNING_LIMIT,
                Severity::Remark => true,
            };
            if is_within_limit {
                let text = || render::diagnostic(diagnostic, *severity, sources, appearance);
                messages.add(appearance.format, text, || sarif::Entry::new(diagnostic, *severity, sources));
            }
        }
        for (count, limit, kind) in [(errors, error_limit, "errors"), (warnings, WARNING_LIMIT, "warnings")] {
            if count > limit {
                messages.quote(appearance.format, &format!("cbcc: note: showing {limit} of {count} {kind}\n"));
            }
        }
        messages
    }
}

//! An XML file whose faults are reported at their line.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, Node};
use tileproof_core::{EMPTY, Tile};

use crate::base::{Problem, Result, printable, problem};

pub(super) struct Xml<'a> {
    origin: &'a Path,
    document: Document<'a>,
}

impl<'a> Xml<'a> {
    pub(super) fn parse(origin: &'a Path, text: &'a str) -> Result<Self> {
        let unreadable =
            |cause: roxmltree::Error| problem!(origin, "is not well-formed XML: {}", printable(&cause.to_string()));
        Ok(Self { origin, document: Document::parse(text).map_err(unreadable)? })
    }

    pub(super) fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }

    /// A problem at the start of an element.
    pub(super) fn problem(&self, node: Node<'_, '_>, cause: impl Display) -> Problem {
        let start = node.range().start;
        Problem::at(self.origin, self.document.input_text(), start..start + 1 + node.tag_name().name().len(), cause)
    }

    /// The elements in `parent`. One that is not among `names` is refused, since skipping it would lose its rules.
    pub(super) fn children<'n>(&self, parent: Node<'n, 'a>, names: &[&str]) -> Result<Vec<Node<'n, 'a>>> {
        let known = |child: Node<'n, 'a>| {
            let name = child.tag_name().name();
            let expected = || names.iter().map(|name| format!("<{name}>")).collect::<Vec<_>>().join(" or ");
            let unknown = || self.problem(child, format_args!("expected {} here, not <{name}>", expected()));
            names.contains(&name).then_some(child).ok_or_else(unknown)
        };
        parent.children().filter(Node::is_element).map(known).collect()
    }

    pub(super) fn attribute<'n>(&self, node: Node<'n, 'a>, name: &str) -> Result<&'n str> {
        node.attribute(name).ok_or_else(|| self.problem(node, format_args!("`{name}` is missing")))
    }

    /// An attribute that must be a number which `is_sensible`, as `expected` says in words.
    pub(super) fn number<T: FromStr>(
        &self,
        node: Node<'_, 'a>,
        name: &str,
        expected: impl Display,
        is_sensible: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let typed = self.attribute(node, name)?;
        let refusal = || self.problem(node, format_args!("`{name}` must be {expected}, not \"{}\"", printable(typed)));
        typed.trim().parse().ok().filter(is_sensible).ok_or_else(refusal)
    }

    pub(super) fn tile(&self, node: Node<'_, 'a>) -> Result<Tile> {
        self.number(node, "tileIdx", "a whole number from -1 to 32767", |&tile| tile >= EMPTY)
    }

    pub(super) fn weight(&self, node: Node<'_, 'a>) -> Result<f32> {
        let is_sensible = |&weight: &f32| weight > 0.0 && weight.is_finite();
        node.attribute("weight")
            .map_or(Ok(1.0), |_| self.number(node, "weight", "a number above 0, such as 0.5", is_sensible))
    }
}

//! Where each value of a RON text lies, in the one shape that merging needs.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement, parse_document};
use ron2::error::Span;

#[derive(Clone, Debug)]
pub(super) struct Node<'a> {
    /// The whole text that the offsets count in.
    pub source: &'a str,
    pub span: Range<usize>,
    /// The offset just past the opening bracket, if the value has brackets.
    pub inside: Option<usize>,
    pub items: Vec<Item<'a>>,
}

/// A field, an entry of a map, or an element of a list or tuple.
#[derive(Clone, Debug)]
pub(super) struct Item<'a> {
    pub start: usize,
    pub key: Option<&'a str>,
    pub value: Node<'a>,
    pub comma: Option<usize>,
}

impl<'a> Node<'a> {
    pub fn parse(source: &'a str) -> Option<Self> {
        Some(Self::of(source, &parse_document(source).ok()?.value?))
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.span.clone()]
    }

    /// The name and the opening bracket.
    pub fn head(&self) -> Option<&'a str> {
        Some(&self.source[self.span.start..self.inside?])
    }

    pub fn is_list(&self) -> bool {
        self.head() == Some("[")
    }

    /// The value inside `Some(..)`.
    pub fn wrapped(&self) -> Option<&Self> {
        let word = self.head()?.trim_end_matches('(').trim_end();
        (word == "Some").then_some(&self.items.first()?.value)
    }

    pub fn position_of(&self, key: Option<&str>) -> Option<usize> {
        self.items.iter().position(|item| item.key == key)
    }

    pub fn field(&self, key: Option<&str>) -> Option<&Self> {
        Some(&self.items[self.position_of(key)?].value)
    }

    /// The space at the start of the line that holds `offset`.
    pub fn indent_at(&self, offset: usize) -> &'a str {
        let start = self.source[..offset].rfind('\n').map_or(0, |at| at + 1);
        let line = &self.source[start..offset];
        &line[..line.len() - line.trim_start().len()]
    }

    fn of(source: &'a str, expr: &Expr) -> Self {
        let item = |key: Option<&Span>, value: &Expr, comma: &Option<Span>| Item {
            start: key.unwrap_or(value.span()).start_offset,
            key: key.map(|key| &source[key.start_offset..key.end_offset]),
            value: Self::of(source, value),
            comma: comma.as_ref().map(|comma| comma.start_offset),
        };
        let fields = |fields: &[StructField]| {
            fields
                .iter()
                .map(|f| item(Some(&f.name.span), &f.value, &f.comma))
                .collect()
        };
        let elements = |elements: &[TupleElement]| {
            elements
                .iter()
                .map(|e| item(None, &e.expr, &e.comma))
                .collect()
        };
        let (bracket, items): (Option<&Span>, Vec<Item>) = match expr {
            Expr::Unit(unit) => (Some(&unit.span), Vec::new()),
            Expr::Seq(list) => {
                let items = list.items.iter().map(|e| item(None, &e.expr, &e.comma));
                (Some(&list.open_bracket), items.collect())
            }
            Expr::Map(map) => {
                let items = map
                    .entries
                    .iter()
                    .map(|e| item(Some(e.key.span()), &e.value, &e.comma));
                (Some(&map.open_brace), items.collect())
            }
            Expr::Tuple(tuple) => (Some(&tuple.open_paren), elements(&tuple.elements)),
            Expr::AnonStruct(record) => (Some(&record.open_paren), fields(&record.fields)),
            Expr::Struct(record) => match &record.body {
                Some(StructBody::Fields(body)) => (Some(&body.open_brace), fields(&body.fields)),
                Some(StructBody::Tuple(body)) => (Some(&body.open_paren), elements(&body.elements)),
                None => (None, Vec::new()),
            },
            Expr::Option(option) => match &option.value {
                Some(some) => (Some(&some.open_paren), vec![item(None, &some.expr, &None)]),
                None => (None, Vec::new()),
            },
            _ => (None, Vec::new()),
        };
        let span = expr.span();
        Self {
            source,
            span: span.start_offset..span.end_offset,
            inside: bracket.map(|bracket| bracket.start_offset + 1),
            items,
        }
    }
}

//! Edits that merge vertices of a graph or a tree, and number the remaining vertices again.

use std::ops::Range;

use super::deletions::delete;
use super::layout::{Count, Layout, Sequence};
use super::text::{Place, Text};
use super::{Edit, cut};

/// One reading of an input as a graph.
#[derive(Clone, Copy)]
struct Graph<'a> {
    text: &'a Text,
    layout: &'a Layout,
    vertices: &'a Count,
    links: Links<'a>,
    /// The number of the first vertex: 0 or 1.
    first: usize,
    /// How many words at the start of a line are vertices.
    columns: usize,
}

#[derive(Clone, Copy)]
enum Links<'a> {
    /// A line for each edge, and the count of those lines. A tree's count is that of its vertices.
    Edges(&'a Count, &'a Sequence),
    /// One line with the parent of each vertex. The root may be left out.
    Parents(&'a Sequence),
}

/// Contracts some edges, or merges some vertices into their parents.
pub fn all<'a>(text: &'a Text, layout: &'a Layout, parts: usize, is_validated: bool) -> Vec<Edit<'a>> {
    let (mut edits, words): (Vec<Edit<'a>>, _) = (Vec::new(), text.word_count());
    for header in layout.counts.chunk_by(|one, next| one.place.0 == next.place.0) {
        let vertices = &header[0];
        let sequences =
            header.iter().flat_map(|count| count.sequences.iter().map(move |sequence| (count, sequence)));
        for (count, sequence) in sequences.filter(|_| vertices.value <= 2 * words) {
            let span = sequence.span();
            let (links, columns) = match sequence {
                Sequence::Lines(items) if items.len() == span.len() => (Links::Edges(count, sequence), 2),
                Sequence::Words { first: 0, .. } if span.len() == 1 && count.place == vertices.place => {
                    (Links::Parents(sequence), usize::MAX)
                }
                _ => continue,
            };
            let ends: Option<Vec<usize>> = text
                .places(span.clone())
                .filter(|&(_, word)| word < columns)
                .map(|place| text.natural(place))
                .collect();
            let is_graph = |ends: &Vec<usize>| {
                ends.iter().all(|&end| end <= vertices.value) && (columns > 2 || ends.len() == 2 * span.len())
            };
            let Some(ends) = ends.filter(is_graph) else { continue };
            // In a line with a parent for every vertex, 0 stands for the root's missing parent.
            let first = usize::from(!ends.contains(&0) || ends.len() == vertices.value && columns > 2);
            // Other words may be vertices too, such as the start of a path or the words of a query.
            for columns in [2, usize::MAX] {
                let graph = Graph { text, layout, vertices, links, first, columns };
                let length = sequence.len(text);
                for items in cut(length, parts).filter(|items| is_validated || items.len() < length) {
                    for keeps_least in [true, false] {
                        let items = items.clone();
                        edits.push(Box::new(move || graph.merged(&items, keeps_least)));
                    }
                }
            }
        }
    }
    edits
}

impl Graph<'_> {
    /// The vertex at a place, counted from 0.
    fn vertex(&self, place: Place) -> Option<usize> {
        self.text.natural(place)?.checked_sub(self.first).filter(|&vertex| vertex < self.vertices.value)
    }

    fn sequence(&self) -> &Sequence {
        let (Links::Edges(_, sequence) | Links::Parents(sequence)) = self.links;
        sequence
    }

    /// For each vertex, the vertex that stands for it once these links are contracted. That is a union-find forest.
    fn representatives(&self, items: &Range<usize>, keeps_least: bool) -> Vec<usize> {
        let mut parents: Vec<usize> = (0..self.vertices.value).collect();
        let root = |parents: &mut Vec<usize>, mut vertex: usize| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        };
        let (line, missing) = (
            self.sequence().span().start,
            self.vertices.value.saturating_sub(self.sequence().len(self.text)),
        );
        for item in items.clone() {
            let ends = match self.links {
                Links::Edges(..) => self.vertex((line + item, 0)).zip(self.vertex((line + item, 1))),
                Links::Parents(_) => Some(item + missing).zip(self.vertex((line, item))),
            };
            let Some((one, other)) = ends else { continue };
            let (one, other) = (root(&mut parents, one), root(&mut parents, other));
            match self.links {
                Links::Edges(..) if keeps_least == (one < other) => parents[other] = one,
                _ => parents[one] = other,
            }
        }
        (0..parents.len()).map(|vertex| root(&mut parents, vertex)).collect()
    }

    fn merged(&self, items: &Range<usize>, keeps_least: bool) -> Text {
        let (vertices, links) = (self.vertices, self.sequence());
        let representatives = self.representatives(items, keeps_least);
        let kept: Vec<usize> =
            (0..vertices.value).filter(|&vertex| representatives[vertex] == vertex).collect();
        let is_apart = |sequence: &&Sequence| {
            sequence.span().end <= links.span().start || links.span().end <= sequence.span().start
        };
        let values = vertices.sequences.iter().filter(is_apart);
        let values: Vec<&Sequence> = values
            .filter(|values| {
                matches!(values, Sequence::Words { .. } | Sequence::Characters { .. })
                    && values.len(self.text) == vertices.value
            })
            .collect();

        let mut text = self.text.clone();
        let is_vertex = |&place @ (line, word): &Place| match line == vertices.place.0 {
            true => word >= 2 && self.columns > 2,
            false if links.span().contains(&line) => word < 2 || matches!(self.links, Links::Parents(_)),
            false => {
                word < self.columns
                    && !self.layout.is_counting(place)
                    && values.iter().all(|values| !values.span().contains(&line))
            }
        };
        for place in self.text.places(vertices.place.0..vertices.end).filter(is_vertex) {
            if let Some(vertex) = self.vertex(place) {
                text.set(place, self.first + kept.partition_point(|&other| other < representatives[vertex]));
            }
        }
        if let Links::Edges(count, _) = self.links {
            text.set(count.place, count.value - items.len());
        }
        text.set(vertices.place, kept.len());

        let is_merged: &dyn Fn(usize) -> bool = &|vertex| representatives[vertex] != vertex;
        let is_contracted: &dyn Fn(usize) -> bool = &|item| match self.links {
            Links::Edges(..) => items.contains(&item),
            Links::Parents(_) => is_merged(item + vertices.value.saturating_sub(links.len(self.text))),
        };
        let values = values.into_iter().map(|values| (values, is_merged));
        delete(&mut text, &values.chain([(links, is_contracted)]).collect::<Vec<_>>());
        text
    }
}

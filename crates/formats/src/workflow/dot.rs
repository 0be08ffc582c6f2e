//! DOT as daggen writes it: `size` is flop on a node, and bytes on an edge.

use gridloom_base::text::parse_number;
use gridloom_workflow::{Graph, Task};

use crate::Cause;

/// What a node of speed 1 does in a second.
const FLOP: f64 = 1e9;

pub(super) fn read(text: &str) -> Result<Graph, Cause> {
    let mut parser =
        Parser { rest: text, tasks: Vec::new(), edges: Vec::new(), usual_sizes: (None, None) };
    parser
        .graph()
        .map_err(|problem| Cause::at_byte(text, text.len() - parser.rest.len(), problem))?;
    Ok(Graph::by_ids(parser.tasks, &parser.edges)?)
}

struct Parser<'a> {
    rest: &'a str,
    tasks: Vec<Task>,
    edges: Vec<(&'a str, &'a str, f64)>,
    /// Of nodes and of edges, from `node [size=…]` and `edge [size=…]`.
    usual_sizes: (Option<f64>, Option<f64>),
}

impl<'a> Parser<'a> {
    fn graph(&mut self) -> Result<(), String> {
        while !self.takes("{") {
            self.id()?;
        }
        while !self.takes("}") {
            self.statement()?;
            self.takes(";");
            Graph::check_size(self.tasks.len(), self.edges.len())
                .map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<(), String> {
        let mut chain = vec![self.id()?];
        if self.takes("=") {
            return self.id().map(drop);
        }
        while self.takes("->") {
            chain.push(self.id()?);
            Graph::check_size(0, chain.len()).map_err(|error| error.to_string())?;
        }
        let size = self.size()?;
        match (chain.as_slice(), chain[0].to_lowercase().as_str()) {
            ([_], "subgraph") => {
                return Err(
                    "subgraphs are not read. List every task and edge at the top level.".into()
                );
            }
            ([_], "graph") => {}
            ([_], "node") => self.usual_sizes.0 = size.or(self.usual_sizes.0),
            ([_], "edge") => self.usual_sizes.1 = size.or(self.usual_sizes.1),
            (&[id], _) => self.tasks.push(Task::new(
                id,
                size.or(self.usual_sizes.0).ok_or_else(|| format!("task \"{id}\" has no size."))?
                    / FLOP,
            )),
            _ => self.edges.extend(
                chain
                    .windows(2)
                    .map(|ends| (ends[0], ends[1], size.or(self.usual_sizes.1).unwrap_or(0.0))),
            ),
        }
        Ok(())
    }

    /// Reads any lists of attributes.
    fn size(&mut self) -> Result<Option<f64>, String> {
        let mut size = None;
        while self.takes("[") {
            while !self.takes("]") {
                let key = self.id()?;
                let value = if self.takes("=") { self.id()? } else { "" };
                if key.eq_ignore_ascii_case("size") {
                    size = Some(parse_number(value)?);
                }
                _ = self.takes(",") || self.takes(";");
            }
        }
        Ok(size)
    }

    fn takes(&mut self, mark: &str) -> bool {
        self.skip_comments();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn id(&mut self) -> Result<&'a str, String> {
        const CUT_OFF: &str = "the graph has no end, so the file looks cut off.";
        let (is_quoted, rest) = (self.takes("\""), self.rest);
        let ends = |&(at, c): &(usize, char)| match is_quoted {
            true => c == '"' && !rest[..at].ends_with('\\'),
            false => !(c.is_alphanumeric() || "_.+-".contains(c)) || rest[at..].starts_with("->"),
        };
        let (length, last) = rest.char_indices().find(ends).ok_or(CUT_OFF)?;
        if length == 0 && !is_quoted {
            return Err(format!("a name or a value belongs where \"{last}\" is."));
        }
        self.rest = &rest[length + usize::from(is_quoted)..];
        Ok(&rest[..length])
    }

    fn skip_comments(&mut self) {
        self.rest = self.rest.trim_start();
        while let Some((_, end)) = [("//", "\n"), ("#", "\n"), ("/*", "*/")]
            .into_iter()
            .find(|(start, _)| self.rest.starts_with(start))
        {
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest.trim_start());
        }
    }
}

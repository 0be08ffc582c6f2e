//! DOT as daggen writes it: `size` is flop on a node, and bytes on an edge.

use gridloom_base::text::parse_number;
use gridloom_workflow::{Graph, Task};

use crate::Cause;

/// A node of speed 1 does this many flop in a second.
const FLOP_PER_SECOND: f64 = 1e9;
const CUT_OFF: &str = "the graph has no end, so the file looks cut off.";
const HAS_SUBGRAPH: &str = "subgraphs are not read. List every task and edge at the top level.";
/// Each kind of comment has a mark that starts it and a mark that ends it.
const COMMENT_MARKS: [(&str, &str); 3] = [("//", "\n"), ("#", "\n"), ("/*", "*/")];

pub(super) fn read(text: &str) -> Result<Graph, Cause> {
    let mut parser = Parser { rest: text, ..Parser::default() };
    if let Err(problem) = parser.graph() {
        let offset = text.len() - parser.rest.len();
        return Err(Cause::at_byte(text, offset, problem));
    }
    Ok(Graph::by_ids(parser.tasks, &parser.edges)?)
}

#[derive(Default)]
struct Parser<'a> {
    /// The text that is still to be read.
    rest: &'a str,
    tasks: Vec<Task>,
    /// Each edge is its parent's id, its child's id and its bytes.
    edges: Vec<(&'a str, &'a str, f64)>,
    /// The statement `node [size=…]` sets this.
    default_node_size: Option<f64>,
    /// The statement `edge [size=…]` sets this.
    default_edge_size: Option<f64>,
}

impl<'a> Parser<'a> {
    fn graph(&mut self) -> Result<(), String> {
        // The words before the brace, such as `digraph G`, say nothing that is needed.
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
            // This sets an attribute of the graph, such as `rankdir=LR`.
            self.id()?;
            return Ok(());
        }
        while self.takes("->") {
            chain.push(self.id()?);
            Graph::check_size(0, chain.len()).map_err(|error| error.to_string())?;
        }
        let size = self.size()?;
        if let [id] = chain[..] {
            return self.add_node(id, size);
        }
        let bytes = size.or(self.default_edge_size).unwrap_or(0.0);
        for ends in chain.windows(2) {
            self.edges.push((ends[0], ends[1], bytes));
        }
        Ok(())
    }

    /// Adds a task, unless `id` is one of DOT's keywords.
    fn add_node(&mut self, id: &str, size: Option<f64>) -> Result<(), String> {
        match id.to_lowercase().as_str() {
            "subgraph" => return Err(HAS_SUBGRAPH.into()),
            "graph" => {}
            "node" => self.default_node_size = size.or(self.default_node_size),
            "edge" => self.default_edge_size = size.or(self.default_edge_size),
            _ => {
                let Some(flop) = size.or(self.default_node_size) else {
                    return Err(format!("task \"{id}\" has no size."));
                };
                self.tasks.push(Task::new(id, flop / FLOP_PER_SECOND));
            }
        }
        Ok(())
    }

    /// Reads any lists of attributes, and returns the last `size` among them.
    fn size(&mut self) -> Result<Option<f64>, String> {
        let mut size = None;
        while self.takes("[") {
            while !self.takes("]") {
                let key = self.id()?;
                let value = if self.takes("=") { self.id()? } else { "" };
                if key.eq_ignore_ascii_case("size") {
                    size = Some(parse_number(value)?);
                }
                if !self.takes(",") {
                    self.takes(";");
                }
            }
        }
        Ok(size)
    }

    /// Moves past `mark` if it comes next, and says whether it did.
    fn takes(&mut self, mark: &str) -> bool {
        self.skip_comments();
        let Some(rest) = self.rest.strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    /// Reads a name or a value, with or without quotes.
    fn id(&mut self) -> Result<&'a str, String> {
        let is_quoted = self.takes("\"");
        let rest = self.rest;
        let ends = |&(at, c): &(usize, char)| {
            if is_quoted {
                c == '"' && !rest[..at].ends_with('\\')
            } else {
                !(c.is_alphanumeric() || "_.+-".contains(c)) || rest[at..].starts_with("->")
            }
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
        while let Some((_, end)) =
            COMMENT_MARKS.into_iter().find(|(start, _)| self.rest.starts_with(start))
        {
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest.trim_start());
        }
    }
}

//! Graphviz's DOT. As daggen writes it, `size` is flop on a node, and bytes on an edge.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::{counted, parse_number};
use gridloom_schema::limits::MAX_NESTING;
use gridloom_workflow::{Graph, Task};

use super::dot_tokens::Tokens;
use crate::Cause;

/// A node of speed 1 does this many flop in a second.
const FLOP_PER_SECOND: f64 = 1e9;

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph, Cause> {
    let mut parser = Parser { tokens: Tokens { rest: text }, ..Parser::default() };
    if let Err(problem) = parser.graph() {
        let offset = text.len() - parser.tokens.rest.len();
        return Err(Cause::at_byte(text, offset, problem));
    }
    // Tasks are in the order of their own statements, and those that only an edge names come last.
    parser.nodes.sort_by_key(|node| node.statement.unwrap_or(usize::MAX));
    let unsized_tasks = parser.nodes.iter().filter(|node| node.flop.is_none()).count();
    if unsized_tasks > 0 {
        let tasks = counted(unsized_tasks as u64, "task");
        notes.push(format!("Gave {tasks} without a size the default, which takes 1 s at speed 1."));
    }
    let task =
        |node: &Node<'_>| Task::new(node.id, node.flop.map_or(1.0, |flop| flop / FLOP_PER_SECOND));
    Ok(Graph::by_ids(parser.nodes.iter().map(task).collect(), &parser.edges)?)
}

struct Node<'a> {
    id: &'a str,
    flop: Option<f64>,
    /// The number of the first statement that is about this node alone.
    statement: Option<usize>,
}

/// The statements `node [size=…]` and `edge [size=…]` set these, until the end of their braces.
#[derive(Clone, Copy, Default)]
struct Defaults {
    node_size: Option<f64>,
    edge_size: Option<f64>,
}

/// The indices of some nodes, such as those at one end of an edge.
type Nodes = BTreeSet<usize>;

#[derive(Default)]
struct Parser<'a> {
    tokens: Tokens<'a>,
    nodes: Vec<Node<'a>>,
    indices: BTreeMap<&'a str, usize>,
    /// Each edge is its parent's id, its child's id and its bytes.
    edges: Vec<(&'a str, &'a str, f64)>,
    defaults: Defaults,
    statements: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn graph(&mut self) -> Result<(), String> {
        // The words before the brace, such as `digraph G`, say nothing that is needed.
        while !self.tokens.takes("{") {
            self.tokens.id()?;
        }
        self.block().map(drop)
    }

    /// Reads statements up to a closing brace, and returns the nodes that they name.
    fn block(&mut self) -> Result<Nodes, String> {
        if self.depth == MAX_NESTING {
            return Err(format!("subgraphs nest deeper than the limit of {MAX_NESTING}."));
        }
        let outer_defaults = self.defaults;
        let mut named = Nodes::new();
        self.depth += 1;
        while !self.tokens.takes("}") {
            self.statement(&mut named)?;
            self.tokens.takes(";");
        }
        self.depth -= 1;
        self.defaults = outer_defaults;
        Ok(named)
    }

    fn statement(&mut self, named: &mut Nodes) -> Result<(), String> {
        self.statements += 1;
        if self.tokens.takes_keyword("graph") {
            return self.size().map(drop);
        }
        if self.tokens.takes_keyword("node") {
            self.defaults.node_size = self.size_as_number()?.or(self.defaults.node_size);
            return Ok(());
        }
        if self.tokens.takes_keyword("edge") {
            self.defaults.edge_size = self.size_as_number()?.or(self.defaults.edge_size);
            return Ok(());
        }
        if self.tokens.takes_setting()? {
            return Ok(());
        }
        let first_edge = self.edges.len();
        let mut parents = self.end()?;
        let mut is_edge = false;
        named.extend(&parents);
        while self.tokens.takes("->") {
            let children = self.end()?;
            self.connect(&parents, &children)?;
            named.extend(&children);
            parents = children;
            is_edge = true;
        }
        let size = self.size_as_number()?;
        if !is_edge {
            self.describe_nodes(&parents, size);
        } else if let Some(size) = size {
            for (_, _, bytes) in &mut self.edges[first_edge..] {
                *bytes = size;
            }
        }
        Ok(())
    }

    fn describe_nodes(&mut self, nodes: &Nodes, size: Option<f64>) {
        for &index in nodes {
            let node = &mut self.nodes[index];
            node.flop = size.or(node.flop);
            node.statement.get_or_insert(self.statements);
        }
    }

    /// Reads what can stand at one end of an edge: a subgraph, or nodes with commas between them.
    fn end(&mut self) -> Result<Nodes, String> {
        if self.tokens.takes_keyword("subgraph") {
            while !self.tokens.takes("{") {
                self.tokens.id()?;
            }
            return self.block();
        }
        if self.tokens.takes("{") {
            return self.block();
        }
        let mut nodes = Nodes::from([self.node()?]);
        while self.tokens.takes(",") {
            nodes.insert(self.node()?);
        }
        Ok(nodes)
    }

    /// Reads a node's id, and gives its index. A node exists from where it is first named.
    fn node(&mut self) -> Result<usize, String> {
        let id = self.tokens.id()?;
        // A port says only where on the node an edge is drawn.
        while self.tokens.takes(":") {
            self.tokens.id()?;
        }
        let index = *self.indices.entry(id).or_insert(self.nodes.len());
        if index == self.nodes.len() {
            self.nodes.push(Node { id, flop: self.defaults.node_size, statement: None });
            Graph::check_size(self.nodes.len(), 0).map_err(|error| error.to_string())?;
        }
        Ok(index)
    }

    fn connect(&mut self, parents: &Nodes, children: &Nodes) -> Result<(), String> {
        let bytes = self.defaults.edge_size.unwrap_or(0.0);
        for &parent in parents {
            for &child in children {
                self.edges.push((self.nodes[parent].id, self.nodes[child].id, bytes));
            }
            Graph::check_size(0, self.edges.len()).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn size_as_number(&mut self) -> Result<Option<f64>, String> {
        self.size()?.map(parse_number).transpose()
    }

    /// Reads any lists of attributes, and returns the last `size` among them.
    fn size(&mut self) -> Result<Option<&'a str>, String> {
        let mut size = None;
        while self.tokens.takes("[") {
            while !self.tokens.takes("]") {
                let key = self.tokens.id()?;
                let value = if self.tokens.takes("=") { self.tokens.id()? } else { "" };
                if key.eq_ignore_ascii_case("size") {
                    size = Some(value);
                }
                if !self.tokens.takes(",") {
                    self.tokens.takes(";");
                }
            }
        }
        Ok(size)
    }
}

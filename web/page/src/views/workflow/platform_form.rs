//! The settings of a workflow's platform: how its nodes and links are drawn, or each of them by hand.

use gridloom_schema::Span;
use gridloom_schema::report::WorkflowReport;
use gridloom_schema::scenario::{Distribution, Link, Node};
use yew::prelude::*;

use crate::parts::files::FileButton;
use crate::parts::form::{Bound, Editor, More, Section, bind, cells, mistake_line};

pub fn platform(editor: &Editor, report: Option<&WorkflowReport>) -> Html {
    let usual = editor.scenario.workflow.usual_hardware();
    let drawn_nodes = report.map_or(Vec::new(), |report| report.nodes.clone());
    let nodes = bind!(editor, workflow.platform.nodes);
    let links = bind!(editor, workflow.platform.links);
    let bandwidth_unit = if editor.scenario.workflow.file.is_some() { "MB/s" } else { "" };
    let new_link = Link {
        a: 0,
        b: 1,
        bandwidth: usual.bandwidth.high * usual.data_unit,
        failure_rate: 1.0 / usual.link_mtbf,
    };
    let link_row = |link, index| link_cells(editor, &link, index);
    let copy_last_node = nodes.on_click(|nodes| {
        if let Some(&last) = nodes.last() {
            nodes.push(last);
        }
    });
    let has_wrong_draw = editor.is_wrong("workflow.platform.speed")
        || editor.is_wrong("workflow.platform.cores")
        || editor.is_wrong("workflow.platform.node_mtbf");
    html! {
        <Section title="Platform">
            if nodes.value.is_empty() || has_wrong_draw {
                { bind!(editor, workflow.platform.node_count)
                    .field_or(drawn_nodes.len().to_string(), "Nodes", "", "Every pair has a link.") }
                { bind!(editor, workflow.platform.cores)
                    .field_or("1", "Cores", "", "How many tasks each node runs at once.") }
                { bind!(editor, workflow.platform.speed)
                    .field_or(range_text(usual.speed), "Speed", "", "Work per second: one value, or low:high.") }
                { bind!(editor, workflow.platform.node_mtbf).field_or(
                    span_text(usual.node_mtbf), "Node MTBF", "",
                    "The mean time between a typical node's failures.",
                ) }
            } else {
                { mistake_line(editor.mistake("workflow.platform.node_count")) }
            }
            { bind!(editor, workflow.platform.bandwidth).field_or(
                range_text(usual.bandwidth), "Bandwidth", bandwidth_unit,
                "Data per second: one value, or low:high.",
            ) }
            { bind!(editor, workflow.platform.link_mtbf).field_or(
                span_text(usual.link_mtbf), "Link MTBF", "",
                "The mean time between a typical link's failures.",
            ) }
            <More title="Single nodes and links" in_use={!nodes.value.is_empty() || !links.value.is_empty()}>
                { nodes.rows("node", &["Speed", "Failures/s", "Cores"], node_cells) }
                { links.rows("link", &["From", "To", "Data/s", "Fails/s"], link_row) }
                <div class="buttons">
                    if nodes.value.is_empty() {
                        <button onclick={nodes.set.reform(move |_| drawn_nodes.clone())}>{ "Edit the nodes" }</button>
                    } else {
                        <button onclick={copy_last_node}>{ "Add a node" }</button>
                        <button onclick={nodes.on_click(Vec::clear)}>{ "Draw them again" }</button>
                    }
                    <button onclick={links.on_click(move |links| links.push(new_link))}>{ "Set a link" }</button>
                    <FileButton class={classes!("button")} accept=".json">{ "Load" }</FileButton>
                </div>
            </More>
        </Section>
    }
}

fn range_text(range: Distribution) -> String {
    format!("{}:{}", range.low, range.high)
}

fn span_text(seconds: f64) -> String {
    Span::from_secs(seconds).to_string()
}

fn node_cells(node: Bound<Node>, index: usize) -> Html {
    cells!(node, index, speed: "Speed of node", failure_rate: "Failure rate of node", cores: "Cores of node")
}

fn link_cells(editor: &Editor, link: &Bound<Link>, index: usize) -> Html {
    let fields = cells!(link, index,
        a: "One end of link",
        b: "The other end of link",
        bandwidth: "Bandwidth of link",
        failure_rate: "Failure rate of link"
    );
    html! { <>{ fields }{ mistake_line(editor.mistake(&link.setting)) }</> }
}

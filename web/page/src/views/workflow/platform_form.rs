use gridloom_schema::Span;
use gridloom_schema::report::WorkflowReport;
use gridloom_schema::scenario::{Distribution, Link, Node};
use yew::prelude::*;

use crate::files::FileButton;
use crate::form::{Bound, Editor, More, Section, bind, cells, mistake_line};

pub fn platform(editor: &Editor, report: Option<&WorkflowReport>) -> Html {
    let (settings, usual) = (&editor.scenario.workflow, editor.scenario.workflow.usual_hardware());
    let drawn = report.map_or(Vec::new(), |report| report.nodes.clone());
    let (range, span) = (
        |given: Distribution| format!("{}:{}", given.low, given.high),
        |seconds| Span::from_secs(seconds).to_string(),
    );
    let (nodes, links) =
        (bind!(editor, workflow.platform.nodes), bind!(editor, workflow.platform.links));
    let new_link = Link {
        a: 0,
        b: 1,
        bandwidth: usual.bandwidth.high * usual.data_unit,
        failure_rate: 1.0 / usual.link_mtbf,
    };
    html! {
        <Section title="Platform">
            if nodes.value.is_empty() {
                { bind!(editor, workflow.platform.node_count).field_or(drawn.len().to_string(), "Nodes", "", "Every pair has a link.") }
                { bind!(editor, workflow.platform.speed).field_or(range(usual.speed), "Speed", "", "Work per second: one value, or low:high.") }
                { bind!(editor, workflow.platform.node_mtbf).field_or(span(usual.node_mtbf), "Node MTBF", "", "The mean time between a typical node's failures.") }
            } else { { mistake_line(editor.mistake("workflow.platform.node_count")) } }
            { bind!(editor, workflow.platform.bandwidth).field_or(range(usual.bandwidth), "Bandwidth", if settings.file.is_some() { "MB/s" } else { "" }, "Data per second: one value, or low:high.") }
            { bind!(editor, workflow.platform.link_mtbf).field_or(span(usual.link_mtbf), "Link MTBF", "", "The mean time between a typical link's failures.") }
            <More title="Single nodes and links" in_use={!nodes.value.is_empty() || !links.value.is_empty()}>
                { nodes.rows("node", &["Speed", "Failures/s"], node_cells) }
                { links.rows("link", &["From", "To", "Data/s", "Fails/s"], |link, index| link_cells(editor, &link, index)) }
                <div class="buttons">
                    if nodes.value.is_empty() {
                        <button onclick={nodes.set.reform(move |_| drawn.clone())}>{ "Edit the nodes" }</button>
                    } else {
                        <button onclick={nodes.on_click(|nodes| nodes.extend(nodes.last().copied()))}>{ "Add a node" }</button>
                        <button onclick={nodes.on_click(Vec::clear)}>{ "Draw them again" }</button>
                    }
                    <button onclick={links.on_click(move |links| links.push(new_link))}>{ "Set a link" }</button>
                    <FileButton class={classes!("button")} accept=".json">{ "Load" }</FileButton>
                </div>
            </More>
        </Section>
    }
}

fn node_cells(node: Bound<Node>, index: usize) -> Html {
    cells!(node, index, speed: "Speed of node", failure_rate: "Failure rate of node")
}

fn link_cells(editor: &Editor, link: &Bound<Link>, index: usize) -> Html {
    html! {
        <>
            { cells!(link, index, a: "One end of link", b: "The other end of link", bandwidth: "Bandwidth of link", failure_rate: "Failure rate of link") }
            { mistake_line(editor.mistake(&link.setting)) }
        </>
    }
}

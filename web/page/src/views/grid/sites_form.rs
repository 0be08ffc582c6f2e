//! The list of the grid's sites, and the presets that fill it.

use gridloom_base::text::parse_whole;
use gridloom_schema::Named;
use gridloom_schema::scenario::{GridPreset, Site};
use yew::prelude::*;

use crate::parts::form::{Look, Section, TextField, mistake_line, part, typing, use_editor};

/// The size of a site that is added to an empty list.
const FIRST_SITE_PROCESSORS: u32 = 64;

#[derive(PartialEq, Properties)]
pub struct SitesFormProps {
    /// The workload's own machine, once a run has found it.
    pub own: Vec<Site>,
}

#[component]
pub fn SitesForm(props: &SitesFormProps) -> Html {
    let editor = use_editor();
    let given = &editor.scenario.grid.sites;
    let sites = if given.is_empty() { props.own.clone() } else { given.clone() };
    let set = editor.on(|scenario, sites: Vec<Site>| scenario.grid.sites = sites);

    let preset = |label: &'static str, title: &'static str, sites: Vec<Site>| {
        let is_chosen = (sites == *given).to_string();
        let onclick = set.reform(move |_| sites.clone());
        html! { <button {title} aria-pressed={is_chosen} {onclick}>{ label }</button> }
    };
    let row = |(index, site): (usize, &Site)| {
        let set_name = part(&sites, &set, move |sites, name| sites[index].name = name);
        let set_size = part(&sites, &set, move |sites, size| sites[index].processors = size);
        let remove = part(&sites, &set, move |sites, _| _ = sites.remove(index));
        html! {
            <div class="row site">
                <TextField look={Look::Bare} label={format!("Name of site {index}")} value={site.name.clone()}
                    placeholder={format!("Site {index}")} ontype={typing(|text| Ok(text.into()), set_name)} />
                <TextField look={Look::Bare} label={format!("Processors of site {index}")}
                    value={site.processors.to_string()} setting={format!("grid.sites[{index}].processors")}
                    ontype={typing(parse_whole, set_size)} />
                <button class="quiet" aria-label={format!("Remove site {index}")} disabled={sites.len() == 1}
                    onclick={remove}>{ "✕" }</button>
            </div>
        }
    };
    let add = part(&sites, &set, |sites, _| {
        let processors = sites.last().map_or(FIRST_SITE_PROCESSORS, |last| last.processors);
        sites.push(Site::unnamed(processors));
    });
    let own_label = if props.own.len() > 1 { "One per log" } else { "Own machine" };
    html! {
        <Section title="Sites">
            <div class="buttons">
                { preset(own_label, "The machine that each log came from", Vec::new()) }
                { for GridPreset::ALL.iter().map(|grid| preset(grid.label(), grid.summary(), grid.sites())) }
            </div>
            <div class="rows">
                <div class="row site heads" aria-hidden="true">
                    <span>{ "Name" }</span><span>{ "Processors" }</span>
                </div>
                { for sites.iter().enumerate().map(row) }
                { mistake_line(editor.mistake("grid.sites")) }
            </div>
            <div class="buttons">
                <button onclick={add}>{ "Add a site" }</button>
                <span class="hint">{ "A job runs within one site." }</span>
            </div>
        </Section>
    }
}

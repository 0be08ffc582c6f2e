//! The list of the grid's sites, and the presets that fill it.

use std::rc::Rc;

use gridloom_base::Speed;
use gridloom_base::text::parse_whole;
use gridloom_schema::Named;
use gridloom_schema::scenario::{Grid, GridPreset, Site};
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
    // The rows share the list, and it is copied only when one of them edits it.
    let sites = Rc::new(if given.is_empty() { props.own.clone() } else { given.clone() });
    let own_count = props.own.len();
    let set = editor.on(move |scenario, sites: Vec<Site>| {
        scenario.grid.fit_values_to(if sites.is_empty() { own_count } else { sites.len() });
        scenario.grid.sites = sites;
    });
    let set_shared = set.reform(Rc::unwrap_or_clone);
    let site_count = sites.len();

    let preset = |label: &'static str, title: &'static str, sites: Vec<Site>| {
        let is_chosen = (sites == *given).to_string();
        let onclick = set.reform(move |_| sites.clone());
        html! { <button {title} aria-pressed={is_chosen} {onclick}>{ label }</button> }
    };
    let row = |(index, site): (usize, &Site)| {
        let set_name =
            part(&sites, &set_shared, move |sites, name| Rc::make_mut(sites)[index].name = name);
        let set_size = part(&sites, &set_shared, move |sites, size| {
            Rc::make_mut(sites)[index].processors = size
        });
        let speed = Speed::of_site(&editor.scenario.grid.speeds, index);
        let set_speed = editor
            .on(move |scenario, speed| set_speed(&mut scenario.grid, site_count, index, speed));
        let shown = Rc::clone(&sites);
        let remove = editor.on(move |scenario, _| {
            scenario.grid.sites.clone_from(&shown);
            scenario.grid.sites.remove(index);
            scenario.grid.drop_values_of_site(index);
        });
        html! {
            <div class="row site">
                <TextField look={Look::Bare} label={format!("Name of site {index}")} value={site.name.clone()}
                    placeholder={format!("Site {index}")} ontype={typing(|text| Ok(text.into()), set_name)} />
                <TextField look={Look::Bare} label={format!("Processors of site {index}")}
                    value={site.processors.to_string()} setting={format!("grid.sites[{index}].processors")}
                    ontype={typing(parse_whole, set_size)} />
                <TextField look={Look::Bare} label={format!("Speed of site {index}")} value={speed.to_string()}
                    ontype={typing(str::parse, set_speed)} />
                <button class="quiet" aria-label={format!("Remove site {index}")} disabled={sites.len() == 1}
                    onclick={remove}>{ "✕" }</button>
            </div>
        }
    };
    let add = part(&*sites, &set, |sites, _| {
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
                    <span>{ "Name" }</span><span>{ "Processors" }</span><span>{ "Speed" }</span>
                </div>
                { for sites.iter().enumerate().map(row) }
                { mistake_line(editor.mistake("grid.sites")) }
                { mistake_line(editor.mistake("grid.speeds")) }
            </div>
            <div class="buttons">
                <button onclick={add}>{ "Add a site" }</button>
                <span class="hint">{ "A job runs within one site, whose speed divides its time." }</span>
            </div>
        </Section>
    }
}

/// A grid whose sites all have a speed of 1 lists none.
fn set_speed(grid: &mut Grid, site_count: usize, site: usize, speed: Speed) {
    grid.speeds = (0..site_count).map(|other| Speed::of_site(&grid.speeds, other)).collect();
    grid.speeds[site] = speed;
    if !grid.has_own_speeds() {
        grid.speeds.clear();
    }
}

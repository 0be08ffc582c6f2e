//! Renders one Markdown file as a chapter of the manual.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use super::LEFT_OUT;

pub struct Chapter {
    id: String,
    headings: Vec<Heading>,
    body: String,
}

struct Heading {
    level: HeadingLevel,
    id: String,
    text: String,
}

impl Chapter {
    /// The file is called `name`, and its pictures are found from `folder`.
    pub fn render(folder: &Path, name: &str, markdown: &str) -> Result<Self> {
        let id = format!("manual/{name}");
        let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
        let headings = name_headings(&mut events, &id);
        ensure!(!headings.is_empty(), "{name} has no title");
        embed_pictures(&mut events, folder)?;
        let mut body = String::new();
        html::push_html(&mut body, redirect_links(events, name).into_iter());
        Ok(Self { id, headings, body: with_scrolling_blocks(&body) })
    }

    /// The entry is the chapter's title, with a list of its sections.
    pub fn entry_in_contents(&self) -> String {
        let mut sections = String::new();
        for heading in self.headings.iter().filter(|heading| heading.level == HeadingLevel::H2) {
            sections.push_str(&format!("<li>{}</li>", link(&heading.id, &heading.text)));
        }
        format!("<li>{}<ul>{sections}</ul></li>\n", link(&self.id, &self.headings[0].text))
    }

    pub fn article(&self) -> String {
        format!("<article id=\"{}\" tabindex=\"-1\" hidden>\n{}</article>\n", self.id, self.body)
    }
}

fn link(id: &str, text: &str) -> String {
    let mut escaped = String::new();
    html::push_html(&mut escaped, [Event::Text(text.into())].into_iter());
    format!("<a href=\"#{id}\">{escaped}</a>")
}

/// Gives each heading an id and lets it take the focus, and returns the headings.
fn name_headings(events: &mut [Event], chapter_id: &str) -> Vec<Heading> {
    let mut headings: Vec<Heading> = Vec::new();
    let mut rest = events;
    while let Some((event, later)) = rest.split_first_mut() {
        if let Event::Start(Tag::Heading { level, id: id_attribute, attrs, .. }) = event {
            let text = heading_text(later);
            let id = unused_id(&format!("{chapter_id}#{}", anchor(&text)), &headings);
            *id_attribute = Some(id.clone().into());
            attrs.push(("tabindex".into(), Some("-1".into())));
            headings.push(Heading { level: *level, id, text });
        }
        rest = later;
    }
    headings
}

/// `events` begin just inside the heading.
fn heading_text(events: &[Event]) -> String {
    let mut text = String::new();
    for event in events {
        match event {
            Event::Text(words) | Event::Code(words) => text.push_str(words),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    text
}

/// This is GitHub's rule, so that a link in the docs works both there and in the page.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

/// A heading that repeats an earlier one gets a number, as it does on GitHub.
fn unused_id(wanted: &str, earlier: &[Heading]) -> String {
    let mut id = wanted.to_owned();
    let mut repeats = 0;
    while earlier.iter().any(|heading| heading.id == id) {
        repeats += 1;
        id = format!("{wanted}-{repeats}");
    }
    id
}

/// Pictures go inside the manual, so that it stays one file, which `gridloom.html` can hold too.
fn embed_pictures(events: &mut [Event], folder: &Path) -> Result<()> {
    for event in events {
        if let Event::Start(Tag::Image { dest_url, .. }) = event {
            ensure!(dest_url.ends_with(".png"), "the manual's picture {dest_url} is not a PNG");
            let bytes = fs::read(folder.join(&**dest_url))
                .with_context(|| format!("cannot read the manual's picture {dest_url}"))?;
            *dest_url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)).into();
        }
    }
    Ok(())
}

/// A link to a file that the manual lacks becomes its plain text.
fn redirect_links<'a>(events: Vec<Event<'a>>, chapter_name: &str) -> Vec<Event<'a>> {
    let mut redirected = Vec::new();
    let mut is_in_link = false;
    for event in events {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                let opening_tag = opening_tag(&dest_url, chapter_name);
                is_in_link = opening_tag.is_some();
                redirected.extend(opening_tag.map(|tag| Event::InlineHtml(tag.into())));
            }
            Event::End(TagEnd::Link) if !is_in_link => {}
            event => redirected.push(event),
        }
    }
    redirected
}

fn opening_tag(destination: &str, chapter_name: &str) -> Option<String> {
    if destination.contains("://") {
        // Another site opens in a tab of its own, so that a run under way goes on.
        return Some(format!(r#"<a href="{destination}" target="_blank" rel="noreferrer">"#));
    }
    if destination.starts_with('#') {
        return Some(format!(r##"<a href="#manual/{chapter_name}{destination}">"##));
    }
    let part = destination.trim_start_matches("../").trim_start_matches("docs/");
    let file = part.split('#').next()?;
    let is_chapter = file.ends_with(".md") && file != LEFT_OUT;
    is_chapter.then(|| format!(r##"<a href="#manual/{part}">"##))
}

/// Wide tables and code scroll sideways. They take the focus, so that the arrow keys can scroll them.
fn with_scrolling_blocks(body: &str) -> String {
    body.replace("<table>", r#"<div class="table-frame" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>")
        .replace("<pre>", r#"<pre tabindex="0">"#)
}

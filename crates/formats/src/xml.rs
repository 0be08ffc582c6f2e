//! XML as a flat run of events, with names in lower case and without their namespaces.

use gridloom_base::text::count;
use gridloom_schema::limits::{MAX_ATTRIBUTES, MAX_NESTING, MAX_XML_MARKS};
use quick_xml::events::{BytesStart, Event as Raw};
use quick_xml::{Reader, XmlVersion};

use crate::Cause;

pub(crate) enum Event<'a> {
    Open(&'a Element),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Default)]
pub(crate) struct Element {
    pub name: String,
    /// Where the element's opening tag ends in the file, in bytes.
    pub offset: usize,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// One element serves a whole file in turn, which saves an allocation for each tag.
    fn read(&mut self, tag: &BytesStart<'_>, offset: usize) -> Result<(), String> {
        lower_into(&mut self.name, tag.local_name().as_ref());
        self.offset = offset;
        self.attributes.clear();
        for attribute in tag.attributes().with_checks(false) {
            if self.attributes.len() == MAX_ATTRIBUTES {
                let most = count(MAX_ATTRIBUTES as u64);
                return Err(format!("an element has more than the limit of {most} attributes."));
            }
            let attribute = attribute.map_err(unreadable)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(unreadable)?;
            let key = attribute.key.local_name().as_ref().to_lowercase();
            self.attributes.push((key, value.into()));
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, key: &str) -> Result<&str, String> {
        self.get(key).ok_or_else(|| format!("<{}> has no {key}.", self.name))
    }
}

fn lower_into(buffer: &mut String, name: &str) {
    name.clone_into(buffer);
    buffer.make_ascii_lowercase();
}

fn unreadable(error: impl Into<quick_xml::Error>) -> String {
    format!("the XML cannot be read: {}.", error.into())
}

/// Refuses a file with too many tags, attributes and entities. Counting their signs is far quicker than parsing.
fn check_marks(text: &str) -> Result<(), Cause> {
    let marks = text.bytes().filter(|byte| matches!(byte, b'<' | b'=' | b'&')).count();
    if marks > MAX_XML_MARKS as usize {
        return Err(Cause::Malformed(format!(
            "the file has more than the limit of {} tags, attributes and entities.",
            count(MAX_XML_MARKS)
        )));
    }
    Ok(())
}

/// Hands each event to `visit`. A problem that `visit` returns is reported with its line.
pub(crate) fn walk(
    text: &str,
    mut visit: impl FnMut(Event<'_>) -> Result<(), String>,
) -> Result<(), Cause> {
    check_marks(text)?;
    let mut reader = Reader::from_str(text);
    let mut depth = 0;
    let mut element = Element::default();
    reader.config_mut().expand_empty_elements = true;
    loop {
        let visited = match reader.read_event() {
            Ok(Raw::Start(_)) if depth == MAX_NESTING => {
                Err(format!("elements nest deeper than the limit of {depth}."))
            }
            Ok(Raw::Start(tag)) => {
                depth += 1;
                element
                    .read(&tag, reader.buffer_position() as usize)
                    .and_then(|()| visit(Event::Open(&element)))
            }
            Ok(Raw::End(tag)) => {
                depth -= 1;
                lower_into(&mut element.name, tag.local_name().as_ref());
                visit(Event::Close(&element.name))
            }
            Ok(Raw::Text(text)) => visit(Event::Text(&text)),
            Ok(Raw::GeneralRef(name)) => {
                match quick_xml::escape::unescape(&format!("&{};", &*name)) {
                    Ok(text) => visit(Event::Text(&text)),
                    // An entity that XML itself does not define is left out.
                    Err(_) => Ok(()),
                }
            }
            Ok(Raw::Eof) if depth == 0 => return Ok(()),
            Ok(Raw::Eof) => {
                Err("the XML ends inside an element, so the file looks cut off.".into())
            }
            Ok(_) => Ok(()),
            Err(error) => Err(unreadable(error)),
        };
        visited
            .map_err(|problem| Cause::at_byte(text, reader.buffer_position() as usize, problem))?;
    }
}

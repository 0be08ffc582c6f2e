//! XML as a flat run of events, with names in lower case and without their namespaces.

use quick_xml::events::{BytesStart, Event as Raw};
use quick_xml::{Reader, XmlVersion};

use crate::Cause;

pub(crate) enum Event<'a> {
    Open(&'a Element),
    Close(&'a str),
    Text(&'a str),
}

pub(crate) struct Element {
    pub name: String,
    /// In bytes.
    pub offset: usize,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn new(tag: &BytesStart<'_>, offset: usize) -> Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            attributes.push((
                attribute.key.local_name().as_ref().to_lowercase(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
            ));
        }
        Ok(Self { name: tag.local_name().as_ref().to_lowercase(), offset, attributes })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, key: &str) -> Result<&str, String> {
        self.get(key).ok_or_else(|| format!("<{}> has no {key}.", self.name))
    }
}

/// A problem that `visit` returns is reported with its line.
pub(crate) fn walk(
    text: &str,
    mut visit: impl FnMut(Event<'_>) -> Result<(), String>,
) -> Result<(), Cause> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0_usize);
    reader.config_mut().expand_empty_elements = true;
    let unreadable = |error: quick_xml::Error| format!("the XML cannot be read: {error}.");
    loop {
        let visited = match reader.read_event() {
            Ok(Raw::Start(_)) if depth == gridloom_schema::limits::MAX_NESTING => {
                Err(format!("elements nest deeper than the limit of {depth}."))
            }
            Ok(Raw::Start(tag)) => {
                depth += 1;
                Element::new(&tag, reader.buffer_position() as usize)
                    .map_err(unreadable)
                    .and_then(|element| visit(Event::Open(&element)))
            }
            Ok(Raw::End(tag)) => {
                depth -= 1;
                visit(Event::Close(&tag.local_name().as_ref().to_lowercase()))
            }
            Ok(Raw::Text(text)) => visit(Event::Text(&text)),
            Ok(Raw::GeneralRef(name)) => quick_xml::escape::unescape(&format!("&{};", &*name))
                .map_or(Ok(()), |text| visit(Event::Text(&text))),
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

//! Closed sets of names, such as the brokers.

/// An enum whose variants users choose by name.
pub trait Named: Copy + PartialEq + 'static {
    /// What one of these is called in a message, such as "broker".
    const KIND: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;
    /// Other spellings that [`Self::parse`] accepts.
    fn aliases(self) -> &'static [&'static str];
    /// A line that explains the choice, for help texts and menus.
    fn summary(self) -> &'static str;

    /// Ignores letter case, spaces, hyphens and underscores.
    fn find(text: &str) -> Option<Self> {
        let wanted = folded(text);
        let is_wanted = |spelling: &&str| folded(spelling) == wanted;
        let is_named =
            |choice: &Self| is_wanted(&choice.name()) || choice.aliases().iter().any(is_wanted);
        Self::ALL.iter().copied().find(is_named)
    }

    /// Finds a choice as [`Self::find`] does. The error suggests a name, if one is near.
    fn parse(text: &str) -> Result<Self, String> {
        if let Some(choice) = Self::find(text) {
            return Ok(choice);
        }
        let wanted = folded(text);
        let distances = Self::ALL.iter().map(|&choice| (edit_distance(choice, &wanted), choice));
        let hint = match distances.min_by_key(|&(distance, _)| distance) {
            Some((1..=2, choice)) => format!(" Did you mean {}?", choice.name()),
            _ => String::new(),
        };
        let names: Vec<&str> = Self::ALL.iter().map(|choice| choice.name()).collect();
        Err(format!(
            "Unknown {} \"{text}\".{hint} The choices are {}.",
            Self::KIND,
            names.join(", ")
        ))
    }
}

/// The fewest edits that turn a spelling of `choice` into `wanted`, which is already folded.
fn edit_distance(choice: impl Named, wanted: &str) -> usize {
    let distance = |spelling: &str| strsim::damerau_levenshtein(&folded(spelling), wanted);
    let of_aliases = choice.aliases().iter().map(|alias| distance(alias));
    of_aliases.fold(distance(choice.name()), usize::min)
}

/// The text without the differences that parsing ignores.
pub fn folded(text: &str) -> String {
    text.replace([' ', '-', '_'], "").to_lowercase()
}

//! Closed sets of names, such as the brokers.

pub trait Named: Copy + PartialEq + 'static {
    /// What one of these is called in a message, such as "broker".
    const KIND: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;
    fn aliases(self) -> &'static [&'static str];
    fn summary(self) -> &'static str;

    /// Ignores letter case, spaces, hyphens and underscores.
    fn parse(text: &str) -> Result<Self, String> {
        let wanted = folded(text);
        let distance = |choice: Self| {
            let spellings = choice.aliases().iter().copied().chain([choice.name()]);
            spellings.map(|name| strsim::damerau_levenshtein(&folded(name), &wanted)).min()
        };
        let nearest = Self::ALL.iter().filter_map(|&choice| Some((distance(choice)?, choice)));
        let hint = match nearest.min_by_key(|&(distance, _)| distance) {
            Some((0, choice)) => return Ok(choice),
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

fn folded(text: &str) -> String {
    text.replace([' ', '-', '_'], "").to_lowercase()
}

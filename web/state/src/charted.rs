//! Which run is charted. It is known by its name, as its row moves when strategies come and go.

#[derive(Default)]
pub struct Charted {
    subject: String,
    names: Vec<String>,
    row: usize,
}

impl Charted {
    pub fn pick(&mut self, row: usize) {
        self.row = row;
    }

    /// Returns the row to chart in a result whose runs have these names.
    ///
    /// That is the row `best` if the charted run is gone, or if the runs are of another `subject`, such as a new log.
    pub fn follow(&mut self, subject: &str, names: Vec<String>, best: usize) -> usize {
        let kept = if subject == self.subject { self.row_among(&names) } else { None };
        *self = Self { subject: subject.into(), names, row: kept.unwrap_or(best) };
        self.row
    }

    fn row_among(&self, names: &[String]) -> Option<usize> {
        let name = self.names.get(self.row)?;
        let others_stay = names.len() == self.names.len()
            && (0..names.len()).all(|row| row == self.row || names[row] == self.names[row]);
        // If only the charted row has changed, the user is editing that strategy, and wants to see it.
        if others_stay || names.get(self.row) == Some(name) {
            return Some(self.row);
        }
        names.iter().position(|other| other == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Charts `b` of `a b c`, and returns the row that is charted in a next result, whose best row is 0.
    fn row_after(subject: &str, names: &str) -> usize {
        let split = |names: &str| names.split(' ').map(String::from).collect();
        let mut charted = Charted::default();
        assert_eq!(charted.follow("log", split("a b c"), 2), 2);
        charted.pick(1);
        charted.follow(subject, split(names), 0)
    }

    #[test]
    fn the_charted_run_stays_as_others_come_and_go() {
        assert_eq!(row_after("log", "a b"), 1);
        assert_eq!(row_after("log", "z a b c"), 2);
        assert_eq!(row_after("log", "c a b"), 2);
    }

    #[test]
    fn an_edited_strategy_stays_charted() {
        assert_eq!(row_after("log", "a x c"), 1);
    }

    #[test]
    fn the_best_is_charted_when_the_run_or_its_jobs_are_gone() {
        assert_eq!(row_after("log", "a c"), 0);
        assert_eq!(row_after("another log", "a b c"), 0);
    }
}

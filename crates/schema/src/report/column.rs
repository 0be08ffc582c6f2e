/// One figure of a run, as tables and sweeps give it.
pub struct Column<R> {
    pub key: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    pub value: fn(&R) -> f64,
    pub show: fn(f64) -> String,
}

impl<R> Column<R> {
    pub fn text(&self, run: &R) -> String {
        (self.show)((self.value)(run))
    }
}

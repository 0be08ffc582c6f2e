//! What only some logs know of a job.

use gridloom_base::Time;

/// A 0 or an empty text is a value that the log does not give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details<'a> {
    /// How long after its submission the job became eligible to start. Its `submit` is that later time.
    pub held: Time,
    pub node_count: u32,
    /// The nodes on which it ran, as Slurm lists them. `*4` after a name says that it had 4 processors there.
    pub node_list: &'a str,
    /// The memory of the whole job.
    pub memory_mib: u32,
    /// Some clusters let jobs share a GPU, so this counts thousandths.
    pub milli_gpus: u32,
    pub submit_line: &'a str,
    pub numbers: Numbers<'a>,
}

/// A job's values in the numeric columns that mean nothing to Gridloom. An empty cell is NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers<'a> {
    pub headings: &'a [String],
    /// There is one value for each heading.
    pub values: &'a [f64],
}

impl Numbers<'_> {
    pub fn get(&self, heading: &str) -> Option<f64> {
        let column = self.headings.iter().position(|own| own == heading)?;
        Some(self.values[column]).filter(|value| !value.is_nan())
    }
}

/// Values are compared by their bits, so that an empty cell equals itself.
impl PartialEq for Numbers<'_> {
    fn eq(&self, other: &Self) -> bool {
        let bits = |value: &f64| value.to_bits();
        self.headings == other.headings
            && self.values.iter().map(bits).eq(other.values.iter().map(bits))
    }
}

impl Eq for Numbers<'_> {}

//! What the rows of a table show, taken together, about how it should be read.

use gridloom_base::text::counted;

use super::dates::Form;
use super::fields::Field;
use super::layout::Layout;
use crate::number::Fault;
use crate::table::Separator;
use crate::trace::accounted::Accounted;

const MIXED_FORMS: &str = "some submit times are dates and some are not. Write them all one way.";
/// A run time this many times its job's span, or this part of it, is in another unit.
const OTHER_UNIT: f64 = 20.0;
/// Rounding can make the two differ so much in a job that is shorter than this.
const LEAST_SECONDS_COMPARED: f64 = 60.0;

#[derive(Default)]
pub(super) struct Evidence {
    pub latest_form: Option<Form>,
    /// The numbers of submits in each form of a date.
    local_dates: u32,
    days: u32,
    dates_with_offset: u32,
    jobs_with_cut_names: u32,
    pub widths_from_nodes: u32,
    /// The jobs that have both a run time and a span from start to end, and those in which the two disagree.
    runs_compared: u32,
    runs_in_other_unit: u32,
}

impl Evidence {
    /// The first submit decides whether all must be dates.
    #[inline]
    pub fn note_submit(&mut self, form: Form) -> Result<(), Fault> {
        let is_date = form != Form::Number;
        if self.latest_form.is_some_and(|latest| (latest != Form::Number) != is_date) {
            return Err(Fault::Refuse(MIXED_FORMS.into()));
        }
        self.latest_form = Some(form);
        match form {
            Form::Number => {}
            Form::Local => self.local_dates += 1,
            Form::Day => self.days += 1,
            Form::WithOffset => self.dates_with_offset += 1,
        }
        Ok(())
    }

    #[inline]
    pub fn note_job(&mut self, job: &Accounted<'_>, layout: &Layout) {
        if matches!(layout.header.separator, Separator::Ruler(_)) {
            let names =
                [job.id, job.labels.user, job.labels.account, job.labels.partition, job.labels.qos];
            self.jobs_with_cut_names += u32::from(names.iter().any(|name| name.ends_with('+')));
        }
        if let (Some(run), Some(start), Some(end)) = (job.elapsed, job.start, job.end)
            && start > 0.0
            && end - start >= LEAST_SECONDS_COMPARED
        {
            let ratio = run / (end - start);
            self.runs_compared += 1;
            self.runs_in_other_unit += u32::from(!(1.0 / OTHER_UNIT..OTHER_UNIT).contains(&ratio));
        }
    }

    pub fn has_local_dates(&self) -> bool {
        self.local_dates + self.days > 0
    }

    pub fn has_dates_with_offset(&self) -> bool {
        self.dates_with_offset > 0
    }

    pub fn has_cut_names(&self) -> bool {
        self.jobs_with_cut_names > 0
    }

    pub fn doubts(&self, layout: &Layout, has_zone: bool) -> Vec<String> {
        let mut doubts = Vec::new();
        // A spreadsheet drops the time of a date that falls on midnight, but Slurm never does.
        if self.days > 0
            && (layout.is_slurm() || self.days > self.local_dates + self.dates_with_offset)
        {
            let advice =
                if layout.is_slurm() { " Run sacct with SLURM_TIME_FORMAT=standard." } else { "" };
            doubts.push(format!(
                "The times of day are missing for {}, so midnight stands in.{advice}",
                counted(self.days, "submit")
            ));
        }
        if self.has_local_dates() && self.has_dates_with_offset() && !has_zone {
            doubts.push(
                "Some dates give their offset from UTC and some do not, so those were read as UTC. \
                 If they are local times, name their zone (--zone)."
                    .into(),
            );
        }
        if self.has_cut_names() {
            doubts.push(format!(
                "Names are cut to fit their columns in {}, so different users or partitions may count as one. \
                 Run sacct again with -P.",
                counted(self.jobs_with_cut_names, "job")
            ));
        }
        // A table with no column for processors has its own doubt.
        if self.widths_from_nodes > 0 && (layout.has(Field::Width) || layout.has(Field::Requested))
        {
            doubts.push(format!(
                "The count of processors is missing for {}, so the count of nodes stands in.",
                counted(self.widths_from_nodes, "job")
            ));
        }
        if 2 * self.runs_in_other_unit > self.runs_compared
            && let Some(run) = layout.bindings(Field::Run).first()
        {
            let heading = &run.column.heading;
            doubts.push(format!(
                "The run times in {heading:.40} are far from the ends less the starts, so their unit is likely wrong. \
                 Name it, as in the columns runtime={heading:.40}:min, or use the starts and ends with runtime=."
            ));
        }
        doubts
    }
}

//! A price or a carbon intensity on the clock of a run.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_base::calendar::SECONDS_IN_A_DAY;
use gridloom_schema::scenario::{Rate, RateClock};

const DAY: Time = Time::from_secs(SECONDS_IN_A_DAY as i64);

/// From the run's time `from` on, the table's clock is ahead by `lead`. Summer time gives a run several.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub from: Time,
    pub lead: Time,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    from: Time,
    value: f64,
    /// The integral from the first step to this one, in the value's unit times milliseconds.
    sum_before: f64,
}

/// Before a table's first step its first value holds, and after its last step the last. A daily one wraps round.
#[derive(Clone, Debug)]
pub struct Curve {
    steps: Vec<Step>,
    is_daily: bool,
    /// There is at least one, and the first holds for all earlier times too.
    shifts: Vec<Shift>,
}

impl Curve {
    pub fn new(rate: &Rate, shifts: Vec<Shift>) -> Self {
        let is_daily = rate.clock() == RateClock::Daily;
        let mut listed: Vec<(Time, f64)> = rate
            .steps()
            .iter()
            .map(|step| (Time::from_secs_f64(step.seconds), step.value))
            .collect();
        if is_daily {
            // The evening's last value holds until the morning's first, and a closing step holds the whole day's sum.
            let (_, evening) = listed[listed.len() - 1];
            listed.insert(0, (Time::ZERO, evening));
            listed.push((DAY, evening));
        }
        let mut steps: Vec<Step> = Vec::with_capacity(listed.len());
        for (from, value) in listed {
            let sum_before = steps.last().map_or(0.0, |before| before.sum_until(from));
            steps.push(Step { from, value, sum_before });
        }
        Self { steps, is_daily, shifts }
    }

    pub fn at(&self, time: Time) -> f64 {
        let (_, table_time) = self.wrapped(time + self.shifts[self.shift_index(time)].lead);
        self.steps[self.step_index(table_time)].value
    }

    /// The sum of the value over a span, in its unit times milliseconds.
    pub fn integral(&self, Range { start, end }: Range<Time>) -> f64 {
        let mut sum = 0.0;
        let mut from = start;
        for index in self.shift_index(start)..self.shifts.len() {
            let until = self.shifts.get(index + 1).map_or(end, |next| next.from.min(end));
            let lead = self.shifts[index].lead;
            sum += self.table_integral(from + lead, until + lead);
            if until == end {
                break;
            }
            from = until;
        }
        sum
    }

    /// The mean over a span, or the value at its start if it has no length.
    pub fn mean(&self, span: Range<Time>) -> f64 {
        match (span.end - span.start).millis() {
            0 => self.at(span.start),
            millis => self.integral(span) / millis as f64,
        }
    }

    /// The first time after this one at which the value may change. It is `Time::MAX` if there is none.
    pub fn next_change(&self, time: Time) -> Time {
        let shift = self.shift_index(time);
        let (_, table_time) = self.wrapped(time + self.shifts[shift].lead);
        let next_step = self.steps.get(self.steps.partition_point(|step| step.from <= table_time));
        let of_step = next_step.map_or(Time::MAX, |step| time + (step.from - table_time));
        self.shifts.get(shift + 1).map_or(of_step, |next| next.from.min(of_step))
    }

    /// The run's times that the table speaks of. Its last step is taken to be as long as the one before.
    pub fn coverage(&self) -> Range<Time> {
        let lead = self.shifts[0].lead;
        let last = self.steps[self.steps.len() - 1].from;
        let before_last = self.steps[self.steps.len().saturating_sub(2)].from;
        self.steps[0].from - lead..last + (last - before_last) - lead
    }

    fn shift_index(&self, time: Time) -> usize {
        self.shifts[1..].partition_point(|shift| shift.from <= time)
    }

    fn step_index(&self, table_time: Time) -> usize {
        self.steps[1..].partition_point(|step| step.from <= table_time)
    }

    /// Splits a time on the table's clock into whole days and the rest, if the table repeats daily.
    fn wrapped(&self, table_time: Time) -> (i64, Time) {
        if !self.is_daily {
            return (0, table_time);
        }
        let millis = table_time.millis();
        (millis.div_euclid(DAY.millis()), Time::from_millis(millis.rem_euclid(DAY.millis())))
    }

    fn table_integral(&self, from: Time, to: Time) -> f64 {
        let (first_day, from) = self.wrapped(from);
        let (last_day, to) = self.wrapped(to);
        let [first, last] = [from, to].map(|time| self.step_index(time));
        // Most spans lie within one step, where a difference of two large sums would lose digits.
        if (first_day, first) == (last_day, last) {
            return self.steps[first].value * (to - from).millis() as f64;
        }
        let whole_days =
            (last_day - first_day) as f64 * self.steps[self.steps.len() - 1].sum_before;
        whole_days + self.steps[last].sum_until(to) - self.steps[first].sum_until(from)
    }
}

impl Step {
    fn sum_until(&self, time: Time) -> f64 {
        self.sum_before + self.value * (time - self.from).millis() as f64
    }
}

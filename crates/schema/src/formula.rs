//! The values that users' own formulas can read.

named_enum! {
    /// What the order of a queue can depend on. Times are seconds.
    JobValue, "value" {
        Wait = "wait": "How long the job has waited.",
        Estimate = "estimate": "Its estimate.",
        Width = "width": "Its processors.",
        Submit = "submit": "When it was submitted.",
        Size = "size": "The site's processors.",
    }
}

named_enum! {
    /// What a broker's score can depend on. Times are seconds.
    SiteValue, "value" {
        Width = "width": "The job's processors.",
        Estimate = "estimate": "The job's estimate.",
        Site = "site": "The site's number, from 0.",
        Size = "size": "Its processors.",
        Free = "free": "Those that are free.",
        Queued = "queued": "Its queued jobs.",
        Running = "running": "Its running jobs.",
        Work = "work": "Its remaining work, in processor-seconds, without the job.",
        Start = "start": "The time until the job starts, in the tentative schedule.",
        Finish = "finish": "The time until that schedule ends.",
        MeanWait = "mean_wait": "Its mean wait.",
        MeanTurnaround = "mean_turnaround": "Its mean turnaround.",
    }
}

#[cfg(test)]
mod tests {
    use gridloom_formula::Formula;

    use super::*;

    #[test]
    fn follows_the_usual_rules_of_arithmetic() {
        let value = |name| match name {
            JobValue::Wait => 6.0,
            JobValue::Estimate => 3.0,
            _ => 4.0,
        };
        for (typed, expected) in [
            ("-(wait / estimate)^3 * width", -32.0),
            ("-Wait + 2^(3^2) % 5", -4.0),
            ("2^-1 * 4 + 1", 3.0),
            ("wait / -estimate * 2", -4.0),
            ("10 * (width >= 4) - (wait < 1)", 10.0),
            ("-2^2", -4.0),
            ("max(log2(width), 1e1) - sqrt(size) - 1", 7.0),
            ("sqrt(-wait)", f64::INFINITY),
            ("wait^9^9^9", f64::INFINITY),
        ] {
            let evaluation = Formula::parse(typed).unwrap().evaluate(&mut Vec::new(), value);
            assert_eq!(evaluation.value, expected, "{typed}");
        }
    }

    #[test]
    fn a_part_with_no_value_is_noticed_even_where_the_result_hides_it() {
        let value = |name: JobValue| if name == JobValue::Wait { 0.0 } else { 1_000.0 };
        for (typed, is_defined) in [
            ("wait / wait", false),
            ("sqrt(-width) > 1", false),
            ("max(ln(-width), 1)", false),
            ("width % wait", false),
            ("exp(estimate)", false),
            ("2 * ln(wait)", true),
            ("estimate / wait", true),
        ] {
            let evaluation = Formula::parse(typed).unwrap().evaluate(&mut Vec::new(), value);
            assert_eq!(evaluation.is_defined, is_defined, "{typed}");
        }
    }

    #[test]
    fn mistakes_name_the_cause() {
        for (typed, cause) in [
            ("wiat", "Did you mean wait?"),
            ("(wait", "never closed"),
            ("wait *", "value is missing"),
            ("", "value is missing"),
            ("wait = 2", "out of place"),
            ("1,5 * wait", "out of place"),
            ("wait // 60", "floor(a / b)"),
            ("wait /* width */", "/* means nothing"),
            ("sqrt(-1)", "never a finite number"),
            ("wait + ln(1 - 1)", "never a finite number"),
            ("wait * nan", "never a finite number"),
            ("9^9^9^9", "never a finite number"),
            ("width / (2 - 2)", "divides by 0"),
            ("width % 0", "divides by 0"),
            ("min(1)", "2 values"),
            ("sqr(2)", "Did you mean sqrt?"),
            (&"(".repeat(999), "at most"),
        ] {
            let message = Formula::<JobValue>::parse(typed).unwrap_err();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}

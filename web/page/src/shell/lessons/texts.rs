//! What each lesson says.
//!
//! `tests/browser/lessons.spec.js` performs the steps, and holds every figure to the screen. What is said of other
//! seeds is held by `crates/gridloom/tests/cli/lessons.rs`.

use crate::state::Lesson;

pub struct Text {
    pub title: &'static str,
    pub question: &'static str,
    /// What the student must find or type stands between asterisks.
    pub steps: &'static [&'static str],
    pub explanation: &'static [&'static str],
}

pub fn of(lesson: Lesson) -> Text {
    match lesson {
        Lesson::Backfill => BACKFILL,
        Lesson::Estimates => ESTIMATES,
        Lesson::Brokers => BROKERS,
        Lesson::Genetic => GENETIC,
        Lesson::Replicas => REPLICAS,
        Lesson::Market => MARKET,
        Lesson::FairShare => FAIR_SHARE,
        Lesson::Carbon => CARBON,
    }
}

const BACKFILL: Text = Text {
    title: "Why backfill?",
    question: "Job B is too wide to start, and three processors stand idle. May a later job use them without making \
        B wait longer?",
    steps: &[
        "Pick the row *EASY*. Under Schedule, press *Playback*, and then *Step* until job B starts. Read why C, D \
         and E go first.",
        "Pick the row *FCFS*, and step until job B starts again. Compare the two mean waits.",
        "In the table of jobs, change C's estimate from *25min* to *35min*. Pick *EASY*, and step until job C \
         starts.",
    ],
    explanation: &[
        "Yes. EASY works out B's shadow time: when it will fit, going by the estimates. A job may jump the queue if \
         it should end by then, as C and E do, or if it needs only processors that B will leave over, as D does. B \
         starts at 40 min either way, and the mean wait falls from 40 min to 12 min.",
        "EASY sees only estimates. With the longer one, C looks as if it would delay B, so it waits until 1 h 10 \
         min, though it would have ended in time.",
    ],
};

const ESTIMATES: Text = Text {
    title: "What wrong estimates cost",
    question: "Users ask for far more time than they need. Which policies suffer when estimates are up to 20 times \
        too long?",
    steps: &[
        "Guess first. Then follow each line of the chart, from exact estimates on the left to the worst on the \
         right.",
        "Under Means, compare the row *SJF · inflation 1* with *SJF · inflation 20*.",
        "Do the same for *EASY*, *SJBF* and *FCFS*.",
    ],
    explanation: &[
        "Only SJF. It sorts the queue by estimates, so blurred ones put it in the wrong order, and its mean wait \
         rises by 10%. The intervals are wide because each seed has other jobs. Seed for seed, SJF loses every time.",
        "FCFS never reads an estimate, so its line is flat. Backfilling hardly minds: EASY and SJBF both move by \
         less than 3%. A job looks too long for a hole, but the running jobs look longer too, which makes the hole \
         look larger.",
        "The policy matters far more than the estimates: at its worst, SJF waits less than half as long as FCFS.",
    ],
};

const BROKERS: Text = Text {
    title: "Choosing a broker",
    question: "Three sites share the same jobs. How much does it matter which site gets each job?",
    steps: &[
        "Under Strategies, press *All brokers*. Click the heading *Mean wait*, and compare the first row with the \
         last.",
        "Pick the row *Min_LB-EASY*. Type *188* into *Find a job*, press Enter, and then *Why did it wait?* Read the \
         scores.",
        "Pick *Min_ST-EASY*, and find that job again.",
        "Set *Seed* to *2*, for other jobs. Do Min_LB and Random keep their order?",
    ],
    explanation: &[
        "A great deal. The mean wait runs from 1 h 13 min under Min_ST to 3 h 57 min under Min_SWCT.",
        "Min_LB picks the site with the least work per processor, but cannot see when this job would start there. \
         Min_ST plans each site's queue, and finds the holes. Job 188 waits 17 h 52 min under Min_LB, and starts at \
         once under Min_ST.",
        "One workload proves little. Min_LB is worse than Random on the first jobs, but better on the second. Of the \
         first twenty seeds, it is the better on thirteen. Min_ST beats both on all twenty.",
    ],
};

const GENETIC: Text = Text {
    title: "How a genetic algorithm searches",
    question: "It begins with a hundred random allocations, and knows no rule of scheduling. What makes it improve?",
    steps: &[
        "Read the convergence curve, and note the OWA of Calib_GA in the table. Lower is better.",
        "Under *Genetic algorithm*, set *Tournament* to *1*. Parents are now drawn at random.",
        "Press *Calib_GA* to go back, and set *Crossover rate* to *0*. Children are now copies, with rare mutations.",
        "Go back again, and set *Population* to *10*. Note the number of evaluations too.",
    ],
    explanation: &[
        "Selection and crossover, together. With both, it reaches an OWA of 4 h 4 min, and beats every heuristic.",
        "Better allocations win more tournaments, and so have more children. Without that, it ends at 4 h 19 min. \
         Crossover joins good parts of two parents. Without that, it can do little but copy the best of its first \
         guesses, and ends at 4 h 19 min too.",
        "It stops after ten generations without gain. A small population has few good parts to join, so it stops \
         after 253 evaluations in place of 4,951, at 4 h 12 min. Each of the three changes ends worse on most seeds.",
    ],
};

const REPLICAS: Text = Text {
    title: "What replicas buy",
    question: "Nodes and links fail. What does it cost to make a workflow likely to finish anyway?",
    steps: &[
        "In the table, compare *heft* with *assured*: their simulated reliability, and their compute use.",
        "Pick *heft*. Under Schedule, press *Click to kill*, and click any task.",
        "Press *Repair all*, pick *ftsa*, and again click one task.",
        "Set *Target R* to *0.99*, and read the row *assured* again.",
    ],
    explanation: &[
        "heft runs one copy of each task, so one failure of a node at work is fatal, and it succeeds in 43% of the \
         trials. ftsa runs each task on two nodes, so it survives the loss of any one.",
        "Replicas are paid for in processor time. To reach 0.9, assured uses 2.1 times as much as heft. To reach \
         0.99 it uses 3.7 times as much, and takes 67% longer than heft. On most seeds the cost rises likewise.",
        "Trust the simulated figure, as the formula errs both ways. It is too low for heft, because it counts a \
         node's risk again for each task on that node. It is too high for ramd, because it counts a message as \
         delivered even if its sender died.",
    ],
};

const MARKET: Text = Text {
    title: "Deadline against budget",
    question: "Fast resources cost more. When does more money get more tasks done, and when does only more time \
        help?",
    steps: &[
        "Note how many tasks *most-done* completes, and at what cost. Then double the *Budget*, to *34000*.",
        "Cut the *Deadline* to *1min*.",
        "Raise the *Budget* to *100000*. Does that help?",
        "Set the *Deadline* to *1h*, and read the cost.",
    ],
    explanation: &[
        "At first the money runs out, with 171 of the 200 tasks done. Twice the budget gets them all done, for \
         20,924.",
        "With the shorter deadline, time runs out: no processor has room for another task. Only 140 are done, for \
         15,307, and the larger budget changes nothing. The bound above the table says that no strategy could do \
         more.",
        "A loose deadline lets the cheapest resources do everything, so all the tasks are done for only 5,540.",
    ],
};

const FAIR_SHARE: Text = Text {
    title: "What fair share does",
    question: "On this real Slurm, the accounts a1, a2 and a3 own 60%, 30% and 10% of the machine, but a3 uses \
        over twice its share. Who pays for that?",
    steps: &[
        "Under *How far to trust it*, compare the waits of the three accounts.",
        "What-if 1 turns fair share off. Read who gains and who loses.",
        "Under What if, type *Account=a3 Fairshare=1000* as a new what-if, and press Enter.",
    ],
    explanation: &[
        "The account that uses more than its share does. Fair Tree ranks the accounts by their share over their \
         recent use, so the jobs of a3 go to the back of the queue, and wait longest.",
        "Without fair share, age and size set the order. Then a3 gains, and both other accounts lose. The mean wait \
         rises, but the longest wait falls, as no job is kept at the back.",
        "With the larger share, a3 waits least of all, though it submits the same jobs. What counts is use against \
         share, and not use alone.",
    ],
};

const CARBON: Text = Text {
    title: "The cost of cleaner power",
    question: "One site is fast and burns coal. The other is slower, and runs on the sun by day. How much carbon can \
        be saved, and who pays?",
    steps: &[
        "Compare *Min_ST-EASY* with *Min_CO2-EASY*: their carbon, and their mean turnaround.",
        "Pick the row *Min_CO2-patient*. Under Schedule, find the sunny hours in the strip *Carbon*, and see where \
         *Power* peaks.",
        "Under Your own policies, type *18h* into *Hold up to*, and read that row again.",
    ],
    explanation: &[
        "Much of it, and the users pay. Min_ST sends most jobs to Coal, and the grid emits 164 kg. Min_CO2 takes the \
         slower site when that saves enough carbon. It emits 113 kg, though it uses more energy, and the mean \
         turnaround rises from 51 min 46 s to 1 h 7 min.",
        "The policy patient also holds a job back for a cleaner hour, so the power peaks as the sun comes up. That \
         brings the carbon down to 94.4 kg, for a mean turnaround of 2 h 2 min.",
        "More patience is not always better. With the longer hold, the carbon rises again, to 103 kg. The held jobs \
         crowd Sun each morning, so the broker sends more of the new ones to Coal. The last jobs also end later, and \
         idle processors draw power until they do.",
    ],
};

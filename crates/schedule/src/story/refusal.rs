//! Why a job went on waiting while its site had room for it, or seemed to have.

use std::ops::Range;

use gridloom_base::text::{counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time};

use super::{Happening, Narrator, Obstacle, Refusal};

impl Narrator<'_> {
    /// Tells of the passes that left a job waiting though it fitted. `stay` runs from the step at which the job joined
    /// the queue of `site` to the step of its start.
    pub(super) fn refusals(&self, site: SiteId, stay: Range<usize>) -> Vec<String> {
        let start = self.story.events[stay.end];
        if start.time == self.story.events[stay.start].time {
            return Vec::new();
        }
        let mut refusals = self.story.refusals(start.job, site, stay);
        // Jobs of no length give an instant several passes, which are one occasion to a reader.
        refusals.retain(|refusal| refusal.time < start.time);
        refusals.dedup_by_key(|refusal| refusal.time);

        let Some((first, later)) = refusals.split_first() else { return Vec::new() };
        let mut sentences = Vec::from_iter(self.refusal(start.job, site, first));
        if let Some(last) = later.last() {
            let time = self.clock(last.time);
            sentences.push(match later.len() as u64 {
                1 => format!("It was passed over once more, at {time}."),
                count => {
                    let times = counted(count, "more time");
                    format!("It was passed over {times}, the last at {time}.")
                }
            });
        }
        sentences
    }

    fn refusal(&self, job: JobId, site: SiteId, refusal: &Refusal) -> Option<String> {
        let scene = self.story.scene(site, refusal.steps, refusal.time);
        let queued = scene.queue.iter().find(|queued| queued.job == job)?;
        let belief = if queued.estimate < queued.limit { "prediction" } else { "estimate" };
        let end = self.clock(refusal.time + queued.estimate);
        let cause = match refusal.obstacle {
            Obstacle::NoBackfilling => format!(
                "this policy does not backfill, and job {} was first in line",
                self.id(scene.queue.first()?.job)
            ),
            Obstacle::ShadowTime => {
                let reservation = scene.reservation?;
                format!(
                    "it was not backfilled: by its {belief} it would end at {end}, after job {}'s shadow time of {}, \
                     and that job would leave {}",
                    self.id(reservation.job),
                    self.clock(reservation.shadow_time),
                    too_few_extra(reservation.extra)
                )
            }
            Obstacle::SomeReservation => format!(
                "it was not backfilled: to run until {end} would delay a job that holds a reservation"
            ),
            Obstacle::Reservations { own_start } => format!(
                "it was not backfilled: to run until {end} would delay another job's reservation, \
                 so its own was for {}",
                self.clock(own_start)
            ),
        };
        let time = self.clock(refusal.time);
        let free = counted(scene.free, "free processor");
        Some(format!("At {time} it fitted in the {free}, but {cause}."))
    }

    /// Names the jobs that took the room which a job saw on joining the queue of `site`, at `arrival_step`.
    pub(super) fn room_taken(&self, site: SiteId, arrival_step: usize) -> Option<String> {
        let events = &self.story.events;
        let arrival = events[arrival_step];
        let width = self.width(arrival.job);
        let mut free = self.story.free(site, arrival_step + 1);
        let mut takers = Vec::new();
        let instant = events[arrival_step..].iter().take_while(|event| event.time == arrival.time);
        for event in instant.filter(|event| event.site == Some(site)) {
            if free < width {
                break;
            }
            match event.what {
                Happening::Started(_) if event.job == arrival.job => return None,
                Happening::Started(_) => {
                    free -= self.width(event.job);
                    takers.push(event.job);
                }
                Happening::Ended(_) => free += self.width(event.job),
                _ => {}
            }
        }
        if free >= width || takers.is_empty() {
            return None;
        }
        Some(format!("In the same instant {} started, which left too few.", self.listed(&takers)))
    }

    /// Tells of the outages of `site` during a wait.
    pub(super) fn down_time(&self, site: SiteId, wait: Range<Time>) -> Option<String> {
        let mut overlaps = Vec::new();
        for outage in self.schedule.outages().iter().filter(|outage| outage.site == site) {
            let overlap = outage.from.max(wait.start)..outage.to.min(wait.end);
            if !overlap.is_empty() {
                overlaps.push(overlap);
            }
        }
        let when = match overlaps.as_slice() {
            [] => return None,
            [only] => format!("from {} to {}", self.clock(only.start), self.clock(only.end)),
            several => {
                let seconds = several.iter().map(|span| (span.end - span.start).secs()).sum();
                let times = counted(several.len() as u64, "time");
                format!("{times}, for {} in all", exact_duration(seconds))
            }
        };
        Some(format!("While it waited, {} was down {when}.", self.site(site)))
    }
}

fn too_few_extra(extra: u32) -> String {
    if extra == 0 {
        "no extra processor".into()
    } else {
        format!("only {}", counted(extra, "extra processor"))
    }
}

//! What jobs hold while they run. Every figure of use is counted for one resource.

use gridloom_base::{JobId, SiteId, Time};

use crate::Schedule;

/// A resource beside processors, such as GPUs or megabytes of memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherResource {
    pub name: String,
    /// How much of it each site has.
    pub capacities: Vec<u64>,
    /// How much of it each job holds.
    pub demands: Vec<u64>,
}

impl OtherResource {
    /// The name under which an engine lists GPUs.
    pub const GPUS: &str = "GPUs";
}

/// Names one of a schedule's resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Processors,
    /// An index into the schedule's other resources.
    Other(usize),
}

impl Schedule {
    /// The GPUs, if the engine gave them out.
    pub fn gpus(&self) -> Option<Resource> {
        let mut names = self.other_resources.iter().map(|resource| &resource.name);
        names.position(|name| name == OtherResource::GPUS).map(Resource::Other)
    }

    #[inline]
    pub fn demand(&self, resource: Resource, job: JobId) -> u64 {
        match resource {
            Resource::Processors => self.job(job).width.into(),
            Resource::Other(index) => self.other_resources[index].demands[job.index()],
        }
    }

    /// What a job uses of a resource over `length`, in units times milliseconds.
    #[inline]
    pub fn used(&self, resource: Resource, job: JobId, length: Time) -> u128 {
        length.wide() * u128::from(self.demand(resource, job))
    }

    pub fn capacity_of(&self, resource: Resource, site: SiteId) -> u64 {
        match resource {
            Resource::Processors => self.sizes[site.index()].into(),
            Resource::Other(index) => self.other_resources[index].capacities[site.index()],
        }
    }

    /// How much of a resource all the sites have together.
    pub fn capacity(&self, resource: Resource) -> u64 {
        (0..self.sizes.len()).map(|site| self.capacity_of(resource, SiteId::new(site))).sum()
    }
}

"""Built-in rules, written again as a user would write them."""

import gridloom


class Fcfs(gridloom.Policy):
    name = "my-fcfs"

    def schedule(self, site):
        for job in site.queue:
            if job.width > site.free:
                break
            site.start(job)


class Easy(gridloom.Policy):
    name = "my-easy"

    def schedule(self, site):
        while site.queue and site.queue[0].width <= site.free:
            site.start(site.queue[0])
        if not site.queue:
            return
        head = site.queue[0]
        shadow_time = site.now
        free_then = site.free
        for running in site.running:
            end = round(running.planned_end, 3)
            if free_then >= head.width and end > shadow_time:
                break
            shadow_time = max(shadow_time, end)
            free_then += running.width
        extra = free_then - head.width
        for job in site.queue[1:]:
            ends_in_time = round(site.now + job.estimate, 3) <= shadow_time
            if job.width <= site.free and (ends_in_time or job.width <= extra):
                site.start(job)
                if not ends_in_time:
                    extra -= job.width


class FewestJobs(gridloom.Broker):
    """Min_Lp."""

    def choose(self, job, sites):
        return min(sites, key=lambda site: (site.queued + site.running) / site.size)


def calling(function):
    """Returns a policy that does what the function does."""
    return type("Mine", (gridloom.Policy,), {"schedule": lambda _, site: function(site)})

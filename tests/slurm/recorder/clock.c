/* A fast clock, loaded into each Slurm process with LD_PRELOAD.
 *
 * Wall time is FAST_BASE + (real time - FAST_REAL) * FAST_SPEED, in nanoseconds. The three are
 * compiled in, so that the processes agree without sharing any state. Sleeps shrink to match.
 * The time-outs of poll() stay real, because sockets are no faster than before.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define NANOSECONDS_PER_SECOND 1000000000LL

static int (*real_gettime)(clockid_t, struct timespec *);
static int (*real_timedwait)(pthread_cond_t *, pthread_mutex_t *, const struct timespec *);

static long long to_nanoseconds(const struct timespec *value) {
    return value->tv_sec * NANOSECONDS_PER_SECOND + value->tv_nsec;
}

static struct timespec from_nanoseconds(long long count) {
    return (struct timespec){count / NANOSECONDS_PER_SECOND, count % NANOSECONDS_PER_SECOND};
}

int clock_gettime(clockid_t clock, struct timespec *out) {
    if (!real_gettime) {
        real_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    }
    int status = real_gettime(clock, out);
    if (status == 0 && clock == CLOCK_REALTIME) {
        long long elapsed = to_nanoseconds(out) - FAST_REAL;
        *out = from_nanoseconds(FAST_BASE + elapsed * FAST_SPEED);
    }
    return status;
}

time_t time(time_t *out) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (out) {
        *out = now.tv_sec;
    }
    return now.tv_sec;
}

int gettimeofday(struct timeval *out, void *zone) {
    (void)zone;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *out = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

int nanosleep(const struct timespec *wanted, struct timespec *left) {
    struct timespec real_wanted = from_nanoseconds(to_nanoseconds(wanted) / FAST_SPEED);
    struct timespec real_left = {0, 0};
    int error = clock_nanosleep(CLOCK_MONOTONIC, 0, &real_wanted, &real_left);
    if (!error) {
        return 0;
    }
    if (left) {
        *left = from_nanoseconds(to_nanoseconds(&real_left) * FAST_SPEED);
    }
    errno = error;
    return -1;
}

int usleep(useconds_t microseconds) {
    struct timespec wanted = from_nanoseconds(microseconds * 1000LL);
    return nanosleep(&wanted, NULL);
}

unsigned sleep(unsigned seconds) {
    struct timespec wanted = {seconds, 0};
    struct timespec left = {0, 0};
    nanosleep(&wanted, &left);
    return left.tv_sec;
}

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until) {
    if (!real_timedwait) {
        real_timedwait = dlsym(RTLD_NEXT, "pthread_cond_timedwait");
    }
    /* The division rounds down, so one more nanosecond keeps the caller from waking early. */
    long long elapsed = (to_nanoseconds(until) - FAST_BASE) / FAST_SPEED + 1;
    struct timespec real_until = from_nanoseconds(FAST_REAL + elapsed);
    return real_timedwait(condition, mutex, &real_until);
}

#include "server/games/life/cells/capacity.h"

#include "engine/base/text.h"

/* Every world may have this much, so that large ones cannot stop the small. */
enum { ASSURED_BYTES = 4 << 20 };

static atomic_size_t used_bytes;
static int64_t unwatched_debt_us; /* how long unwatched worlds must rest, as of: */
static int64_t charged_ms;

void capacity_account(size_t *share, size_t bytes)
{
    used_bytes += bytes - *share;
    *share = bytes;
}

static size_t free_bytes(const struct hall *hall)
{
    size_t total = (size_t)hall->limits.all_worlds_memory_mb << 20, used = used_bytes;
    return total - MIN_OF(used, total);
}

size_t capacity_cap(const struct hall *hall, size_t share)
{
    /* Growth leaves an eighth free, for loading worlds and for making new ones. */
    size_t reserve = (size_t)hall->limits.all_worlds_memory_mb << 17;
    size_t available = free_bytes(hall);
    available -= MIN_OF(available, reserve);
    return MIN_OF((size_t)hall->limits.world_memory_mb << 20,
                  MAX_OF(share + available, (size_t)ASSURED_BYTES));
}

static bool refuse(struct error *err)
{
    return error_set(err, ERR_UNAVAILABLE, "server_memory",
                     "the server's memory for worlds is full; try again later");
}

bool capacity_admit(const struct hall *hall, struct error *err)
{
    return free_bytes(hall) || refuse(err);
}

void capacity_explain(const struct hall *hall, size_t cap, struct error *err)
{
    if (text_equal(err->code, "memory_cap") && cap < (size_t)hall->limits.world_memory_mb << 20)
        refuse(err);
}

int64_t capacity_rest(const struct hall *hall, int64_t worked_us)
{
    int64_t now_ms = hall_now_ms(hall);
    int64_t repaid_us = MAX_OF(now_ms - charged_ms, 0) * 1000;
    /* The time of the work itself has passed already. */
    unwatched_debt_us = MAX_OF(unwatched_debt_us - repaid_us, -worked_us) +
                        worked_us * 100 / hall->limits.unwatched_cpu_percent;
    charged_ms = now_ms;
    return now_ms + unwatched_debt_us / 1000;
}

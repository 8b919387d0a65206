#include "engine/gomoku/glicko.h"

#include <math.h>

static const double SCALE = 173.7178, TAU = 0.5, TOLERANCE = 1e-6;

/* A long run of upsets can make the volatility, and with it the deviation, grow without end. */
static const double MAX_VOLATILITY = 0.1;

/* A period on the system's own scale. */
struct rating_period {
    double variance_before; /* φ² */
    double variance;        /* v, of the rating that the games alone suggest */
    double improvement;     /* Δ */
    double log_volatility;  /* ln σ² */
};

/* Zero where `x` is the new ln σ², and falling through it. */
static double volatility_error(const struct rating_period *period, double x)
{
    double total = period->variance_before + period->variance + exp(x);
    return exp(x) * (period->improvement * period->improvement - total) / (2 * total * total) -
           (x - period->log_volatility) / (TAU * TAU);
}

/* The paper's Illinois iteration. */
static double next_volatility(const struct rating_period *period)
{
    double surprise =
        period->improvement * period->improvement - period->variance_before - period->variance;
    double kept = period->log_volatility, latest = surprise > 0 ? log(surprise) : kept - TAU;
    while (surprise <= 0 && volatility_error(period, latest) < 0)
        latest -= TAU;
    double kept_error = volatility_error(period, kept);
    double latest_error = volatility_error(period, latest);
    while (fabs(latest - kept) > TOLERANCE) {
        double next = kept + (kept - latest) * kept_error / (latest_error - kept_error);
        double next_error = volatility_error(period, next);
        if (next_error * latest_error <= 0) {
            kept = latest;
            kept_error = latest_error;
        } else {
            kept_error /= 2;
        }
        latest = next;
        latest_error = next_error;
    }
    return exp(kept / 2);
}

struct glicko glicko_update(struct glicko player, const struct glicko_game *games, int count)
{
    double information = 0, excess = 0;
    for (int i = 0; i < count; i++) {
        double deviation = games[i].opponent.deviation / SCALE;
        double weight = 1 / sqrt(1 + 3 * deviation * deviation / (M_PI * M_PI));
        double lead = (player.rating - games[i].opponent.rating) / SCALE;
        double expected = 1 / (1 + exp(-weight * lead));
        information += weight * weight * expected * (1 - expected);
        excess += weight * (games[i].score - expected);
    }
    struct rating_period period = {pow(player.deviation / SCALE, 2), 1 / information,
                                   excess / information, 2 * log(player.volatility)};
    double volatility = fmin(next_volatility(&period), MAX_VOLATILITY);
    double variance = 1 / (1 / (period.variance_before + volatility * volatility) + information);
    return (struct glicko){player.rating + SCALE * variance * excess,
                           fmin(SCALE * sqrt(variance), GLICKO_NEWCOMER.deviation), volatility};
}

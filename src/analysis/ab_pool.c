#include "analysis/ab_pool.h"

#include "analysis/ab_estimate.h"
#include "analysis/statistics.h"
#include "base/index.h"

DEFINE_SHAPE(RUN_EFFECT, RunEffect, FIELD(RunEffect, suite), FIELD(RunEffect, machine),
             FIELD(RunEffect, switches), FIELD(RunEffect, metric), FIELD(RunEffect, better),
             FIELD(RunEffect, verdict), FIELD(RunEffect, note), FIELD(RunEffect, baseline),
             FIELD(RunEffect, low), FIELD(RunEffect, high), FIELD(RunEffect, percent));

DEFINE_SHAPE(POOLED_EFFECT, PooledEffect, FIELD(PooledEffect, comparison),
             FIELD(PooledEffect, suite), FIELD(PooledEffect, machine),
             FIELD(PooledEffect, switches), FIELD(PooledEffect, metric), FIELD(PooledEffect, runs),
             FIELD(PooledEffect, percent), FIELD(PooledEffect, low), FIELD(PooledEffect, high),
             FIELD(PooledEffect, verdict), FIELD(PooledEffect, note),
             FIELD_AS("_group", PooledEffect, comparison), FIELD_AS("_note", PooledEffect, note));

typedef struct {
    const RunEffect *first;
    size_t comparison;
    Doubles percents;
    bool skewed;
} Pool;

static PooledEffect combine(const Pool *pool, const char *comparison) {
    const RunEffect *first = pool->first;
    PooledEffect result = {comparison,
                           first->suite,
                           first->machine,
                           first->switches,
                           first->metric,
                           (int64_t)pool->percents.count,
                           .percent = mean(pool->percents.items, pool->percents.count)};
    double half_width = pool->percents.count > 1
                            ? mean_half_width(pool->percents.items, pool->percents.count)
                            : 100 * (first->high - first->low) / 2 / fabs(first->baseline);
    result.low = result.percent - half_width;
    result.high = result.percent + half_width;
    result.verdict = pool->skewed && !isnan(half_width)
                         ? "inconclusive"
                         : ab_verdict(result.low, result.high, first->better);
    result.note = pool->skewed ? AB_SKEWED_NOTE : NULL;
    return result;
}

PooledEffects pool_ab_effects(Arena *arena, RunEffects effects) {
    Index comparisons = {0}, metrics = {0};
    LIST(Pool) pools = {0};
    FOR_EACH (const RunEffect, effect, effects) {
        if (isnan(effect->percent))
            continue;
        const char *comparison =
            format_text(arena, "%s on %s: %s", effect->suite, effect->machine, effect->switches);
        size_t number = index_add(arena, &metrics,
                                  slice(format_text(arena, "%s\n%s", comparison, effect->metric)));
        if (number >= pools.count)
            LIST_ADD(
                arena, pools,
                (Pool){effect, .comparison = index_add(arena, &comparisons, slice(comparison))});
        LIST_ADD(arena, pools.items[number].percents, effect->percent);
        pools.items[number].skewed |= same_text(effect->note, AB_SKEWED_NOTE);
    }
    PooledEffects pooled = {0};
    for (size_t comparison = 0; comparison < comparisons.keys.count; comparison++)
        FOR_EACH (const Pool, pool, pools)
            if (pool->comparison == comparison)
                LIST_ADD(arena, pooled, combine(pool, comparisons.keys.items[comparison].data));
    return pooled;
}

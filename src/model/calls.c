#include "model/calls.h"

#include <inttypes.h>

DEFINE_SHAPE(CALL_METRIC, CallMetric, FIELD(CallMetric, number), FIELD(CallMetric, name),
             FIELD(CallMetric, unit), FIELD(CallMetric, gpu), FIELD(CallMetric, additive));

DEFINE_SHAPE(CALL_NODE, CallNode, FIELD(CallNode, metric), FIELD(CallNode, rank),
             FIELD(CallNode, thread), FIELD(CallNode, position), FIELD(CallNode, parent),
             FIELD(CallNode, depth), FIELD(CallNode, laps), FIELD(CallNode, label),
             FIELD(CallNode, path), FIELD(CallNode, inclusive), FIELD(CallNode, self),
             FIELD(CallNode, thread_self), FIELD(CallNode, min), FIELD(CallNode, max),
             FIELD(CallNode, stddev), FIELD(CallNode, hash), FIELD(CallNode, rolling_hash),
             FIELD(CallNode, path_id));

const char *call_metric_title(Arena *arena, const CallMetric *metric) {
    return known(metric->gpu) ? format_text(arena, "%s.gpu%" PRId64, metric->name, metric->gpu)
                              : metric->name;
}

size_t call_parent_length(Slice path) {
    size_t length = 0;
    for (size_t i = 0; i < path.length; i++) {
        if (path.data[i] == '\\')
            i++;
        else if (path.data[i] == '/')
            length = i;
    }
    return length;
}

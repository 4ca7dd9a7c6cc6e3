// The effect of an arm, with drift cancelled.
//
// Each B phase is compared with the straight line between the A phases on either side of it, which
// removes any drift that is linear over three phases. Successive differences share an A phase, so
// their spread understates the error of their mean; the interval allows for that.
#pragma once

#include "model/ab.h"
#include "model/summary.h"

#define AB_SKEWED_NOTE \
    "the arms dropped different shares of presents, which skews any figure per present"

// `values` has one entry for each phase, NAN where there is none. Sets the numbers of `effect`.
void estimate_ab_effect(const AbLog *log, const double *values, const char *baseline_arm,
                        const char *arm, AbEffect *effect);

// better, worse, inconclusive, or too_few when there is no interval.
const char *ab_verdict(double low, double high, const char *better);

#include "scene/model/memory.h"

/* A turn counts once the value has come back from it by more than rounding. */
static void follow_turns(ReadoutState *gauge, const SurveyPoint *point)
{
    const double change = point->at.value - gauge->turn.at.value;
    if (change * gauge->trend > 0) {
        gauge->turn = *point;
    } else if (fabs(change) > knot_tolerance(point)) {
        if (gauge->trend > 0) {
            gauge->peaks[0] = gauge->peaks[1];
            gauge->peaks[1] = gauge->turn.time;
            gauge->peak_count++;
        }
        gauge->trend = change > 0 ? 1 : -1;
        gauge->turn = *point;
    }
}

void gauge_visit(ReadoutState *gauge, const SurveyPoint *point)
{
    const double value = point->at.value;
    if (!isnan(value) && !gauge->has_value) {
        gauge->least = gauge->most = value;
        gauge->turn = gauge->last = *point;
        gauge->has_value = true;
    }
    if (!isnan(value)) {
        gauge->least = lesser(gauge->least, value);
        gauge->most = greater(gauge->most, value);
        gauge->scale = greater(gauge->scale, point->at.scale);
        gauge->integral += point->area;
        gauge->duration += isnan(gauge->last.at.value) ? 0 : point->time - gauge->last.time;
        follow_turns(gauge, point);
    }
    gauge->last = *point;
}

Evaluation gauge_read(const ReadoutState *gauge, Summary summary)
{
    Evaluation result = {NAN, gauge->scale, 0};
    if (!gauge->has_value)
        return result;
    switch (summary) {
    case READOUT_MAX:
        result.value = gauge->most;
        break;
    case READOUT_MIN:
        result.value = gauge->least;
        break;
    case READOUT_INTEGRAL:
        result = (Evaluation){gauge->integral, gauge->scale * gauge->duration, 0};
        break;
    case READOUT_MEAN:
        result.value =
            gauge->duration > 0 ? gauge->integral / gauge->duration : gauge->last.at.value;
        break;
    case READOUT_PERIOD:
        result.value = gauge->peak_count >= 2 ? gauge->peaks[1] - gauge->peaks[0] : NAN;
        result.scale = fabs(gauge->peaks[1]);
        break;
    }
    return result;
}

#include "term/quality.h"

#include "base/numeric.h"

/* Typical bytes for a frame at each level, relative to the plainest. */
static const double COSTS[] = {
    [QUALITY_FULL] = 4.9, [QUALITY_ASCII] = 1.9, [QUALITY_PLAIN_ASCII] = 1};

static const double SMOOTH_FPS = 15;
static const double HEADROOM = 1.6; /* to rise; the gap between the two thresholds stops flicker */
static const double FIRST_PATIENCE = 3;
static const double HOLD = 10; /* seconds that a rise must last to have held */

void quality_init(Quality *quality, double fps, bool has_detail, bool has_colour)
{
    *quality = (Quality){.has_detail = has_detail,
                         .has_colour = has_colour,
                         .wanted_fps = lesser(SMOOTH_FPS, 0.8 * fps),
                         .roomy_since = INFINITY,
                         .patience = FIRST_PATIENCE};
}

void quality_skip_frame(Quality *quality)
{
    quality->frames = 0;
}

static bool exists(const Quality *quality, QualityLevel level)
{
    return level == QUALITY_FULL ||
           (level == QUALITY_ASCII ? quality->has_detail : quality->has_colour);
}

static double cost(const Quality *quality, QualityLevel level)
{
    return COSTS[level == QUALITY_FULL && !quality->has_detail ? QUALITY_ASCII : level];
}

/* The best level that would give this frame rate, or else the plainest that there is. */
static QualityLevel best_level(const Quality *quality, double rate, double fps)
{
    QualityLevel best = QUALITY_FULL;
    for (QualityLevel level = QUALITY_FULL; level <= QUALITY_PLAIN_ASCII; level++) {
        if (!exists(quality, level))
            continue;
        best = level;
        if (quality->frame_bytes * cost(quality, level) / cost(quality, quality->level) * fps <=
            rate)
            break;
    }
    return best;
}

static void change_to(Quality *quality, QualityLevel level, double now)
{
    if (level > quality->level && quality->has_just_risen && now - quality->changed_at < HOLD)
        quality->patience *= 2;
    quality->has_just_risen = level < quality->level;
    quality->level = level;
    quality->changed_at = now;
    quality->roomy_since = INFINITY;
    quality_skip_frame(quality);
}

void quality_observe(Quality *quality, double now, double frame_bytes, double rate)
{
    /* A full redraw counts only if it shows the link to be hopelessly slow for this level. */
    const bool is_redraw = quality->frames++ == 0;
    if (is_redraw && frame_bytes < 0.3 * rate)
        return;
    const double weight = quality->frames <= 2 ? 1 : 0.2;
    quality->frame_bytes += (frame_bytes - quality->frame_bytes) * weight;

    const QualityLevel affordable = best_level(quality, rate, quality->wanted_fps);
    const QualityLevel roomy = best_level(quality, rate, HEADROOM * quality->wanted_fps);
    quality->roomy_since = roomy < quality->level ? lesser(quality->roomy_since, now) : INFINITY;
    if (affordable > quality->level)
        change_to(quality, affordable, now);
    else if (now - quality->roomy_since >= quality->patience)
        change_to(quality, roomy, now);
}

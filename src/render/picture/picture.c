#include "render/picture/picture.h"

void picture_caption(Picture *picture, Line text)
{
    if (picture->caption_count < COUNT_OF(picture->captions))
        picture->captions[picture->caption_count++] = text;
}

bool picture_past(const Picture *picture, const Trace *trace, double index, size_t ball,
                  Vec *position)
{
    const Scene *scene = picture->subject->scene;
    const Sample *sample = trace_sample(trace, index);
    if (!sample || ball >= sample->ball_count ||
        (sample->ball_count > TRACE_BALLS && sample->focus != ball))
        return false;
    /* Balls that have been added since leave the others their indices. */
    if (scene->ball_count - sample->ball_count !=
        scene->last_number[OBJECT_BALL] - sample->last_number)
        return false;
    *position = sample->ball_count > TRACE_BALLS ? sample->focus_position : sample->positions[ball];
    *position = carom_add(*position, carom_sub(picture->origin, sample->origin));
    return !isnan(position->x);
}

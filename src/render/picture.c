#include "render/picture.h"

void picture_caption(Picture *picture, Line text)
{
    const Area area = picture->canvas.area;
    canvas_text(&picture->canvas, (Vec){area.left + 6, area.top + picture->captions++},
                line_of(" %s ", text.text).text, PLAIN_PEN);
}

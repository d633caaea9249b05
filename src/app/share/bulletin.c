#include "app/share/bulletin.h"

#include "base/number.h"

#include <string.h>

static const char HEADING[] = "carom share ";
static const char ENDING[] = "end\n";
enum { VERSION = 1 };

/* One list of a pose's fields serves both ways: it reads if there is an `at`, and otherwise writes.
 */
typedef struct {
    Buffer *out;
    const char *at;
    bool is_sound;
} Stream;

static double pass(Stream *stream, double value, double least, double most)
{
    if (!stream->at) {
        buffer_printf(stream->out, " %s", number_exact(clamp(value, least, most)).text);
        return value;
    }
    char *end = NULL;
    value = strtod(stream->at, &end);
    stream->is_sound &= end != stream->at && value >= least && value <= most;
    stream->at = end;
    return stream->is_sound ? value : least;
}

static void pass_real(Stream *stream, double *value)
{
    *value = pass(stream, *value, -1e300, 1e300);
}

static void pass_vector(Stream *stream, Vec *vector)
{
    pass_real(stream, &vector->x);
    pass_real(stream, &vector->y);
}

static void pass_flag(Stream *stream, bool *flag)
{
    *flag = pass(stream, *flag, 0, 1) > 0;
}

static void pass_count(Stream *stream, size_t *count)
{
    *count = (size_t)pass(stream, (double)*count, 0, 1e9);
}

/* It takes a line of its own. */
static void pass_line(Stream *stream, Line *line)
{
    if (!stream->at) {
        buffer_add(stream->out, "\n");
        buffer_add_safe(stream->out, line->text);
        return;
    }
    stream->is_sound &= *stream->at == '\n';
    stream->at += *stream->at == '\n';
    const size_t length = strcspn(stream->at, "\n");
    *line = line_of("%.*s", (int)length, stream->at);
    stream->at += length;
}

static void pass_showing(Stream *stream, Showing *showing)
{
    ShowSet listed = 0;
    showing->shown = (ShowSet)pass(stream, showing->shown, 0, show_bit(SHOW_COUNT) - 1);
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        showing->panel_priority[i] =
            (Show)pass(stream, showing->panel_priority[i], 0, SHOW_COUNT - 1);
        listed |= show_bit(showing->panel_priority[i]);
    }
    stream->is_sound &= listed == show_bit(SHOW_COUNT) - 1;
    showing->plotted = (Plotted)pass(stream, showing->plotted, 0, PLOT_COUNT);
    pass_flag(stream, &showing->plots_recent);
    pass_flag(stream, &showing->fills_screen);
    pass_flag(stream, &showing->hides_outcome);
    pass_flag(stream, &showing->hides_notes);
    pass_flag(stream, &showing->compares);
    pass_flag(stream, &showing->lacks_moment);
    pass_line(stream, &showing->readout);
}

static void pass_pose(Stream *stream, Pose *pose)
{
    pass_real(stream, &pose->stamp);
    pose->time = pass(stream, pose->time, -CAROM_LARGEST, CAROM_LARGEST);
    pass_real(stream, &pose->stop_at);
    pose->speed = (int)pass(stream, pose->speed, -PLAYER_MOST_SPEED, PLAYER_MOST_SPEED);
    pass_flag(stream, &pose->is_playing);
    pass_flag(stream, &pose->has_ended);
    pass_flag(stream, &pose->is_busy);
    pass_count(stream, &pose->step);
    pass_count(stream, &pose->selected);
    pass_count(stream, &pose->slider);
    pass_count(stream, &pose->impact);
    pass_count(stream, &pose->impact_ball);
    pass_vector(stream, &pose->view.home.low);
    pass_vector(stream, &pose->view.home.high);
    pass_vector(stream, &pose->view.centre);
    pose->view.zoom = pass(stream, pose->view.zoom, 1e-9, 1e9);
    pass_flag(stream, &pose->view.follows);
    stream->is_sound &= pose->view.home.high.x > pose->view.home.low.x &&
                        pose->view.home.high.y > pose->view.home.low.y;
    pass_showing(stream, &pose->showing);
    pass_line(stream, &pose->source);
}

void bulletin_write_pose(const Pose *pose, Buffer *out)
{
    Pose copy = *pose;
    buffer_printf(out, "%s%d", HEADING, VERSION);
    pass_pose(&(Stream){.out = out}, &copy);
}

void bulletin_write_demonstration(App *app, Buffer *out)
{
    Timeline *timeline = &app->player.timeline;
    Buffer overrides = {0};
    Buffer edits = {0};
    const char *scene = edits_source(&(EditList){0}, &timeline->original, &overrides);
    for (size_t i = 0; i < timeline->edits.count; i++) {
        const Edit *edit = &timeline->edits.items[i];
        buffer_printf(&edits, "%d %s %s\n", edit->is_from_start, number_exact(edit->time).text,
                      edit->statement.text);
    }
    out->failed |= !scene || edits.failed;
    if (scene)
        buffer_printf(out, "\n%zu %zu %zu\n%s%s%s%s", edits.length, overrides.length, strlen(scene),
                      buffer_text(&edits), buffer_text(&overrides), scene, ENDING);
    buffer_free(&overrides);
    buffer_free(&edits);
}

BulletinStatus bulletin_read(const Buffer *text, Pose *pose, Demonstration *demonstration)
{
    if (strncmp(buffer_text(text), HEADING, strlen(HEADING)) != 0 ||
        strlen(text->bytes) != text->length)
        return BULLETIN_DAMAGED;
    Stream stream = {NULL, text->bytes + strlen(HEADING), true};
    if (pass(&stream, 0, VERSION, INFINITY) > VERSION)
        return BULLETIN_NEWER;
    size_t lengths[3] = {0};
    *pose = (Pose){.stamp = 0};
    pass_pose(&stream, pose);
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        pass_count(&stream, &lengths[i]);
    const size_t total = lengths[0] + lengths[1] + lengths[2];
    const char *start = stream.at + 1;
    if (!stream.is_sound || strlen(stream.at) != 1 + total + strlen(ENDING) ||
        strcmp(start + total, ENDING) != 0)
        return BULLETIN_DAMAGED;
    *demonstration = (Demonstration){{start, lengths[0]},
                                     {start + lengths[0], lengths[1]},
                                     {start + lengths[0] + lengths[1], lengths[2]}};
    return BULLETIN_SOUND;
}

bool bulletin_read_edits(Span text, EditList *edits)
{
    Stream stream = {NULL, text.start, true};
    while (stream.is_sound && stream.at < text.start + text.length) {
        Edit edit = {.is_minor = true};
        pass_flag(&stream, &edit.is_from_start);
        edit.time = pass(&stream, 0, -CAROM_LARGEST, CAROM_LARGEST);
        const size_t length = strcspn(stream.at, "\n");
        Buffer safe = {0};
        buffer_add_safe(&safe, line_of("%.*s", (int)length, stream.at).text);
        edit.statement = line_of("%s", buffer_text(&safe));
        buffer_free(&safe);
        stream.at += length + (stream.at[length] != '\0');
        stream.is_sound &= edits->count < SCRIPT_MOST_CHANGES && ARRAY_PUSH(*edits, edit);
    }
    return stream.is_sound;
}

#include "app/share/bulletin.h"

#include "base/number.h"

#include <string.h>

static const char HEADING[] = "carom share ";
static const char ENDING[] = "end\n";
enum { VERSION = 2 };

/* One list of the shared state's fields serves both ways: it reads if there is an `at`, and
 * otherwise writes.
 */
typedef struct {
    Buffer *out;
    const char *at;
    bool is_sound;
} Stream;

static double serialize(Stream *stream, double value, double least, double most)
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

static void serialize_real(Stream *stream, double *value)
{
    *value = serialize(stream, *value, -1e300, 1e300);
}

static void serialize_vector(Stream *stream, Vec *vector)
{
    serialize_real(stream, &vector->x);
    serialize_real(stream, &vector->y);
}

static void serialize_flag(Stream *stream, bool *flag)
{
    *flag = serialize(stream, *flag, 0, 1) > 0;
}

static void serialize_count(Stream *stream, size_t *count)
{
    *count = (size_t)serialize(stream, (double)*count, 0, 1e9);
}

/* It takes a line of its own. */
static void serialize_line(Stream *stream, Line *line)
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

static void serialize_showing(Stream *stream, Showing *showing)
{
    ShowSet listed = 0;
    showing->shown = (ShowSet)serialize(stream, showing->shown, 0, show_bit(SHOW_COUNT) - 1);
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        showing->panel_priority[i] =
            (Show)serialize(stream, showing->panel_priority[i], 0, SHOW_COUNT - 1);
        listed |= show_bit(showing->panel_priority[i]);
    }
    stream->is_sound &= listed == show_bit(SHOW_COUNT) - 1;
    showing->plotted = (Plotted)serialize(stream, showing->plotted, 0, PLOT_CURVES);
    serialize_flag(stream, &showing->plots_recent);
    serialize_flag(stream, &showing->fills_screen);
    serialize_flag(stream, &showing->hides_outcome);
    serialize_flag(stream, &showing->hides_notes);
    serialize_flag(stream, &showing->shows_answers);
    serialize_flag(stream, &showing->compares);
    serialize_flag(stream, &showing->lacks_moment);
    serialize_line(stream, &showing->readout);
}

static void serialize_class(Stream *stream, SharedState *shared)
{
    Results *results = &shared->results;
    shared->poll = (uint64_t)serialize(stream, (double)shared->poll, 0, 0x1p53);
    serialize_count(stream, &shared->answered);
    serialize_flag(stream, &shared->knows_truth);
    serialize_real(stream, &shared->truth);
    serialize_count(stream, &results->step);
    results->rounds = (size_t)serialize(stream, (double)results->rounds, 0, 2);
    serialize_count(stream, &results->last_round);
    serialize_real(stream, &results->low);
    results->width = serialize(stream, results->width, CAROM_SMALLEST, 1e300);
    for (size_t round = 0; round < results->rounds; round++) {
        serialize_real(stream, &results->medians[round]);
        for (size_t row = 0; row < RESULT_ROWS; row++)
            serialize_count(stream, &results->counts[round][row]);
    }
}

static void serialize_shared(Stream *stream, SharedState *shared)
{
    serialize_real(stream, &shared->stamp);
    shared->time = serialize(stream, shared->time, -CAROM_LARGEST, CAROM_LARGEST);
    serialize_real(stream, &shared->stop_at);
    shared->speed = (int)serialize(stream, shared->speed, -PLAYER_MOST_SPEED, PLAYER_MOST_SPEED);
    serialize_flag(stream, &shared->is_playing);
    serialize_flag(stream, &shared->has_ended);
    serialize_flag(stream, &shared->is_busy);
    serialize_count(stream, &shared->step);
    serialize_count(stream, &shared->selected);
    serialize_count(stream, &shared->slider);
    serialize_count(stream, &shared->impact);
    serialize_count(stream, &shared->impact_ball);
    serialize_vector(stream, &shared->view.home.low);
    serialize_vector(stream, &shared->view.home.high);
    serialize_vector(stream, &shared->view.centre);
    shared->view.zoom = serialize(stream, shared->view.zoom, 1 / MOST_ZOOM, MOST_ZOOM);
    serialize_flag(stream, &shared->view.follows);
    stream->is_sound &= shared->view.home.high.x > shared->view.home.low.x &&
                        shared->view.home.high.y > shared->view.home.low.y;
    serialize_class(stream, shared);
    serialize_showing(stream, &shared->showing);
    serialize_line(stream, &shared->source);
}

void bulletin_write_shared(const SharedState *shared, Buffer *out)
{
    SharedState copy = *shared;
    buffer_printf(out, "%s%d", HEADING, VERSION);
    serialize_shared(&(Stream){.out = out}, &copy);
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

BulletinStatus bulletin_read(const Buffer *text, SharedState *shared, Demonstration *demonstration)
{
    if (strncmp(buffer_text(text), HEADING, strlen(HEADING)) != 0 ||
        strlen(text->bytes) != text->length)
        return BULLETIN_DAMAGED;
    Stream stream = {NULL, text->bytes + strlen(HEADING), true};
    const double version = serialize(&stream, 0, 1, INFINITY);
    if (stream.is_sound && version != VERSION)
        return version > VERSION ? BULLETIN_NEWER : BULLETIN_OLDER;
    size_t lengths[3] = {0};
    *shared = (SharedState){.stamp = 0};
    serialize_shared(&stream, shared);
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        serialize_count(&stream, &lengths[i]);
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
        serialize_flag(&stream, &edit.is_from_start);
        edit.time = serialize(&stream, 0, -CAROM_LARGEST, CAROM_LARGEST);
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

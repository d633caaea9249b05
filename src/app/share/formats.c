#include "app/share/share.h"

#include "base/number.h"
#include "scene/files/load.h"

#include <assert.h>

enum { VERSION = 4 };

double stream_number(Stream *stream, double value, double least, double most)
{
    assert(stream->out || stream->at);
    if (stream->out) {
        buffer_printf(stream->out, " %s", number_exact(clamp(value, least, most)).text);
        return value;
    }
    char *end = NULL;
    value = strtod(stream->at, &end);
    stream->is_damaged |= end == stream->at || !(value >= least && value <= most);
    stream->at = end;
    return stream->is_damaged ? least : value;
}

static void stream_finite(Stream *stream, double *value)
{
    *value = stream_number(stream, *value, -1e300, 1e300);
}

void stream_real(Stream *stream, double *value)
{
    bool is_known = isfinite(*value);
    stream_flag(stream, &is_known);
    if (is_known)
        stream_finite(stream, value);
    else if (!stream->out)
        *value = NAN;
}

void stream_flag(Stream *stream, bool *flag)
{
    *flag = stream_number(stream, *flag, 0, 1) > 0;
}

void stream_count(Stream *stream, size_t *count)
{
    *count = (size_t)stream_number(stream, (double)*count, 0, 1e9);
}

void stream_id(Stream *stream, uint64_t *id)
{
    *id = (uint64_t)stream_number(stream, (double)*id, 0, 0x1p53);
}

void stream_word(Stream *stream, const char *word)
{
    assert(stream->out || stream->at);
    if (stream->out)
        buffer_add(stream->out, word);
    else if (strncmp(stream->at, word, strlen(word)) == 0)
        stream->at += strlen(word);
    else
        stream->is_damaged = true;
}

void stream_span(Stream *stream, Span *span)
{
    stream_count(stream, &span->length);
    stream_word(stream, "\n");
    if (stream->out) {
        buffer_add_bytes(stream->out, span->start, span->length);
        return;
    }
    stream->is_damaged |= memchr(stream->at, '\0', span->length) != NULL;
    *span = (Span){stream->at, stream->is_damaged ? 0 : span->length};
    stream->at += span->length;
}

void stream_buffer(Stream *stream, Buffer *buffer)
{
    Span span = span_of_buffer(buffer);
    stream_span(stream, &span);
    if (!stream->out)
        buffer_add_bytes(buffer, span.start, span.length);
}

bool load_from_spans(Span scene, Span overrides, Model *model, Report *report)
{
    Buffer bytes = {0};
    Buffer lines = {0};
    buffer_add_bytes(&bytes, scene.start, scene.length);
    buffer_add_bytes(&lines, overrides.start, overrides.length);
    const bool is_loaded = model_load(&bytes, buffer_text(&lines), model, report);
    buffer_free(&lines);
    return is_loaded;
}

/* Text for the screen, so nothing that is read can steer a terminal. */
static void stream_line(Stream *stream, Line *line)
{
    Span span = span_of(line->text);
    stream_span(stream, &span);
    if (stream->out)
        return;
    Buffer safe = {0};
    buffer_add_safe(&safe, line_of("%.*s", (int)span.length, span.start).text);
    *line = line_of("%s", buffer_text(&safe));
    buffer_free(&safe);
}

void stream_edits(Stream *stream, EditList *edits)
{
    const size_t count =
        (size_t)stream_number(stream, (double)edits->count, 0, 2 * SCRIPT_MOST_CHANGES);
    for (size_t i = 0; i < count && !stream->is_damaged; i++) {
        Edit edit = stream->out ? edits->items[i] : (Edit){0};
        stream_flag(stream, &edit.is_from_start);
        stream_flag(stream, &edit.is_minor);
        stream_flag(stream, &edit.is_scripted);
        stream_flag(stream, &edit.joins_last);
        stream_flag(stream, &edit.needs_step);
        stream_count(stream, &edit.step);
        stream_count(stream, &edit.serial);
        edit.time = stream_number(stream, edit.time, -CAROM_LARGEST, CAROM_LARGEST);
        stream_line(stream, &edit.statement);
        stream_word(stream, "\n");
        if (!stream->out)
            ARRAY_PUSH(*edits, edit);
    }
}

void stream_view(Stream *stream, View *view)
{
    Vec *const points[] = {&view->home.low, &view->home.high, &view->centre};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        stream_finite(stream, &points[i]->x);
        stream_finite(stream, &points[i]->y);
    }
    view->zoom = stream_number(stream, view->zoom, 1 / MOST_ZOOM, MOST_ZOOM);
    stream_flag(stream, &view->follows);
    stream->is_damaged |=
        !(view->home.high.x > view->home.low.x && view->home.high.y > view->home.low.y);
}

void stream_showing(Stream *stream, Showing *showing)
{
    ShowSet listed = 0;
    stream_count(stream, &showing->selected);
    showing->shown = (ShowSet)stream_number(stream, showing->shown, 0, show_bit(SHOW_COUNT) - 1);
    for (size_t i = 0; i < SHOW_COUNT; i++) {
        showing->panel_priority[i] =
            (Show)stream_number(stream, showing->panel_priority[i], 0, SHOW_COUNT - 1);
        listed |= show_bit(showing->panel_priority[i]);
    }
    stream->is_damaged |= listed != show_bit(SHOW_COUNT) - 1;
    showing->plotted = (Plotted)stream_number(stream, showing->plotted, 0, PLOT_CURVES);
    stream_flag(stream, &showing->plots_recent);
    stream_flag(stream, &showing->fills_screen);
    stream_flag(stream, &showing->hides_outcome);
    stream_flag(stream, &showing->hides_notes);
    stream_flag(stream, &showing->shows_answers);
    stream_flag(stream, &showing->compares);
    stream_flag(stream, &showing->wait_failed);
    stream_line(stream, &showing->readout);
}

static void stream_class(Stream *stream, SharedState *shared)
{
    Results *results = &shared->results;
    stream_id(stream, &shared->lesson);
    stream_id(stream, &shared->scene);
    stream_id(stream, &shared->first_poll);
    stream_id(stream, &shared->poll);
    stream_flag(stream, &shared->is_collecting);
    stream_flag(stream, &shared->account_is_shared);
    stream_count(stream, &shared->answered);
    stream_count(stream, &results->step);
    results->rounds = (size_t)stream_number(stream, (double)results->rounds, 0, 2);
    stream_count(stream, &results->last_round);
    stream_finite(stream, &results->low);
    results->width = stream_number(stream, results->width, CAROM_SMALLEST, 1e300);
    for (size_t round = 0; round < results->rounds; round++) {
        stream_finite(stream, &results->medians[round]);
        for (size_t row = 0; row < RESULT_ROWS; row++)
            stream_count(stream, &results->counts[round][row]);
    }
}

void stream_state(Stream *stream, SharedState *shared)
{
    stream_word(stream, "carom share");
    shared->version = stream_number(stream, VERSION, 0, INFINITY);
    stream_finite(stream, &shared->stamp);
    shared->bookmark.time =
        stream_number(stream, shared->bookmark.time, -CAROM_LARGEST, CAROM_LARGEST);
    stream_finite(stream, &shared->stop_at);
    shared->speed =
        (int)stream_number(stream, shared->speed, -PLAYER_MOST_SPEED, PLAYER_MOST_SPEED);
    stream_flag(stream, &shared->is_playing);
    stream_flag(stream, &shared->has_ended);
    stream_flag(stream, &shared->is_busy);
    stream_count(stream, &shared->step);
    stream_count(stream, &shared->slider);
    stream_count(stream, &shared->bookmark.impact);
    stream_count(stream, &shared->bookmark.ball);
    stream_view(stream, &shared->view);
    stream_class(stream, shared);
    stream_showing(stream, &shared->showing);
    stream_line(stream, &shared->source);
    stream_word(stream, "\n");
}

void stream_parts(Stream *stream, SharedParts *parts)
{
    stream_span(stream, &parts->receipts);
    stream_word(stream, "\n");
    stream_span(stream, &parts->truths);
    stream_word(stream, "\n");
    stream_span(stream, &parts->edits);
    stream_span(stream, &parts->overrides);
    stream_span(stream, &parts->scene);
    stream_word(stream, "end\n");
}

SharedStatus shared_read(const Buffer *text, SharedState *state, SharedParts *parts)
{
    Stream stream = {.at = buffer_text(text)};
    *state = (SharedState){0};
    *parts = (SharedParts){0};
    stream_state(&stream, state);
    stream_parts(&stream, parts);
    if (state->version != 0 && state->version != VERSION)
        return state->version > VERSION ? SHARED_NEWER : SHARED_OLDER;
    return stream.is_damaged || stream.at != text->bytes + text->length ? SHARED_DAMAGED
                                                                        : SHARED_OK;
}

void stream_ballot(Stream *stream, uint64_t *poll, Ballot *ballot)
{
    stream_word(stream, "carom answer");
    stream_id(stream, poll);
    stream_id(stream, &ballot->voter.session);
    stream_id(stream, &ballot->cast_at);
    stream_finite(stream, &ballot->value);
    stream_word(stream, "\n");
}

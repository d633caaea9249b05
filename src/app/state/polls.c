#include "app/state/polls.h"

#include "app/state/lesson.h"
#include "base/number.h"

#include <string.h>

void polls_free(PollList *polls)
{
    for (size_t i = 0; i < polls->count; i++) {
        buffer_free(&polls->items[i].texts);
        ARRAY_FREE(polls->items[i].ballots);
    }
    ARRAY_FREE(*polls);
}

Poll *polls_find(const PollList *polls, size_t scene, size_t step, size_t rounds_back)
{
    for (size_t i = polls->count; i-- > 0;)
        if (polls->items[i].scene == scene && polls->items[i].step == step && rounds_back-- == 0)
            return &polls->items[i];
    return NULL;
}

static Ballot *ballot_of(const Poll *poll, Voter voter)
{
    for (size_t i = 0; i < poll->ballots.count; i++)
        if (poll->ballots.items[i].voter.account == voter.account &&
            poll->ballots.items[i].voter.file == voter.file)
            return &poll->ballots.items[i];
    return NULL;
}

double poll_cast_at(const Poll *poll, Voter voter)
{
    const Ballot *ballot = ballot_of(poll, voter);
    return ballot ? ballot->cast_at : -INFINITY;
}

bool poll_take(Poll *poll, Ballot ballot)
{
    const bool is_answer = poll->lines.guess != 0
                               ? fabs(ballot.value) <= CAROM_LARGEST
                               : ballot.value >= 0 && ballot.value == floor(ballot.value) &&
                                     ballot.value < (double)poll->lines.choice_count;
    Ballot *old = ballot_of(poll, ballot.voter);
    if (!is_answer || (old && ballot.cast_at < old->cast_at))
        return false;
    if (!old)
        return poll->ballots.count < POLL_MOST_BALLOTS && ARRAY_PUSH(poll->ballots, ballot);
    const bool differs = old->value != ballot.value;
    *old = ballot;
    return differs;
}

static int in_rising_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t sort_values(const Poll *poll, double values[static POLL_MOST_BALLOTS])
{
    for (size_t i = 0; i < poll->ballots.count; i++)
        values[i] = poll->ballots.items[i].value;
    qsort(values, poll->ballots.count, sizeof *values, in_rising_order);
    return poll->ballots.count;
}

/* The ranges leave out the wildest guesses at each end, which would crowd the rest into one row. */
static void choose_ranges(const Poll *const rounds[static 2], Results *results)
{
    Vec range = {INFINITY, -INFINITY};
    for (size_t round = 0; round < results->rounds; round++) {
        double values[POLL_MOST_BALLOTS];
        const size_t count = sort_values(rounds[round], values);
        if (count == 0)
            continue;
        range = (Vec){lesser(range.x, values[count / 5]),
                      greater(range.y, values[count - 1 - count / 5])};
        results->medians[round] = (values[(count - 1) / 2] + values[count / 2]) / 2;
    }
    range = range.x <= range.y ? range : (Vec){0, 0};
    const double span = range.y > range.x ? range.y - range.x : fabs(range.x);
    results->width = span >= CAROM_SMALLEST ? number_round_up(span / (RESULT_ROWS - 3)) : 1;
    const double spare = RESULT_ROWS - 3 - floor((range.y - range.x) / results->width);
    results->low = (floor(range.x / results->width + 1e-9) - floor(spare / 2)) * results->width;
    results->low = range.x >= 0 ? greater(results->low, 0) : results->low;
}

size_t results_row(const Results *results, double guess)
{
    return (size_t)clamp(floor((guess - results->low) / results->width + 1e-9) + 1, 0,
                         RESULT_ROWS - 1);
}

Results polls_results(const PollList *polls, size_t scene, size_t step)
{
    const Poll *last = polls_find(polls, scene, step, 0);
    const Poll *before = polls_find(polls, scene, step, 1);
    const Poll *const rounds[] = {before ? before : last, last};
    Results results = {.width = 1};
    if (!last)
        return results;
    results = (Results){step, before ? 2 : 1, last->round, .width = 1};
    if (last->lines.guess != 0)
        choose_ranges(rounds, &results);
    for (size_t round = 0; round < results.rounds; round++) {
        for (size_t i = 0; i < rounds[round]->ballots.count; i++) {
            const double value = rounds[round]->ballots.items[i].value;
            results
                .counts[round][last->lines.guess ? results_row(&results, value) : (size_t)value]++;
        }
    }
    return results;
}

/* An apostrophe keeps a spreadsheet from taking it for a formula. */
static void write_cell(const char *text, Buffer *out)
{
    buffer_add(out, *text && strchr("=+-@\t", *text) ? "\"'" : "\"");
    for (; *text; text++)
        buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_add(out, "\",");
}

static const char *text_of(const Poll *poll, size_t index)
{
    const char *text = buffer_text(&poll->texts);
    for (; index > 0 && !poll->texts.failed; index--)
        text += strlen(text) + 1;
    return text;
}

static void write_row(const Poll *poll, double value, Buffer *out)
{
    const bool is_guess = poll->lines.guess != 0;
    const bool is_marked = is_guess ? !isnan(poll->truth) : poll->lines.right != 0;
    size_t count = 0;
    for (size_t i = 0; i < poll->ballots.count; i++)
        count += poll->ballots.items[i].value == value;
    write_cell(text_of(poll, 0), out);
    buffer_printf(out, "%zu,", poll->step);
    write_cell(text_of(poll, 1), out);
    buffer_printf(out, "%zu,", poll->round);
    if (is_guess)
        buffer_printf(out, "%s,", number_exact(value).text);
    else
        write_cell(line_of("%c) %s", 'a' + (int)value, text_of(poll, 2 + (size_t)value)).text, out);
    const char *verdict = quiz_is_right(&poll->lines, value, poll->truth) ? "yes" : "no";
    buffer_printf(out, "%s,%zu\n", is_marked ? verdict : "", count);
}

void polls_write_csv(const PollList *polls, Buffer *out)
{
    buffer_add(out, "lesson,step,question,round,answer,right,count\n");
    for (size_t p = 0; p < polls->count; p++) {
        const Poll *poll = &polls->items[p];
        double values[POLL_MOST_BALLOTS];
        const size_t guesses = poll->lines.guess != 0 ? sort_values(poll, values) : 0;
        for (size_t i = 0; i < poll->lines.choice_count; i++)
            write_row(poll, (double)i, out);
        for (size_t i = 0; i < guesses; i++)
            if (i == 0 || values[i] != values[i - 1])
                write_row(poll, values[i], out);
    }
}

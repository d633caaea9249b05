#include "app/state/polls.h"

#include "base/number.h"

bool answer_is_right(const Step *step, double value, double truth)
{
    return step->guess != 0 ? fabs(value - truth) <= (0.1 + 1e-9) * fabs(truth)
                            : step->right >> (unsigned)value & 1;
}

void polls_free(PollList *polls)
{
    for (size_t i = 0; i < polls->count; i++) {
        buffer_free(&polls->items[i].texts);
        buffer_free(&polls->items[i].date);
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

void polls_take(PollList *polls, Poll *poll, Ballot ballot)
{
    const bool is_answer = poll->lines.guess != 0
                               ? fabs(ballot.value) <= CAROM_LARGEST
                               : ballot.value >= 0 && ballot.value == floor(ballot.value) &&
                                     ballot.value < (double)poll->lines.choice_count;
    size_t i = 0;
    while (i < poll->ballots.count &&
           memcmp(&poll->ballots.items[i].voter, &ballot.voter, sizeof(Voter)) != 0)
        i++;
    if (!is_answer || poll->is_closed || i == POLL_MOST_BALLOTS ||
        (i < poll->ballots.count && ballot.cast_at <= poll->ballots.items[i].cast_at))
        return;
    if (i == poll->ballots.count)
        ARRAY_RESIZE(poll->ballots, i + 1);
    poll->ballots.items[i] = ballot;
    polls->version++;
    polls->is_unsaved = true;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t sort_values(const Poll *poll, double values[static POLL_MOST_BALLOTS])
{
    for (size_t i = 0; i < poll->ballots.count; i++)
        values[i] = poll->ballots.items[i].value;
    qsort(values, poll->ballots.count, sizeof *values, compare_doubles);
    return poll->ballots.count;
}

/* The bins ignore the lowest and the highest fifth, since outliers would crowd the rest into one.
 */
static void choose_bins(const Poll *const rounds[static 2], Results *results)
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
    if (!last)
        return (Results){.width = 1};
    Results results = {step, before ? 2 : 1, last->round, .width = 1};
    if (last->lines.guess != 0)
        choose_bins(rounds, &results);
    for (size_t round = 0; round < results.rounds; round++) {
        for (size_t i = 0; i < rounds[round]->ballots.count; i++) {
            const double value = rounds[round]->ballots.items[i].value;
            const size_t row = last->lines.guess ? results_row(&results, value) : (size_t)value;
            results.counts[round][row]++;
        }
    }
    return results;
}

/* The date comes last, so that a table without one can be added to. */
static const char *const HEADINGS[] = {"lesson,step,question,round,answer,right,count",
                                       "lesson;step;question;round;answer;right;count"};

bool polls_is_table(const char *text)
{
    return starts_with(text, HEADINGS[0]) || starts_with(text, HEADINGS[1]);
}

/* An apostrophe keeps a spreadsheet from taking it for a formula. */
static void write_cell(const char *text, char separator, Buffer *out)
{
    buffer_add(out, *text && strchr("=+-@\t", *text) ? "\"'" : "\"");
    for (; *text && *text != '\n'; text++)
        buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_printf(out, "\"%c", separator);
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

static void write_row(const Poll *poll, double value, char separator, Buffer *out)
{
    const bool is_guess = poll->lines.guess != 0;
    const bool is_marked = is_guess ? !isnan(poll->truth) : poll->lines.right != 0;
    size_t count = 0;
    for (size_t i = 0; i < poll->ballots.count; i++)
        count += poll->ballots.items[i].value == value;
    const char *text = buffer_text(&poll->texts);
    write_cell(text, separator, out);
    buffer_printf(out, "%zu%c", poll->step, separator);
    text = next_line(text);
    write_cell(text, separator, out);
    buffer_printf(out, "%zu%c", poll->round, separator);
    for (int i = 0; !is_guess && i <= value; i++)
        text = next_line(text);
    NumberText guess = number_exact(value);
    char *point = strchr(guess.text, '.');
    if (point && separator == ';')
        *point = ',';
    if (is_guess)
        buffer_printf(out, "%s%c", guess.text, separator);
    else
        write_cell(line_of("%c) %s", 'a' + (int)value, text).text, separator, out);
    const char *verdict = answer_is_right(&poll->lines, value, poll->truth) ? "yes" : "no";
    buffer_printf(out, "%s%c%zu%c%s\n", is_marked ? verdict : "", separator, count, separator,
                  buffer_text(&poll->date));
}

static bool is_saved_row(const PollList *polls, const char *row, size_t length)
{
    for (const Poll *poll = polls->items; poll != ARRAY_END(*polls); poll++)
        if (poll->was_saved && poll->date.length > 0 && poll->date.length < length &&
            starts_with(row + length - poll->date.length, poll->date.bytes))
            return true;
    return false;
}

void polls_write_table(const PollList *polls, const char *earlier, Buffer *out)
{
    const bool has_comma = *earlier ? starts_with(earlier, HEADINGS[1]) : polls->has_decimal_comma;
    const char separator = has_comma ? ';' : ',';
    const size_t heading = strcspn(earlier, "\n");
    buffer_add_char(out, 0xFEFF); /* the byte order mark, by which Excel knows UTF-8 */
    if (heading > strlen(HEADINGS[has_comma]))
        buffer_printf(out, "%.*s\n", (int)heading, earlier);
    else
        buffer_printf(out, "%s%cdate\n", HEADINGS[has_comma], separator);
    for (const char *row = next_line(earlier); *row; row = next_line(row))
        if (!is_saved_row(polls, row, strcspn(row, "\n")))
            buffer_printf(out, "%.*s\n", (int)strcspn(row, "\n"), row);
    for (const Poll *poll = polls->items; poll != ARRAY_END(*polls); poll++) {
        double values[POLL_MOST_BALLOTS];
        const size_t guesses = poll->lines.guess != 0 ? sort_values(poll, values) : 0;
        for (size_t i = 0; i < poll->lines.choice_count; i++)
            write_row(poll, (double)i, separator, out);
        for (size_t i = 0; i < guesses; i++)
            if (i == 0 || values[i] != values[i - 1])
                write_row(poll, values[i], separator, out);
    }
}

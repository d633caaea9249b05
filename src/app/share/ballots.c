#include "app/share/ballots.h"

#include "app/state/state.h"

#include <inttypes.h>
#include <string.h>

static Line heading(uint64_t poll)
{
    return line_of("carom answer %" PRIu64 " ", poll);
}

uint64_t ballot_poll(const App *app)
{
    return app_poll_number(app);
}

Line ballot_write(const App *app)
{
    const Prediction *prediction = app_prediction(app, app->guide.step);
    if (!prediction->is_given || prediction->poll == 0 || prediction->poll != app_poll_number(app))
        return (Line){""};
    const Line text =
        line_of("%s%s", heading(prediction->poll).text, number_exact(prediction->value).text);
    return line_of("%-*s\n", BALLOT_BYTES - 1, text.text);
}

bool ballot_is_wanted(const App *app, Voter voter, double cast_at)
{
    const Poll *poll = app_current_poll(app);
    return poll && cast_at >= poll_cast_at(poll, voter);
}

bool ballot_read(App *app, const char *text, Voter voter, double cast_at)
{
    Poll *poll = app_current_poll(app);
    const Line start = heading(app_poll_number(app));
    if (!poll || strncmp(text, start.text, strlen(start.text)) != 0)
        return false;
    const char *number = text + strlen(start.text);
    char *end = NULL;
    const double value = strtod(number, &end);
    return end != number && strcmp(end + strspn(end, " "), "\n") == 0 &&
           poll_take(poll, (Ballot){voter, value, cast_at});
}

#include "app/state/choices.h"

#include <string.h>
#include <strings.h>

typedef enum { MATCH_WHOLE, MATCH_START, MATCH_NAME, MATCH_HELP, MATCH_OTHER, MATCH_NONE } Match;

size_t choices_part(const Prompt *prompt)
{
    static const char AGAINST[] = " against ";
    const char *semicolon = strrchr(prompt->text, ';');
    const char *part = semicolon ? semicolon + 1 : prompt->text;
    const char *against = strstr(part, AGAINST);
    part = against ? against + strlen(AGAINST) : part;
    return (size_t)(part + strspn(part, " ") - prompt->text);
}

static bool contains(const char *text, const char *word, size_t length)
{
    for (; *text; text++)
        if (strncasecmp(text, word, length) == 0)
            return true;
    return false;
}

static bool starts_a_word(const char *text, const char *word, size_t length)
{
    for (const char *next = text; *next; next++)
        if ((next == text || next[-1] == ' ') && strncasecmp(next, word, length) == 0)
            return true;
    return false;
}

/* Every word typed must be found. */
static Match match_of(const Choice *choice, const char *typed)
{
    if (strcmp(choice->name.text, typed) == 0)
        return MATCH_WHOLE;
    if (strncasecmp(choice->name.text, typed, strlen(typed)) == 0)
        return MATCH_START;
    Match match = MATCH_NAME;
    for (size_t length = 0; *typed; typed += length + strspn(typed + length, " ")) {
        length = strcspn(typed, " ");
        if (contains(choice->name.text, typed, length))
            continue;
        if (contains(choice->help.text, typed, length))
            match = match == MATCH_OTHER ? match : MATCH_HELP;
        else if (choice->other_words && starts_a_word(choice->other_words, typed, length))
            match = MATCH_OTHER;
        else
            return MATCH_NONE;
    }
    return match;
}

size_t choices_collect(const App *app, size_t first, Choice *found, size_t most)
{
    const Prompt *prompt = &app->prompt;
    const char *typed = prompt->is_suggestion ? "" : &prompt->text[choices_part(prompt)];
    size_t rank = 0;
    size_t count = 0;
    for (Match match = MATCH_WHOLE; match < MATCH_NONE; match++)
        for (size_t i = 0; count < most && prompt->choices(app, i, &found[count]); i++)
            count += match_of(&found[count], typed) == match && rank++ >= first;
    return count;
}

bool choices_match(const App *app, size_t rank, Choice *choice)
{
    return app->prompt.choices && choices_collect(app, rank, choice, 1) == 1;
}

#include "app/state/prompt.h"

#include "base/unicode.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

void prompt_open(App *app, const char *label, Line suggestion, PromptHandler *answer)
{
    Prompt *prompt = &app->prompt;
    *prompt = (Prompt){.label = line_of("%s", label), .answer = answer, .is_suggestion = true};
    if (strlen(suggestion.text) < sizeof prompt->text)
        snprintf(prompt->text, sizeof prompt->text, "%s", suggestion.text);
    prompt->cursor = strlen(prompt->text);
    player_interrupt(&app->player);
    app->mode = UI_PROMPT;
}

void prompt_open_list(App *app, const char *label, Choices *choices, PromptHandler *answer)
{
    prompt_open(app, label, (Line){""}, answer);
    app->prompt.choices = choices;
}

static size_t character_before(const Prompt *prompt)
{
    size_t place = prompt->cursor;
    while (place > 0 && (prompt->text[--place] & 0xC0) == 0x80)
        continue;
    return place;
}

static size_t character_after(const Prompt *prompt)
{
    const char *text = &prompt->text[prompt->cursor];
    if (*text)
        utf8_next(&text);
    return (size_t)(text - prompt->text);
}

static void erase(Prompt *prompt, size_t from, size_t to)
{
    memmove(&prompt->text[from], &prompt->text[to], strlen(&prompt->text[to]) + 1);
    prompt->cursor = from;
    prompt->has_overflowed &= prompt->text[0] != '\0';
}

static void insert(Prompt *prompt, uint32_t character)
{
    char bytes[UTF8_MOST_BYTES];
    const size_t count = utf8_encode(character, bytes);
    if (prompt->is_suggestion)
        erase(prompt, 0, strlen(prompt->text));
    char *place = &prompt->text[prompt->cursor];
    if (strlen(prompt->text) + count >= sizeof prompt->text) {
        prompt->has_overflowed = true;
        return;
    }
    memmove(place + count, place, strlen(place) + 1);
    memcpy(place, bytes, count);
    prompt->cursor += count;
}

/* Puts the chosen row in place of what was typed to find it. */
static void take_choice(App *app, const char *ending)
{
    Prompt *prompt = &app->prompt;
    Choice choice;
    if (!choices_match(app, prompt->choice, &choice))
        return;
    const size_t part = prompt->is_suggestion ? 0 : choices_part(prompt);
    if (part + strlen(choice.name.text) + strlen(ending) >= sizeof prompt->text)
        return;
    erase(prompt, part, strlen(prompt->text));
    const Line text = line_of("%s%s", choice.name.text, ending);
    memcpy(&prompt->text[part], text.text, strlen(text.text) + 1);
    prompt->cursor = strlen(prompt->text);
    prompt->is_suggestion = false;
}

/* Returns whether the key was all the list's. */
static bool choose(App *app, uint32_t key)
{
    Prompt *prompt = &app->prompt;
    Choice next;
    if (key == INPUT_UP || key == INPUT_DOWN) {
        prompt->choice += key == INPUT_DOWN && choices_match(app, prompt->choice + 1, &next);
        prompt->choice -= key == INPUT_UP && prompt->choice > 0;
        return true;
    }
    const bool ends_list =
        choices_part(prompt) > 0 && !prompt->text[choices_part(prompt)] && prompt->choice == 0;
    if (key == INPUT_ENTER && ends_list && strchr(prompt->text, ';'))
        erase(prompt, (size_t)(strrchr(prompt->text, ';') - prompt->text), strlen(prompt->text));
    else if (key == INPUT_ENTER || key == INPUT_TAB)
        take_choice(app, key == INPUT_TAB && prompt->takes_several ? "; " : "");
    prompt->choice = 0;
    return key == INPUT_TAB;
}

void prompt_key(App *app, uint32_t key)
{
    Prompt *prompt = &app->prompt;
    if (key == INPUT_ENTER && prompt->has_overflowed) {
        app_say(app, line_of("That is past the limit of %d bytes for a prompt. Put it in the "
                             "scene's file; Ctrl-U clears it.",
                             EDIT_MOST_TEXT));
        return;
    }
    if (prompt->choices && choose(app, key))
        return;
    switch (key) {
    case INPUT_ENTER:
        app->mode = UI_NORMAL;
        if (prompt->text[0] && !prompt->answer(app, prompt->text))
            app->mode = UI_PROMPT;
        break;
    case INPUT_ESCAPE:
        app->mode = UI_NORMAL;
        break;
    case INPUT_TAB:
        prompt->is_switched = prompt->alternatives && !prompt->is_switched;
        if (prompt->is_suggestion && prompt->other_suggestion.text[0]) {
            const Line other = prompt->other_suggestion;
            prompt->other_suggestion = line_of("%s", prompt->text);
            snprintf(prompt->text, sizeof prompt->text, "%s", other.text);
            prompt->cursor = strlen(prompt->text);
        }
        return;
    case INPUT_BACKSPACE:
        erase(prompt, character_before(prompt), prompt->cursor);
        break;
    case INPUT_DELETE:
        erase(prompt, prompt->cursor, character_after(prompt));
        break;
    case INPUT_CONTROL_U:
        erase(prompt, 0, prompt->cursor);
        break;
    case INPUT_LEFT:
        prompt->cursor = character_before(prompt);
        break;
    case INPUT_RIGHT:
        prompt->cursor = character_after(prompt);
        break;
    case INPUT_HOME:
        prompt->cursor = 0;
        break;
    case INPUT_END:
        prompt->cursor = strlen(prompt->text);
        break;
    default:
        if (unicode_safe(key) == key)
            insert(prompt, key);
    }
    prompt->is_suggestion = key == INPUT_ENTER; /* refused text, too, is replaced by typing */
}

void prompt_paste(Prompt *prompt, uint32_t key)
{
    if (key == INPUT_ENTER || key == INPUT_TAB)
        insert(prompt, key == INPUT_ENTER && prompt->takes_lines ? '\n' : ' ');
    else if (unicode_safe(key) == key)
        insert(prompt, key);
    prompt->is_suggestion = false;
    prompt->choice = 0;
}

void confirm_open(App *app, Line question, void (*on_yes)(App *app))
{
    app->question = question;
    app->on_yes = on_yes;
    app->mode = UI_CONFIRMING;
}

void confirm_key(App *app, uint32_t key)
{
    if (key == 'y' || key == 'Y') {
        app->mode = UI_NORMAL;
        app->on_yes(app);
    } else if (key == 'n' || key == 'N' || key == INPUT_ESCAPE) {
        app->mode = UI_NORMAL;
    }
}

typedef enum { MATCH_WHOLE, MATCH_START, MATCH_NAME, MATCH_HELP, MATCH_OTHER, MATCH_NONE } Likeness;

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
static Likeness match_of(const Choice *choice, const char *typed)
{
    if (strcmp(choice->name.text, typed) == 0)
        return MATCH_WHOLE;
    if (strncasecmp(choice->name.text, typed, strlen(typed)) == 0)
        return MATCH_START;
    Likeness match = MATCH_NAME;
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
    for (Likeness match = MATCH_WHOLE; match < MATCH_NONE; match++)
        for (size_t i = 0; count < most && prompt->choices(app, i, &found[count]); i++)
            count += match_of(&found[count], typed) == match && rank++ >= first;
    return count;
}

bool choices_match(const App *app, size_t rank, Choice *choice)
{
    return app->prompt.choices && choices_collect(app, rank, choice, 1) == 1;
}

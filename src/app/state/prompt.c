#include "app/state/prompt.h"

#include "base/unicode.h"

#include <stdio.h>
#include <strings.h>

/* Replaces the text from a place on, if there is room. */
static void set_text(Prompt *prompt, size_t from, const char *text)
{
    if (from + strlen(text) < sizeof prompt->text)
        snprintf(&prompt->text[from], sizeof prompt->text - from, "%s", text);
    prompt->cursor = strlen(prompt->text);
}

void prompt_open(App *app, const char *label, const char *suggestion, PromptHandler *answer)
{
    ARRAY_FREE(app->prompt.choices);
    app->prompt = (Prompt){.label = line_of("%s", label), .answer = answer, .is_suggestion = true};
    set_text(&app->prompt, 0, suggestion);
    player_interrupt(&app->player);
    app->mode = UI_PROMPT;
}

bool prompt_answer(App *app, const char *text)
{
    Report report = {0};
    app->mode = UI_NORMAL;
    const bool is_taken = app->prompt.answer(app, text, &report);
    if (!is_taken && report.errors > 0)
        say(app, "That was not taken: %s", report_sentence(&report).text);
    return is_taken;
}

/* How well a choice matches, best first. */
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_NAME, MATCH_HELP, MATCH_OTHER, MATCH_NONE } Match;

/* Where the part of the text that is matched begins: after any ";" or "against". */
static size_t choices_part(const Prompt *prompt)
{
    static const char AGAINST[] = " against ";
    const char *semicolon = strrchr(prompt->text, ';');
    const char *part = semicolon ? semicolon + 1 : prompt->text;
    const char *against = strstr(part, AGAINST);
    part = against ? against + strlen(AGAINST) : part;
    return (size_t)(part + strspn(part, " ") - prompt->text);
}

static bool contains(const char *text, const char *word, size_t length, bool starts_word)
{
    for (const char *next = text; next && *next; next++)
        if ((!starts_word || next == text || next[-1] == ' ') &&
            strncasecmp(next, word, length) == 0)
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
        if (contains(choice->name.text, typed, length, false))
            continue;
        if (contains(choice->help.text, typed, length, false))
            match = match == MATCH_OTHER ? match : MATCH_HELP;
        else if (contains(choice->other_words, typed, length, true))
            match = MATCH_OTHER;
        else
            return MATCH_NONE;
    }
    return match;
}

ChoiceList prompt_matches(const Prompt *prompt)
{
    const char *typed = prompt->is_suggestion ? "" : &prompt->text[choices_part(prompt)];
    ChoiceList matches = {0};
    for (Match match = MATCH_WHOLE; match < MATCH_NONE; match++)
        for (size_t i = 0; i < prompt->choices.count; i++)
            if (match_of(&prompt->choices.items[i], typed) == match)
                ARRAY_PUSH(matches, prompt->choices.items[i]);
    return matches;
}

/* The place that a key moves the cursor to, or erases as far as. */
static size_t place_for(const Prompt *prompt, uint32_t key)
{
    const char *place = &prompt->text[prompt->cursor];
    if (key == INPUT_HOME || key == INPUT_CONTROL_U)
        return 0;
    if (key == INPUT_END)
        return strlen(prompt->text);
    if ((key == INPUT_RIGHT || key == INPUT_DELETE) && *place)
        utf8_next(&place);
    if (key == INPUT_LEFT || key == INPUT_BACKSPACE)
        while (place > prompt->text && (*--place & 0xC0) == 0x80)
            continue;
    return (size_t)(place - prompt->text);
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

/* Enter and Tab put the chosen row in place of what was typed to find it. */
static void list_key(Prompt *prompt, uint32_t key)
{
    ChoiceList matches = prompt_matches(prompt);
    const size_t chosen = prompt->choice;
    const size_t part = choices_part(prompt);
    const char *semicolon = strrchr(prompt->text, ';');
    const char *ending = key == INPUT_TAB && prompt->takes_several ? "; " : "";
    prompt->choice = 0;
    if (key == INPUT_DOWN) {
        prompt->choice = chosen + (chosen + 1 < matches.count);
    } else if (key == INPUT_UP) {
        prompt->choice = chosen - (chosen > 0);
    } else if (key == INPUT_ENTER && semicolon && !prompt->text[part] && chosen == 0) {
        set_text(prompt, (size_t)(semicolon - prompt->text), "");
    } else if ((key == INPUT_ENTER || key == INPUT_TAB) && chosen < matches.count) {
        set_text(prompt, prompt->is_suggestion ? 0 : part,
                 line_of("%s%s", matches.items[chosen].name.text, ending).text);
        prompt->is_suggestion = false;
    }
    ARRAY_FREE(matches);
}

static void switch_alternative(Prompt *prompt)
{
    prompt->is_switched = prompt->alternatives && !prompt->is_switched;
    if (prompt->is_suggestion && prompt->other_suggestion.text[0]) {
        const Line other = prompt->other_suggestion;
        prompt->other_suggestion = line_of("%s", prompt->text);
        set_text(prompt, 0, other.text);
    }
}

void prompt_key(App *app, uint32_t key)
{
    Prompt *prompt = &app->prompt;
    if (prompt->choices.count > 0)
        list_key(prompt, key);
    const size_t place = place_for(prompt, key);
    if (key == INPUT_ENTER && prompt->has_overflowed)
        say(app,
            "That is past the limit of %d bytes for a prompt. Put it in the scene's file; Ctrl-U "
            "clears it.",
            EDIT_MOST_TEXT);
    else if (key == INPUT_ESCAPE || (key == INPUT_ENTER && !prompt->text[0]))
        app->mode = UI_NORMAL;
    else if (key == INPUT_ENTER)
        app->mode = prompt_answer(app, prompt->text) ? app->mode : UI_PROMPT;
    else if (key == INPUT_TAB)
        switch_alternative(prompt);
    else if (key == INPUT_BACKSPACE || key == INPUT_CONTROL_U)
        erase(prompt, place, prompt->cursor);
    else if (key == INPUT_DELETE)
        erase(prompt, prompt->cursor, place);
    else if (unicode_safe(key) == key)
        insert(prompt, key);
    else
        prompt->cursor = place;
    if (key != INPUT_TAB && !(prompt->choices.count > 0 && (key == INPUT_UP || key == INPUT_DOWN)))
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
    const bool is_yes = key == 'y' || key == 'Y';
    if (is_yes || key == 'n' || key == 'N' || key == INPUT_ESCAPE)
        app->mode = UI_NORMAL;
    if (is_yes)
        app->on_yes(app);
}

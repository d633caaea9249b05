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
    app->prompt = (Prompt){.label = line_of("%s", label), .answer = answer, .is_suggestion = true};
    set_text(&app->prompt, 0, suggestion);
    player_interrupt(&app->player);
    app->mode = UI_PROMPT;
}

void prompt_open_list(App *app, const char *label, Choices *choices, PromptHandler *answer)
{
    prompt_open(app, label, "", answer);
    app->prompt.choices = choices;
}

typedef enum {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_NAME,
    MATCH_HELP,
    MATCH_OTHER,
    MATCH_NONE
} MatchRank;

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
static MatchRank match_of(const Choice *choice, const char *typed)
{
    if (strcmp(choice->name.text, typed) == 0)
        return MATCH_WHOLE;
    if (strncasecmp(choice->name.text, typed, strlen(typed)) == 0)
        return MATCH_START;
    MatchRank match = MATCH_NAME;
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

size_t choices_collect(const App *app, size_t first, Choice *found, size_t most)
{
    const Prompt *prompt = &app->prompt;
    const char *typed = prompt->is_suggestion ? "" : &prompt->text[choices_part(prompt)];
    size_t rank = 0;
    size_t count = 0;
    for (MatchRank match = MATCH_WHOLE; match < MATCH_NONE; match++)
        for (size_t i = 0; count < most && prompt->choices(app, i, &found[count]); i++)
            count += match_of(&found[count], typed) == match && rank++ >= first;
    return count;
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

/* Enter and Tab put the chosen row in place of what was typed to find it. Returns whether the key
 * was all the list's. */
static bool choose(App *app, uint32_t key)
{
    Prompt *prompt = &app->prompt;
    Choice choice;
    if (key == INPUT_UP || key == INPUT_DOWN) {
        prompt->choice += key == INPUT_DOWN && choices_collect(app, prompt->choice + 1, &choice, 1);
        prompt->choice -= key == INPUT_UP && prompt->choice > 0;
        return true;
    }
    const size_t part = choices_part(prompt);
    const char *semicolon = strrchr(prompt->text, ';');
    const char *ending = key == INPUT_TAB && prompt->takes_several ? "; " : "";
    if (key == INPUT_ENTER && semicolon && !prompt->text[part] && prompt->choice == 0) {
        set_text(prompt, (size_t)(semicolon - prompt->text), "");
    } else if ((key == INPUT_ENTER || key == INPUT_TAB) &&
               choices_collect(app, prompt->choice, &choice, 1)) {
        set_text(prompt, prompt->is_suggestion ? 0 : part,
                 line_of("%s%s", choice.name.text, ending).text);
        prompt->is_suggestion = false;
    }
    prompt->choice = 0;
    return key == INPUT_TAB;
}

void prompt_key(App *app, uint32_t key)
{
    Prompt *prompt = &app->prompt;
    if (key == INPUT_ENTER && prompt->has_overflowed) {
        say(app,
            "That is past the limit of %d bytes for a prompt. Put it in the "
            "scene's file; Ctrl-U clears it.",
            EDIT_MOST_TEXT);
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
            set_text(prompt, 0, other.text);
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
    const bool is_yes = key == 'y' || key == 'Y';
    if (is_yes || key == 'n' || key == 'N' || key == INPUT_ESCAPE)
        app->mode = UI_NORMAL;
    if (is_yes)
        app->on_yes(app);
}

#include "term/abilities.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Budgets in bytes a second, for when replies cannot show the link's speed. */
static const double REMOTE_BUDGET = 6000;
static const double LOCAL_BUDGET = 50000;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *locale_name(void)
{
    static const char *const NAMES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (variable(NAMES[i]))
            return variable(NAMES[i]);
    return "C";
}

/* `prefixes` ends in NULL. */
static bool starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(text, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

/* SSH forwards the user's locale, which the server may not have; its name then has to do. */
static bool locale_is_utf8(void)
{
    static const char *const SPELLINGS[] = {"UTF-8", "utf-8", "UTF8", "utf8"};
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const char *description = locale ? nl_langinfo_l(CODESET, locale) : locale_name();
    bool is_utf8 = false;
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        is_utf8 |= strstr(description, SPELLINGS[i]) != NULL;
    if (locale)
        freelocale(locale);
    return is_utf8;
}

static PacerSetup pacing_for(const Preferences *preferences, double line_rate)
{
    const bool remote = variable("SSH_CONNECTION") || variable("SSH_TTY") || variable("SSH_CLIENT");
    /* A multiplexer on the server replies for itself, which says nothing about the link. */
    const bool multiplexed = variable("TMUX") || variable("STY");
    if (preferences->kilobits > 0)
        return (PacerSetup){.limit = preferences->kilobits * 125,
                            .fallback = preferences->kilobits * 125};
    return (PacerSetup){.limit = remote && multiplexed ? REMOTE_BUDGET : INFINITY,
                        .fallback = lesser(remote ? REMOTE_BUDGET : LOCAL_BUDGET, line_rate)};
}

Abilities abilities_detect(const Preferences *preferences, const char *terminal, double line_rate)
{
    static const char *const BEFORE_UNICODE[] = {"vt1",  "vt2", "vt3", "vt4", "vt5",
                                                 "ansi", "wy",  "sun", NULL};
    static const char *const CONSOLES[] = {"linux", "cons", "wsvt", "screen.linux", NULL};
    static const char *const WITHOUT_BRAILLE[] = {"putty", "screen.putty", NULL};
    static const char *const EAST_ASIAN[] = {"zh", "ja", "ko", NULL};

    const bool insists = preferences->glyphs_are_chosen && preferences->glyphs != GLYPHS_ASCII;
    const bool east_asian = starts_with_any(locale_name(), EAST_ASIAN);
    Abilities abilities = {
        .glyphs = GLYPHS_BRAILLE,
        .has_unicode = insists || (locale_is_utf8() && !starts_with_any(terminal, BEFORE_UNICODE)),
        .line_drawing = !east_asian,
        .wants_colour = preferences->colour == COLOUR_ALWAYS ||
                        (preferences->colour == COLOUR_AUTO && !variable("NO_COLOR")),
        .pacing = pacing_for(preferences, line_rate),
    };
    /* In East Asian locales a block may be two cells wide; braille never is. */
    if (starts_with_any(terminal, WITHOUT_BRAILLE))
        abilities.glyphs = east_asian ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    if (starts_with_any(terminal, CONSOLES))
        abilities.glyphs = GLYPHS_ASCII;
    if (preferences->glyphs_are_chosen)
        abilities.glyphs = preferences->glyphs;
    if (!abilities.has_unicode)
        abilities.glyphs = GLYPHS_ASCII;
    return abilities;
}

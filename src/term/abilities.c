#include "term/abilities.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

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
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const char *description = locale ? nl_langinfo_l(CODESET, locale) : locale_name();
    const bool is_utf8 = strstr(description, "UTF-8") || strstr(description, "utf-8") ||
                         strstr(description, "UTF8") || strstr(description, "utf8");
    if (locale)
        freelocale(locale);
    return is_utf8;
}

Abilities abilities_detect(const Preferences *preferences, const char *terminal)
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
        .is_remote = variable("SSH_CONNECTION") || variable("SSH_TTY") || variable("SSH_CLIENT"),
        .is_multiplexed = variable("TMUX") || variable("STY"),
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

#include "fuzz/fuzz.h"

#include "base/unicode.h"

#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    unicode_start();
    return 0;
}

/* A valid fill of a million balls is no finding, and would slow the search to a crawl. */
static bool may_be_huge(const Buffer *bytes)
{
    for (size_t i = 0; i < bytes->length; i++) {
        size_t digits = 0;
        const char byte = bytes->bytes[i];
        if ((byte | ' ') == 'n' && bytes->bytes[i + 1 + strspn(&bytes->bytes[i + 1], " \t")] == '=')
            digits = strspn(&bytes->bytes[i + 1], " \t=0123456789eE+./,");
        const char next = bytes->bytes[i + 1 + digits];
        if (digits > 5 || (digits > 0 && next && !strchr("\nsrmvg", next)))

            return true;
    }
    return false;
}

static void require(bool condition)
{
    if (!condition)
        abort();
}

void fuzz_save(const Model *model)
{
    Buffer text = {0};
    Report report = {.count = 0};
    Model again;
    if (model->scene.ball_count < 1000 && scene_write_state(model, &text) == CAROM_OK) {
        require(model_load(&text, "", &again, &report));
        model_free(&again);
    }
    buffer_free(&text);
}

bool fuzz_load(const char *prefix, const uint8_t *data, size_t size, Model *model)
{
    Buffer text = {0};
    Report report = {.count = 0};
    buffer_add(&text, prefix);
    buffer_add_bytes(&text, (const char *)data, size);
    if (may_be_huge(&text)) {
        buffer_free(&text);
        return false;
    }
    const bool loaded = model_load(&text, "", model, &report);
    require(loaded == (report.errors == 0));
    if (loaded)
        fuzz_save(model);
    report_write(&report, "fuzz", &text);
    require(!strpbrk(buffer_text(&text), "\033\a\b\r"));
    buffer_free(&text);
    return loaded;
}

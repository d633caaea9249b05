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
    size_t digits = 0;
    for (size_t i = 0; i < bytes->length; i++) {
        const char byte = bytes->bytes[i];
        if ((byte | ' ') == 'n' && bytes->bytes[i + 1 + strspn(&bytes->bytes[i + 1], " \t")] == '=')
            digits = strspn(&bytes->bytes[i + 1], " \t=0123456789eE+./,");
        if (digits > 5)
            return true;
    }
    return false;
}

static void require(bool condition)
{
    if (!condition)
        abort();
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
    if (loaded && model->scene.ball_count < 1000 &&
        scene_write_state(&model->scene, model->world, &text) == CAROM_OK) {
        Model again;
        require(model_load_text(buffer_text(&text), "", &again, &report));
        model_free(&again);
    }
    report_write(&report, "fuzz", &text);
    require(!strpbrk(buffer_text(&text), "\033\a\b\r"));
    buffer_free(&text);
    return loaded;
}

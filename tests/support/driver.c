#include "support/driver.h"

#include "app/commands/actions.h"
#include "base/unicode.h"
#include "physics/world/validate.h"
#include "scene/files/load.h"

#include <assert.h>
#include <string.h>

Driver driver;

static bool read_from_memory(const char *path, Buffer *bytes, Buffer *why)
{
    buffer_add(bytes, buffer_text(&driver.file));
    return true;
}

static bool exists_in_memory(const char *path)
{
    return strcmp(path, "it.scene") == 0 && driver.file.length > 0;
}

static bool save_to_memory(const char *path, const Buffer *text, Buffer *why)
{
    if (driver.disk_is_full) {
        buffer_add(why, "the disk is full");
        return false;
    }
    buffer_free(&driver.file);
    buffer_add(&driver.file, buffer_text(text));
    return true;
}

void driver_close(void)
{
    app_destroy(driver.app);
    screen_free(&driver.screen);
    buffer_free(&driver.text);
    buffer_free(&driver.file);
    driver = (Driver){.width = 80, .height = 24};
}

bool driver_open(const char *scene, size_t history_bytes)
{
    static const Storage MEMORY = {read_from_memory, exists_in_memory, save_to_memory};
    driver_close();
    buffer_add(&driver.file, scene);
    Model model;
    Report report = {.count = 0};
    if (!model_load_text(scene, "", &model, &report))
        return false;
    driver.app = app_create(&model, &(AppSetup){.storage = &MEMORY,
                                                .source = "it.scene",
                                                .overrides = "",
                                                .history_bytes = history_bytes,
                                                .paused = true});
    return driver.app != NULL;
}

static void finish_work(void)
{
    while (app_work(driver.app))
        continue;
}

void press_key(uint32_t key)
{
    app_input(driver.app, (Input){.key = key});
    finish_work();
}

void press(const char *keys)
{
    while (*keys)
        press_key(utf8_next(&keys));
}

void let_play(double seconds)
{
    for (long frame = lround(seconds * 30); frame > 0; frame--) {
        app_pass_time(driver.app, 1.0 / 30);
        finish_work();
    }
}

const char *look(void)
{
    screen_reset(&driver.screen, driver.width, driver.height);
    driver.screen.has_colour = driver.has_colour;
    app_set_display(driver.app, (Display){driver.screen.width, driver.screen.height, driver.glyphs,
                                          .has_unicode = true});
    app_draw(driver.app, &driver.screen);
    app_was_seen(driver.app);
    buffer_clear(&driver.text);
    screen_write(&driver.screen, &driver.text);
    return buffer_text(&driver.text);
}

void fidget(uint64_t random_bits)
{
    static const char *const TYPED[] = {"1\r",
                                        "0.5\r",
                                        "2,3\r",
                                        "1e40\r",
                                        "1e-40\r",
                                        "y",
                                        "\r",
                                        "\033",
                                        "n",
                                        "(1,1) (4,5)\r",
                                        "peg at=(3,3)\r",
                                        "\t",
                                        "ball1.vy=0\r",
                                        "at 1 remove ball1\r",
                                        "let k=2\r",
                                        "L",
                                        "\345\260\217"};
    enum { MOST_SLICES = 20 };
    const uint32_t choice = (uint32_t)(random_bits >> 8);
    const int column = (int)(random_bits >> 40 & 0x7F);
    const int row = (int)(random_bits >> 48 & 0x1F);
    const uint64_t kind = random_bits % 16;
    if (kind < 9) {
        app_input(driver.app, (Input){.key = ACTIONS[choice % ACTION_COUNT].key});
    } else if (kind < 12) {
        for (const char *keys = TYPED[choice % COUNT_OF(TYPED)]; *keys;)
            app_input(driver.app, (Input){.key = utf8_next(&keys)});
    } else if (kind == 12) {
        app_input(driver.app,
                  (Input){INPUT_UP + choice % (INPUT_WHEEL_DOWN - INPUT_UP + 1), column, row});
    } else if (kind == 13) {
        driver.width = 1 + column;
        driver.height = 1 + row;
    } else {
        app_pass_time(driver.app, 0.1);
    }
    for (uint32_t slices = choice % MOST_SLICES; slices > 0 && app_work(driver.app);)
        slices--;
    assert(!world_validate(app_world(driver.app)));
    look();
}

#include "support/shell.h"

#include "support/check.h"

#include <sys/wait.h>

static Buffer output;
static int status;

const char *run(const char *command)
{
    Buffer script = {0};
    buffer_printf(&script, "carom() { \"$CAROM\" \"$@\"; }; { %s; } 2>&1", command);
    FILE *stream =
        popen(buffer_text(&script), "r"); /* NOLINT(cert-env33-c): a shell is the point */
    buffer_free(&script);
    assert_non_null(stream);
    buffer_clear(&output);
    char chunk[4096];
    for (size_t count = 0; (count = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        buffer_add_bytes(&output, chunk, count);
    const int ending = pclose(stream);
    status = WEXITSTATUS(ending);
    return buffer_text(&output);
}

int run_status(void)
{
    return status;
}

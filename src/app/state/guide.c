#include "app/state/guide.h"

void checkpoint_free(Checkpoint *checkpoint)
{
    bookmark_free(&checkpoint->bookmark);
    bookmark_free(&checkpoint->end.bookmark);
    trace_free(&checkpoint->earlier);
}

void guide_free(Guide *guide)
{
    for (size_t i = 0; i < guide->left.count; i++)
        checkpoint_free(&guide->left.items[i]);
    ARRAY_FREE(guide->left);
    bookmark_free(&guide->step_end.bookmark);
    *guide = (Guide){.is_busy = false};
}

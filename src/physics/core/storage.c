#include "physics/core/storage.h"

#include <assert.h>

void storage_run_out(Storage *storage)
{
    storage->has_run_out = true;
    longjmp(storage->escape, 1);
}

void storage_grow(Storage *storage, AnyArray *array, size_t wanted, size_t item_size)
{
    array->items =
        array_grow(array->items, array->count * item_size, &array->capacity, wanted, item_size);
    if (array->capacity < wanted)
        storage_run_out(storage);

    const size_t offset = (uintptr_t)array - (uintptr_t)storage;
    bool is_new = offset < storage->world_size;
    for (size_t i = 0; i < storage->count && is_new; i++)
        is_new = storage->arrays[i].offset != offset;
    if (is_new) {
        assert(storage->count < COUNT_OF(storage->arrays) && (offset | item_size) <= UINT16_MAX);
        storage->arrays[storage->count].offset = (uint16_t)offset;
        storage->arrays[storage->count++].item_size = (uint16_t)item_size;
    }
}

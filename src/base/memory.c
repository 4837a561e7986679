#define _DEFAULT_SOURCE // for madvise
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    HUGE_PAGE = 2 << 20,
    MAX_COLUMNS = 16
};

// Events visit memory at random, so a large world gains much from large pages.
static void *system_allocate(size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) {
        void *memory = NULL;
        if (posix_memalign(&memory, HUGE_PAGE, size) != 0) {
            return NULL;
        }
        madvise(memory, size, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return aligned_alloc(CACHE_LINE, size);
}

// 0 if it overflows.
static size_t block_size(size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        return 0;
    }
    size_t lines = (count * item_size + CACHE_LINE - 1) / CACHE_LINE;
    return (lines > 0 ? lines : 1) * CACHE_LINE;
}

void *cr_allocate(const Allocator *allocator, size_t count, size_t item_size) {
    size_t size = block_size(count, item_size);
    if (size == 0) {
        return NULL;
    }
    return allocator->allocate ? allocator->allocate(allocator->context, size, CACHE_LINE)
                               : system_allocate(size);
}

void *cr_allocate_zeroed(const Allocator *allocator, size_t count, size_t item_size) {
    void *items = cr_allocate(allocator, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *cr_duplicate(const Allocator *allocator, const void *items, size_t count, size_t item_size) {
    void *copy = cr_allocate(allocator, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

void cr_release(const Allocator *allocator, void *items, size_t count, size_t item_size) {
    if (items && allocator->release) {
        allocator->release(allocator->context, items, block_size(count, item_size));
    } else {
        free(items);
    }
}

char *cr_duplicate_text(const Allocator *allocator, const char *text) {
    return cr_duplicate(allocator, text, strlen(text) + 1, 1);
}

void cr_release_text(const Allocator *allocator, char *text) {
    if (text) {
        cr_release(allocator, text, strlen(text) + 1, 1);
    }
}

// Copies bytes, because the pointer's real type is not void *.
static void *pointer_at(const void *items_pointer) {
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    return items;
}

static void move_items(const Allocator *allocator, void *items_pointer, void *destination, size_t count,
                       size_t item_size) {
    void *items = pointer_at(items_pointer);
    if (items) {
        memcpy(destination, items, count * item_size);
        cr_release(allocator, items, count, item_size);
    }
    memcpy(items_pointer, &destination, sizeof destination);
}

bool cr_array_grow(const Allocator *allocator, void *items_pointer, size_t *capacity, size_t needed,
                   size_t item_size) {
    size_t roomy = *capacity + *capacity / 2 + 8;
    size_t new_capacity = needed > roomy ? needed : roomy;
    void *grown = cr_allocate(allocator, new_capacity, item_size);
    if (!grown) {
        return false;
    }
    move_items(allocator, items_pointer, grown, *capacity, item_size);
    *capacity = new_capacity;
    return true;
}

bool cr_columns_grow(const Allocator *allocator, const Column *columns, size_t column_count, size_t capacity,
                     size_t new_capacity) {
    void *grown[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < column_count; i++) {
        if (columns[i].optional && !pointer_at(columns[i].items_pointer)) {
            continue;
        }
        grown[i] = cr_allocate_zeroed(allocator, new_capacity, columns[i].item_size);
        if (!grown[i]) {
            while (i-- > 0) {
                cr_release(allocator, grown[i], new_capacity, columns[i].item_size);
            }
            return false;
        }
    }
    for (size_t i = 0; i < column_count; i++) {
        if (grown[i]) {
            move_items(allocator, columns[i].items_pointer, grown[i], capacity, columns[i].item_size);
        }
    }
    return true;
}

void cr_columns_release(const Allocator *allocator, const Column *columns, size_t column_count,
                        size_t capacity) {
    const void *nothing = NULL;
    for (size_t i = 0; i < column_count; i++) {
        cr_release(allocator, pointer_at(columns[i].items_pointer), capacity, columns[i].item_size);
        memcpy(columns[i].items_pointer, &nothing, sizeof nothing);
    }
}

#include "scene/loader.h"

#include <stdlib.h>

#include "scene/error.h"

struct ScratchBlock {
    ScratchBlock *previous;
    max_align_t memory[];
};

void *cr_loader_allocate(Loader *loader, size_t count, size_t size) {
    bool representable = count <= (SIZE_MAX - sizeof(ScratchBlock)) / size;
    ScratchBlock *block = representable ? calloc(1, sizeof(ScratchBlock) + count * size) : NULL;
    if (!block) {
        cr_error_out_of_memory(loader->error);
        return NULL;
    }
    block->previous = loader->scratch;
    loader->scratch = block;
    return block->memory;
}

void cr_loader_release(Loader *loader) {
    while (loader->scratch) {
        ScratchBlock *block = loader->scratch;
        loader->scratch = block->previous;
        free(block);
    }
}

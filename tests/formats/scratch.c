#include "formats/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_OPEN_FOLDERS = 8,
    LISTING_SIZE = 4096,
};

typedef struct Block {
    struct Block *next;
    max_align_t bytes[];
} Block;

static char folder[PATH_MAX];
static Block *blocks;

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/carom-test-XXXXXX", parent && parent[0] == '/' ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
    return chdir("..") == 0 ? nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) : -1;
}

void *scratch_memory(size_t size) {
    Block *block = calloc(1, sizeof *block + size);
    if (!block) {
        abort();
    }
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

Contents read_and_close(FILE *stream) {
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(stream);
    char *text = scratch_memory(size + 1);
    rewind(stream);
    assert_int_equal(fread(text, 1, size, stream), size);
    fclose(stream);
    return (Contents){text, size};
}

Contents read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        fail_msg("cannot read %s", path);
        abort();
    }
    return read_and_close(stream);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = fopen(path, "wb");
    assert_true(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *folder_listing(void) {
    char *listing = scratch_memory(LISTING_SIZE);
    struct dirent **entries = NULL;
    int count = scandir(".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t length = strlen(listing);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            snprintf(listing + length, LISTING_SIZE - length, "%s%s", length > 0 ? " " : "", name);
        }
        free(entries[i]);
    }
    free(entries);
    return listing;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is missing from:\n%s\n", part, text);
        _fail(file, line);
    }
}

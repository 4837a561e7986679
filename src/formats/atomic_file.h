// Replaces a file all at once or not at all. The new contents go to a temporary file beside it, which takes
// its name only when every byte is on the disk. Devices and pipes are written directly.
//
// Functions that return an int return 0, or an errno value.
#ifndef CAROM_FORMATS_ATOMIC_FILE_H
#define CAROM_FORMATS_ATOMIC_FILE_H

#include <stdio.h>

typedef struct AtomicFile {
    FILE *stream;
    char *target;    // absolute, with every link followed; NULL for a device or a pipe
    char *temporary; // likewise, and NULL once committed
} AtomicFile;

// Call cr_atomic_file_release() afterwards, whatever this returns.
int cr_atomic_file_open(AtomicFile *file, const char *path);

// Closes the stream, and reports any write that failed. This is apart from committing so that a caller can
// know that all of its files are whole before it replaces any.
int cr_atomic_file_finish(AtomicFile *file);

// Puts a finished file in place.
int cr_atomic_file_commit(AtomicFile *file);

// Frees everything. Unless the file was committed, the target stays as it was.
void cr_atomic_file_release(AtomicFile *file);

#endif

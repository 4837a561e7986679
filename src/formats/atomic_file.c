#include "formats/atomic_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

static const char TEMPORARY_NAME[] = "carom-partial-XXXXXX";

// Sets `path` to `name`, taken as relative to the folder that `path` is in.
static int replace_name(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    size_t size = strlen(name) + 1;
    if (kept + size > PATH_MAX) {
        return ENAMETOOLONG;
    }
    memcpy(path + kept, name, size);
    return 0;
}

// realpath() alone would fail where the file, or the file that a link names, does not exist yet.
static int find_target(const char *path, char target[PATH_MAX]) {
    char followed[PATH_MAX] = "";
    char name[PATH_MAX];
    int error = replace_name(followed, path);
    for (int links = 0; error == 0; links++) {
        ssize_t length = readlink(followed, name, sizeof name - 1);
        if (length < 0) {
            break;
        }
        name[length] = '\0';
        error = links < MAX_LINKS ? replace_name(followed, name) : ELOOP;
    }
    if (error != 0) {
        return error;
    }

    const char *slash = strrchr(followed, '/');
    snprintf(name, sizeof name, "%s", slash ? slash + 1 : followed);
    if (name[0] == '\0') {
        return ENOENT;
    }
    char folder[PATH_MAX];
    replace_name(followed, ".");
    if (!realpath(followed, folder)) {
        return errno;
    }
    const char *separator = strcmp(folder, "/") == 0 ? "" : "/";
    return snprintf(target, PATH_MAX, "%s%s%s", folder, separator, name) < PATH_MAX ? 0 : ENAMETOOLONG;
}

static mode_t new_file_permissions(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int open_temporary(AtomicFile *file, const char *path, mode_t permissions) {
    char name[PATH_MAX] = "";
    int error = find_target(path, name);
    if (error != 0) {
        return error;
    }
    file->target = strdup(name);
    error = replace_name(name, TEMPORARY_NAME);
    if (error != 0 || !file->target) {
        return error != 0 ? error : ENOMEM;
    }

    int descriptor = mkstemp(name);
    if (descriptor < 0) {
        return errno;
    }
    fchmod(descriptor, permissions); // some file systems have none, which is no reason to fail
    file->temporary = strdup(name);
    file->stream = file->temporary ? fdopen(descriptor, "wb") : NULL;
    if (!file->stream) {
        close(descriptor);
        unlink(name);
        return ENOMEM;
    }
    return 0;
}

int cr_atomic_file_open(AtomicFile *file, const char *path) {
    *file = (AtomicFile){0};
    struct stat existing;
    if (stat(path, &existing) != 0) {
        return errno == ENOENT ? open_temporary(file, path, new_file_permissions()) : errno;
    }
    if (!S_ISREG(existing.st_mode)) {
        file->stream = fopen(path, "wb");
        return file->stream ? 0 : errno;
    }
    // A rename would replace even a read-only file.
    return access(path, W_OK) == 0 ? open_temporary(file, path, existing.st_mode & 0777) : errno;
}

int cr_atomic_file_finish(AtomicFile *file) {
    FILE *stream = file->stream;
    file->stream = NULL;
    int error = 0;
    if (fflush(stream) != 0 || (file->temporary && fsync(fileno(stream)) != 0)) {
        error = errno;
    } else if (ferror(stream)) {
        error = EIO;
    }
    if (fclose(stream) != 0 && error == 0) {
        error = errno;
    }
    return error;
}

int cr_atomic_file_commit(AtomicFile *file) {
    if (file->temporary && rename(file->temporary, file->target) != 0) {
        return errno;
    }
    free(file->temporary);
    file->temporary = NULL;
    return 0;
}

void cr_atomic_file_release(AtomicFile *file) {
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->temporary) {
        unlink(file->temporary);
    }
    free(file->temporary);
    free(file->target);
    *file = (AtomicFile){0};
}

/* platform.h under an operating system. */
#include "platform.h"
#include <stdio.h>
#include <stdlib.h>

void *exact(size_t len) {
    void *bytes = len ? malloc(len) : NULL;
    if (len && !bytes) abort();
    return bytes;
}

void release(void *bytes) { free(bytes); }

void print(const char *text, size_t len) { fwrite(text, 1, len, stdout); }

int load_saved(void *bytes, size_t len) {
    FILE *file = fopen("saved", "rb");
    size_t got = file ? fread(bytes, 1, len, file) : 0;
    if (file) fclose(file);
    return got == len;
}

void stop(int status) { exit(status); }

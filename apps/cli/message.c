#include "message.h"

#include <stdarg.h>
#include <stdio.h>

#include "text.h"

enum {
    MESSAGE_SIZE = 8192 // has room for a whole path
};

void cr_say(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fputs("carom: ", stderr);
    cr_print_safely(stderr, message);
    putc('\n', stderr);
}

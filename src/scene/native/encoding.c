#include "scene/native/encoding.h"

#include <stdlib.h>
#include <string.h>

#include "scene/error.h"

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_MASK = 0xFC00
};

static uint32_t unit_at(const unsigned char *bytes, bool big_endian) {
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

// Returns the number of bytes written.
static size_t write_utf8(uint32_t code, char *out) {
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = trailing; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    out[0] = (char)(leads[trailing] | code);
    return trailing + 1;
}

static bool convert_utf16(const unsigned char *bytes, size_t size, bool big_endian, Utf8Text *text,
                          SceneError *error) {
    if (size % 2 != 0) {
        return cr_error_say(error, "the file starts like UTF-16, but ends in the middle of a character");
    }
    char *out = malloc(size / 2 * 3);
    *text = (Utf8Text){.start = out, .converted = out};
    if (!out) {
        return cr_error_out_of_memory(error);
    }
    for (size_t i = 0; i < size; i += 2) {
        uint32_t code = unit_at(bytes + i, big_endian);
        uint32_t next = i + 2 < size ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((code & SURROGATE_MASK) == HIGH_SURROGATES && (next & SURROGATE_MASK) == LOW_SURROGATES) {
            code = 0x10000 + ((code - HIGH_SURROGATES) << 10) + (next - LOW_SURROGATES);
            i += 2;
        }
        // A lone surrogate becomes invalid UTF-8, which the parser then refuses with its line.
        text->size += write_utf8(code, out + text->size);
    }
    return true;
}

bool cr_decode_text(const void *bytes, size_t size, Utf8Text *text, SceneError *error) {
    *text = (Utf8Text){.start = bytes, .size = size};
    if (size >= 2) {
        // JSON starts with an ASCII character, so a zero byte gives away UTF-16 that has no mark.
        const unsigned char *start = bytes;
        bool big_endian = start[0] == 0 || unit_at(start, true) == 0xFEFF;
        bool little_endian = start[1] == 0 || unit_at(start, false) == 0xFEFF;
        if (big_endian != little_endian && !convert_utf16(start, size, big_endian, text, error)) {
            return false;
        }
    }
    static const char mark[] = "\xEF\xBB\xBF";
    if (text->size >= strlen(mark) && memcmp(text->start, mark, strlen(mark)) == 0) {
        text->start += strlen(mark);
        text->size -= strlen(mark);
    }
    return true;
}

#include "base/utf8.h"

#include <locale.h>

void utf8_start(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

wint_t utf8_take(Slice *text) {
    wchar_t character = (unsigned char)text->data[0];
    size_t length = 1;
    if (character >= 0x80)
        length = mbrtowc(&character, text->data, text->length, &(mbstate_t){0});
    bool stray = length > 4 || character == 0 || character > 0x10FFFF;
    *text = slice_from(*text, stray ? 1 : length);
    return stray ? WEOF : (wint_t)character;
}

bool utf8_valid(Slice text) {
    // Nearly all text is ASCII, which this loop finds out many bytes at a time.
    unsigned char beyond_ascii = 0;
    for (size_t i = 0; i < text.length; i++)
        beyond_ascii |= (unsigned char)(text.data[i] | (text.data[i] - 1));
    if (beyond_ascii < 0x80)
        return true;
    while (text.length)
        if (utf8_take(&text) == WEOF)
            return false;
    return true;
}

bool utf8_require(Slice text, int64_t line, Error *error) {
    return utf8_valid(text) ||
           FAIL_AT(error, line,
                   "the text is not UTF-8: name its encoding, as in --encoding WINDOWS-1252");
}

const char *utf8_repaired(Arena *arena, Slice text) {
    Text repaired = {.arena = arena};
    while (text.length) {
        Slice character = text;
        bool stray = utf8_take(&text) == WEOF;
        character.length -= text.length;
        text_add(&repaired, stray ? slice(REPLACEMENT_CHARACTER) : character);
    }
    return text_string(&repaired);
}

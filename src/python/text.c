#include "python/text.h"

#include "base/file.h"
#include "python/coding.h"
#include "python/tokens/word.h"

#include <errno.h>
#include <iconv.h>

enum { LONGEST_CODING_SHOWN = 40 };

static bool convert(const char *coding, bool is_encoding, struct str content, struct buf *out,
                    struct error *error) {
    iconv_t converter = is_encoding ? iconv_open(coding, "UTF-8") : iconv_open("UTF-8", coding);
    if ((intptr_t)converter == -1)
        return error_set(error, "its coding, %.*s, is not known", LONGEST_CODING_SHOWN, coding);
    char *from = (char *)content.data;
    size_t left = content.len;
    bool is_stuck = false;
    for (bool is_done = false; !is_done && !is_stuck;) {
        size_t room = 2 * left + 16;
        char *to = buf_reserve(out, room);
        /* The last call, without input, gives a letter that was waiting for an accent. */
        is_done = !left;
        is_stuck = iconv(converter, is_done ? NULL : &from, &left, &to, &room) == (size_t)-1 &&
                   errno != E2BIG;
        out->len = (size_t)(to - out->data);
    }
    iconv_close(converter);
    return !is_stuck || error_set(error, "byte %zu is not valid in its coding, %.*s",
                                  content.len - left, LONGEST_CODING_SHOWN, coding);
}

static struct str copy_with_plain_line_ends(struct arena *arena, struct str content) {
    char *text = arena_cstr(arena, content);
    char *to = memchr(text, '\r', content.len);
    if (!to)
        return (struct str){text, content.len};
    for (const char *from = to; from < text + content.len; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
    return (struct str){text, (size_t)(to - text)};
}

static bool is_in_word(char c) {
    return word_has_ascii(c) || (unsigned char)c >= 0x80 || c == '\\';
}

/* Strings count too, since they may be annotations. A run of escapes is one word. */
static bool is_within_limit(struct str text, struct error *error) {
    if (text.len <= TEXT_MOST_PIECES)
        return true;
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.data[i];
        bool is_space = c == ' ' || c == '\t' || c == '\n' || c == '\r';
        count += !is_space && !(i && is_in_word(c) && is_in_word(text.data[i - 1]));
    }
    return count <= TEXT_MOST_PIECES ||
           error_set(error, "it has %zu words and signs, and the limit is %d", count,
                     TEXT_MOST_PIECES);
}

#define MARK "\xef\xbb\xbf"

/* NULL for UTF-8. */
static const char *coding_of(struct arena *arena, struct str content) {
    struct str name =
        str_starts_with(content, STR(MARK)) ? (struct str){0} : coding_declared(content);
    return name.data ? coding_for_iconv(arena, name) : NULL;
}

struct str text_encode(struct arena *arena, struct str content, struct str text) {
    const char *coding = coding_of(arena, content);
    if (!coding)
        return text;
    struct buf converted = {0};
    struct str encoded = {0};
    if (convert(coding, true, text, &converted, &(struct error){0}))
        encoded = (struct str){arena_cstr(arena, buf_str(&converted)), converted.len};
    buf_release(&converted);
    return encoded;
}

bool text_decode(struct arena *arena, struct str content, struct str *text, struct error *error) {
    if (content.len > TEXT_LARGEST)
        return file_too_large(TEXT_LARGEST, error);
    if (!content.data)
        content = STR("");
    if (str_starts_with(content, STR("\xff\xfe")) || str_starts_with(content, STR("\xfe\xff")))
        return error_set(error, "it is in UTF-16, which Python does not read");
    const char *coding = coding_of(arena, content);
    if (str_starts_with(content, STR(MARK)))
        content = str_slice(content, strlen(MARK), content.len);
    struct buf converted = {0};
    bool is_decoded = !coding || convert(coding, false, content, &converted, error);
    if (coding)
        content = buf_str(&converted);
    is_decoded = is_decoded && is_within_limit(content, error);
    if (is_decoded)
        *text = copy_with_plain_line_ends(arena, content);
    buf_release(&converted);
    return is_decoded;
}

bool text_read(struct arena *arena, const char *path, struct str *text, struct error *error) {
    struct buf content = {0};
    bool is_read = file_read(path, TEXT_LARGEST, &content, error) &&
                   text_decode(arena, buf_str(&content), text, error);
    buf_release(&content);
    return is_read;
}

bool text_is_plain(struct str content) {
    /* Each byte-order mark starts with a byte that is not ASCII. */
    return !content.len ||
           ((unsigned char)content.data[0] < 0x80 && !coding_declared(content).data &&
            !memchr(content.data, '\r', content.len));
}

struct text_lines text_split(struct arena *arena, struct str text) {
    struct text_lines lines = {text};
    for (size_t at = 0; at < text.len;) {
        VEC_PUSH(arena, lines.starts, (uint32_t)at);
        const char *end = memchr(text.data + at, '\n', text.len - at);
        at = end ? (size_t)(end - text.data) + 1 : text.len;
    }
    return lines;
}

struct str text_line(const struct text_lines *lines, size_t number) {
    if (number < 1 || number > lines->starts.count)
        return (struct str){0};
    size_t end = number < lines->starts.count ? lines->starts.items[number] : lines->text.len;
    return str_slice(lines->text, lines->starts.items[number - 1],
                     end - (lines->text.data[end - 1] == '\n'));
}

/* The sign is rare, so this is much quicker than strstr(). */
const char *text_find_prompt(const char *text) {
    while ((text = strchr(text, '>')) && !cstr_starts_with(text, ">>> "))
        text++;
    return text;
}

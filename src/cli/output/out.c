#include "cli/output/out.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100, NARROWEST = 30 };

void out_init(struct out *out, FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    *out = (struct out){stream, .width = WIDEST};
    out->is_terminal = isatty(fileno(stream)) && !cstr_equal(getenv("TERM"), "dumb");
    out->has_colour = out->is_terminal && !(no_colour && *no_colour);
    struct winsize size;
    if (out->is_terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col &&
        size.ws_col < WIDEST)
        out->width = size.ws_col > NARROWEST ? size.ws_col : NARROWEST;
}

void out_release(struct out *out) {
    buf_release(&out->formatted);
    buf_release(&out->escaped);
}

static size_t width_of(struct utf8_char c) {
    if (utf8_is_printable(c))
        return utf8_width(c);
    return c.code == '\n' || c.code == '\r' || c.code == '\t' ? 2 : c.code < 0x100 ? 4 : 6;
}

size_t out_width(struct str text) {
    size_t width = utf8_plain_length(text);
    for (size_t at = width; at < text.len;) {
        struct utf8_char c = utf8_at(text, at);
        width += width_of(c);
        at += c.len;
    }
    return width;
}

size_t out_wider(size_t widest, const char *text) {
    size_t width = out_width(str_from(text));
    return width > widest ? width : widest;
}

void out_text(struct out *out, enum style style, struct str text) {
    static const char *const codes[] = {
        [BOLD] = "1", [DIM] = "2", [RED] = "31", [YELLOW] = "33", [GREEN] = "32", [CYAN] = "36"};
    bool is_styled = out->has_colour && style != PLAIN;
    if (!is_styled && text.len && utf8_plain_length(text) == text.len) {
        fwrite(text.data, 1, text.len, out->stream);
        out->column += text.len;
        return;
    }
    buf_clear(&out->escaped);
    if (is_styled)
        buf_format(&out->escaped, "\x1b[%sm", codes[style]);
    utf8_add_printable(&out->escaped, text);
    buf_add_cstr(&out->escaped, is_styled ? "\x1b[0m" : "");
    fputs(buf_cstr(&out->escaped), out->stream);
    out->column += out_width(text);
}

PRINTF_LIKE(3, 0)
static void put(struct out *out, enum style style, const char *format, va_list arguments) {
    buf_clear(&out->formatted);
    buf_vformat(&out->formatted, format, arguments);
    out_text(out, style, buf_str(&out->formatted));
}

void out_part(struct out *out, enum style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(out, style, format, arguments);
    va_end(arguments);
}

void out_line(struct out *out, enum style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put(out, style, format, arguments);
    va_end(arguments);
    out_end(out);
}

void out_end(struct out *out) {
    putc('\n', out->stream);
    out->column = 0;
    out->has_ended_line = true;
}

void out_pad(struct out *out, size_t column, size_t gap) {
    size_t count = column > out->column + gap ? column - out->column : gap;
    static const char spaces[] = "                                ";
    out->column += count;
    for (size_t some; count; count -= some) {
        some = count < strlen(spaces) ? count : strlen(spaces);
        fwrite(spaces, 1, some, out->stream);
    }
}

void out_wrap(struct out *out, enum style style, size_t indent, const char *text) {
    out_pad(out, indent, 0);
    for (bool is_first = true; *text; is_first = false) {
        struct str word = {text, strcspn(text, " ")};
        if (!is_first && out->column + 1 + out_width(word) > out->width) {
            out_end(out);
            out_pad(out, indent, 0);
        } else if (!is_first) {
            out_pad(out, 0, 1);
        }
        out_text(out, style, word);
        text += word.len + strspn(text + word.len, " ");
    }
    out_end(out);
}

struct number_text out_count(long long number, const char *noun) {
    char digits[24];
    int len = snprintf(digits, sizeof digits, "%lld", number);
    struct number_text result = {0};
    size_t at = 0;
    for (int i = 0; i < len; i++) {
        if (i > 0 && (len - i) % 3 == 0)
            result.text[at++] = ',';
        result.text[at++] = digits[i];
    }
    if (noun)
        snprintf(result.text + at, sizeof result.text - at, " %s%s", noun, number == 1 ? "" : "s");
    return result;
}

void out_code(struct out *out, enum style style, struct str line) {
    for (const char *tab; line.len && (tab = memchr(line.data, '\t', line.len));) {
        size_t len = (size_t)(tab - line.data);
        out_text(out, style, str_slice(line, 0, len));
        fputc('\t', out->stream);
        line = str_slice(line, len + 1, line.len);
    }
    out_text(out, style, line);
}

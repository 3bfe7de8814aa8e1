#include "project/ini.h"

#include "base/file.h"
#include "base/utf8.h"

#include <errno.h>
#include <ini.h>

enum { LARGEST_FILE = 16 << 20 };

/* inih cuts long lines and names, and hides a section that has no keys. So it is shown only the
 * start of each line, and the text is taken from the line itself. */
struct reading {
    struct arena *arena;
    struct ini_sections *sections;
    struct str rest, line;
    int number;
    size_t key_indent;
    bool has_key, continues;
};

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\f';
}

static struct str trim(struct str text) {
    while (text.len && is_blank(text.data[0]))
        text = str_slice(text, 1, text.len);
    while (text.len && is_blank(text.data[text.len - 1]))
        text.len--;
    return text;
}

static struct str take_line(struct str *rest) {
    size_t len = strcspn(rest->data, "\r\n");
    struct str line = str_slice(*rest, 0, len);
    size_t ending = str_starts_with(str_slice(*rest, len, rest->len), STR("\r\n")) ? 2 : 1;
    *rest = str_slice(*rest, len < rest->len ? len + ending : len, rest->len);
    return line;
}

static bool open_section(struct reading *reading) {
    const char *end = memchr(reading->line.data, ']', reading->line.len);
    if (reading->line.data[0] != '[' || !end)
        return false;
    struct str name = trim(str_slice(reading->line, 1, (size_t)(end - reading->line.data)));
    VEC_PUSH(reading->arena, *reading->sections,
             (struct ini_section){arena_cstr(reading->arena, name), reading->number});
    reading->has_key = false;
    return true;
}

static char *show_line(char *room, int size, void *context) {
    struct reading *reading = context;
    if (!reading->rest.len)
        return NULL;
    struct str whole = take_line(&reading->rest);
    reading->line = trim(whole);
    reading->number++;
    size_t indent = (size_t)(reading->line.data - whole.data);
    reading->continues = reading->has_key && indent > reading->key_indent;
    int most = size - (int)sizeof " \r\n";
    int len = reading->line.len < (size_t)most ? (int)reading->line.len : most;
    if (len && !reading->continues && open_section(reading))
        snprintf(room, (size_t)size, "[]\n");
    else
        snprintf(room, (size_t)size, "%s%.*s\n", reading->continues ? " " : "", len,
                 reading->line.data);
    if (len && !reading->continues && !strchr("#;", reading->line.data[0]))
        reading->key_indent = indent;
    return room;
}

static int take_value(void *context, const char *unused_section, const char *name,
                      const char *unused_value) {
    (void)unused_section;
    (void)unused_value;
    struct reading *reading = context;
    struct arena *arena = reading->arena;
    if (!reading->sections->count || !name[0])
        return false;
    struct ini_section *section = &reading->sections->items[reading->sections->count - 1];
    struct str value = reading->line;
    if (!reading->continues) {
        struct buf lower = {0};
        utf8_add_lower(&lower, str_from(name));
        VEC_PUSH(arena, section->keys,
                 (struct ini_key){arena_cstr(arena, buf_str(&lower)), reading->number});
        buf_release(&lower);
        value = trim(str_slice(value, strcspn(value.data, "=:") + 1, value.len));
        reading->has_key = true;
    }
    if (value.len)
        VEC_PUSH(arena, section->keys.items[section->keys.count - 1].lines,
                 (struct ini_text){arena_cstr(arena, value), reading->number});
    return true;
}

bool ini_read(struct arena *arena, struct str text, struct ini_sections *sections,
              struct error *error) {
    *sections = (struct ini_sections){0};
    struct reading reading = {arena, sections, str_from(arena_cstr(arena, text))};
    int line = ini_parse_stream(show_line, &reading, take_value, &reading);
    if (!line)
        return true;
    if (!sections->count || line < sections->items[0].line)
        return error_set(error, "%d: expected a [section] first", line);
    return error_set(error, "%d: expected [section], key = value, or an indented line of a value",
                     line);
}

bool ini_load(struct arena *arena, const char *path, struct str *text, struct error *error) {
    *text = (struct str){0};
    struct buf bytes = {0};
    struct error cause = {0};
    bool ok = true;
    if (!file_read(path, LARGEST_FILE, &bytes, &cause)) {
        ok = errno == ENOENT || errno == ENOTDIR || error_set(error, "%s", cause.message);
    } else if (strlen(buf_cstr(&bytes)) < bytes.len) {
        ok = error_set(error, "it holds NUL bytes, as UTF-16 does. Save it as UTF-8");
    } else {
        const char *start = buf_cstr(&bytes);
        start += cstr_starts_with(start, "\xef\xbb\xbf") ? 3 : 0;
        *text = str_from(arena_strdup(arena, start));
    }
    buf_release(&bytes);
    return ok;
}

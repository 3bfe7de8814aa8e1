#include "python/names.h"

#include "base/macros.h"
#include "python/tokens/word.h"

#include <ctype.h>

bool name_is_special(struct str name) {
    return name.len > 4 && str_starts_with(name, STR("__")) && str_ends_with(name, STR("__"));
}

bool name_is_private(struct str name) {
    return str_starts_with(name, STR("_")) && !name_is_special(name);
}

bool name_fills_container(struct str name) {
    return str_equal(name, STR("append")) || str_equal(name, STR("add")) ||
           str_equal(name, STR("insert")) || str_equal(name, STR("extend")) ||
           str_equal(name, STR("update")) || str_equal(name, STR("setdefault"));
}

bool name_has_private_part(const char *dotted) {
    for (struct str rest = str_from(dotted); rest.data; rest = name_parent(rest))
        if (name_is_private(str_after_last(rest, '.')))
            return true;
    return false;
}

bool name_is_within(const char *dotted, const char *package) {
    size_t len = strlen(package);
    return strncmp(dotted, package, len) == 0 && (dotted[len] == '\0' || dotted[len] == '.');
}

bool name_shares_top(const char *a, const char *b) {
    return str_equal((struct str){a, strcspn(a, ".")}, (struct str){b, strcspn(b, ".")});
}

bool name_is_init_file(const char *file) {
    return cstr_starts_with(file, "__init__.py");
}

size_t name_part_count(const char *dotted) {
    size_t count = 1;
    for (; *dotted; dotted++)
        count += *dotted == '.';
    return count;
}

const char *name_last_part(const char *dotted) {
    const char *dot = strrchr(dotted, '.');
    return dot ? dot + 1 : dotted;
}

struct str name_join(struct arena *arena, struct str parent, struct str name) {
    size_t len = parent.len + 1 + name.len;
    char *text = ARENA_ARRAY(arena, char, len + 1);
    memcpy(text, parent.data, parent.len);
    text[parent.len] = '.';
    memcpy(text + parent.len + 1, name.data, name.len);
    return (struct str){text, len};
}

struct str name_parent(struct str dotted) {
    size_t last = str_after_last(dotted, '.').len;
    return last == dotted.len ? (struct str){0} : str_slice(dotted, 0, dotted.len - last - 1);
}

bool name_may_have(char c) {
    return c == '_' || (unsigned char)c >= 0x80 || isalnum((unsigned char)c);
}

struct str name_next_in(struct str text, size_t *at) {
    while (*at < text.len && !name_may_have(text.data[*at]))
        ++*at;
    size_t start = *at;
    for (; *at < text.len; ++*at) {
        bool is_joint = (text.data[*at] == '.' || text.data[*at] == ':') && *at + 1 < text.len &&
                        name_may_have(text.data[*at + 1]);
        if (!is_joint && !name_may_have(text.data[*at]))
            break;
    }
    return start < *at ? str_slice(text, start, *at) : (struct str){0};
}

const char *name_with_dots(struct arena *arena, struct str name) {
    char *copy = arena_cstr(arena, name);
    for (char *colon = copy; (colon = strchr(colon, ':'));)
        *colon = '.';
    return copy;
}

static bool is_in_identifier(struct str text, size_t at) {
    return at < text.len && word_has_ascii(text.data[at]);
}

/* An escape such as \n or \x08 also ends the word before. */
size_t name_find(struct str text, struct str word, size_t start) {
    for (size_t at = start; (at = str_find(text, word, at)) != SIZE_MAX; at++) {
        bool follows_escape = (at >= 2 && text.data[at - 2] == '\\') ||
                              (at >= 4 && text.data[at - 4] == '\\' && text.data[at - 3] == 'x');
        if ((follows_escape || !is_in_identifier(text, at - 1)) &&
            !is_in_identifier(text, at + word.len))
            return at;
    }
    return SIZE_MAX;
}

bool name_is_class_machinery(struct str name) {
    static const char *const names[] = {
        "__abstractmethods__",
        "__annotations__",
        "__class_getitem__",
        "__dict__",
        "__doc__",
        "__init__",
        "__module__",
        "__new__",
        "__slots__",
        "__subclasshook__",
        "__weakref__",
    };
    if (!name_is_special(name))
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_equal(name, str_from(names[i])))
            return true;
    return false;
}

#include "indexer/rows/rows.h"

#include "base/utf8.h"

#include <stdlib.h>

/* Reads up to two numbers from the end of "path:line:column:end_line:end_column". */
static void read_position(const char *start, const char *end, struct diagnostic *diagnostic) {
    diagnostic->line = diagnostic->column = -1;
    for (int i = 0; i < 4; i++) {
        const char *digits = end;
        while (digits > start && digits[-1] >= '0' && digits[-1] <= '9')
            digits--;
        if (digits == end || digits == start || digits[-1] != ':')
            return;
        diagnostic->column = diagnostic->line > 0 ? diagnostic->line - 1 : -1;
        diagnostic->line = strtol(digits, NULL, 10);
        end = digits - 1;
    }
}

/* Reads "path:line: severity: message  [code]". Returns false for a line of --pretty's excerpts. */
static bool parse_printed(const char *text, struct diagnostic *diagnostic) {
    const char *error = strstr(text, ": error: ");
    const char *note = strstr(text, ": note: ");
    const char *mark = error && (!note || error < note) ? error : note;
    if (!mark || text[0] == ' ')
        return false;
    read_position(text, mark, diagnostic);
    diagnostic->severity = mark == error ? STR("error") : STR("note");
    struct str message = str_from(mark + diagnostic->severity.len + strlen(": : "));
    struct str code = str_after_last(message, '[');
    struct str before = str_slice(message, 0, message.len - code.len);
    if (str_ends_with(before, STR("  [")) && str_ends_with(code, STR("]"))) {
        diagnostic->code = str_slice(code, 0, code.len - 1);
        message.len = before.len - strlen("  [");
    }
    diagnostic->message = message;
    return true;
}

void rows_from_diagnostics(const struct meta *meta, struct arena *arena, struct meta_rows *rows) {
    VEC_EACH (const struct diagnostic, stored, meta->diagnostics) {
        struct diagnostic row = {
            .line = stored->line,
            .column = stored->column,
            .severity = utf8_storable(arena, stored->severity),
            .message = utf8_storable(arena, stored->message),
            .code = utf8_storable(arena, stored->code),
        };
        if (!stored->printed.data ||
            parse_printed(utf8_storable(arena, stored->printed).data, &row))
            VEC_PUSH(arena, rows->diagnostics, row);
    }
}

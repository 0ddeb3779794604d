/* Splits a trace's text into lines and cells. */
#include "playtest/trace/cells.h"

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_padding(char c) {
    return c == ' ' || c == '\t';
}

bool trace_skip(trace_span *text, const char *prefix) {
    const char *at = text->at;
    for (; *prefix; prefix++, at++) {
        if (at == text->end) return false;
        int lower = *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at;
        if (lower != *prefix) return false;
    }
    text->at = at;
    return true;
}

/* Spreadsheets also pad with the no-break space: C2 A0 in UTF-8, and A0 in Windows-1252. */
trace_span trace_trim(trace_span text) {
    while (text.at < text.end) {
        if (is_padding(*text.at) || is_line_end(*text.at) || *text.at == '\xA0') {
            text.at++;
        } else if (is_padding(text.end[-1]) || is_line_end(text.end[-1])) {
            text.end--;
        } else if (text.end[-1] == '\xA0') {
            text.end--;
            if (text.end[-1] == '\xC2') text.end--;
        } else if (!trace_skip(&text, "\xC2\xA0")) {
            break;
        }
    }
    return text;
}

static bool take_line_end(trace_input *input) {
    bool carriage_return = trace_skip(&input->rest, "\r");
    bool ended = trace_skip(&input->rest, "\n") || carriage_return;
    if (ended) input->line++;
    return ended;
}

trace_span trace_take_line(trace_input *input) {
    trace_span *rest = &input->rest;
    const char *start = rest->at;
    while (rest->at < rest->end && !is_line_end(*rest->at)) rest->at++;
    trace_span line = {start, rest->at};
    take_line_end(input);
    return line;
}

/* Takes up to and past the closing quote. Doubled quotes stay doubled: no number has any. */
static bool take_quoted(trace_input *input, trace_span *cell) {
    trace_span *rest = &input->rest;
    cell->at = rest->at;
    while (rest->at < rest->end) {
        cell->end = rest->at;
        if (trace_skip(rest, "\"\"") || take_line_end(input)) continue;
        if (*rest->at++ == '"') return true;
    }
    return false;
}

static trace_span take_plain(trace_span *rest, char separator) {
    const char *start = rest->at;
    while (rest->at < rest->end && *rest->at != separator && !is_line_end(*rest->at)) rest->at++;
    return (trace_span){start, rest->at};
}

trace_cell_end trace_take_cell(trace_input *input, char separator, trace_span *cell) {
    trace_span *rest = &input->rest;
    while (trace_skip(rest, " ")) continue;
    if (trace_skip(rest, "\"")) {
        if (!take_quoted(input, cell)) return TRACE_BAD_QUOTE;
        trace_span after = trace_trim(take_plain(rest, separator));
        if (after.at < after.end) return TRACE_BAD_QUOTE;
    } else {
        *cell = take_plain(rest, separator);
    }
    *cell = trace_trim(*cell);
    if (rest->at == rest->end || take_line_end(input)) return TRACE_LAST;
    rest->at++;
    return TRACE_MORE;
}

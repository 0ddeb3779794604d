/* Reads a trace from CSV, in the many forms that spreadsheets and logging code write it. */
#include "playtest/trace.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/vec.h"
#include "playtest/files.h"

/* ---- The text being read, and refusals ---- */

typedef struct span {
    const char *at, *end;
} span;

typedef struct reader {
    const char *name; /* The file's name, for messages. */
    message_text *why;
    span rest;   /* The text that is still to be read. */
    size_t line; /* The line on which `rest` starts, counted from 1. */
    trace_format format;
} reader;

/* Writes the message and returns false. A `line` of 0 blames the whole file. */
LIKE_PRINTF(3) static bool refuse(const reader *input, size_t line, const char *format, ...) {
    enum { NAME_BYTES = 700 }; /* A longer path is cut short, to leave room for the cause. */
    message_text cause;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);

    char place[24] = "";
    if (line > 0) print_to(place, sizeof place, ":%zu", line);
    return fail(input->why, "%.*s%s: %s", NAME_BYTES, input->name, place, cause.text);
}

typedef struct cell_excerpt {
    char text[48];
} cell_excerpt;

/* The start of a cell, made safe to show on a terminal. */
static cell_excerpt excerpt_of(span cell) {
    cell_excerpt excerpt = {{0}};
    size_t size = 0;
    for (; cell.at < cell.end && size < sizeof excerpt.text - sizeof "..."; cell.at++) {
        bool printable = *cell.at >= ' ' && *cell.at <= '~';
        excerpt.text[size++] = (char)(printable ? *cell.at : '?');
    }
    if (cell.at < cell.end) memcpy(excerpt.text + size, "...", sizeof "...");
    return excerpt;
}

/* ---- Lines and cells ---- */

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_padding(char c) {
    return c == ' ' || c == '\t';
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Takes `prefix` off the start of the text, if it is there in either case. The prefix ends at its
 * first `stop`, if it has one. */
static inline bool skip_until(span *text, const char *prefix, char stop) {
    const char *at = text->at;
    for (; *prefix && *prefix != stop; prefix++, at++)
        if (at == text->end || lower(*at) != lower(*prefix)) return false;
    text->at = at;
    return true;
}

static inline bool skip(span *text, const char *prefix) {
    return skip_until(text, prefix, '\0');
}

/* What follows the first comma in a list, or NULL. */
static const char *next_item(const char *list) {
    const char *comma = strchr(list, ',');
    return comma ? comma + 1 + strspn(comma + 1, " ") : NULL;
}

static bool is_listed(span text, const char *list) {
    for (; list; list = next_item(list)) {
        span rest = text;
        if (skip_until(&rest, list, ',') && rest.at == rest.end) return true;
    }
    return false;
}

/* Spreadsheets also pad with the no-break space: C2 A0 in UTF-8, and A0 in Windows-1252. */
static span trim(span text) {
    while (text.at < text.end) {
        if (is_padding(*text.at) || is_line_end(*text.at) || *text.at == '\xA0') {
            text.at++;
        } else if (is_padding(text.end[-1]) || is_line_end(text.end[-1])) {
            text.end--;
        } else if (text.end[-1] == '\xA0') {
            text.end--;
            if (text.end[-1] == '\xC2') text.end--;
        } else if (!skip(&text, "\xC2\xA0")) {
            break;
        }
    }
    return text;
}

static bool take_line_end(reader *input) {
    bool carriage_return = skip(&input->rest, "\r");
    bool ended = skip(&input->rest, "\n") || carriage_return;
    if (ended) input->line++;
    return ended;
}

static span take_line(reader *input) {
    span *rest = &input->rest;
    const char *start = rest->at;
    while (rest->at < rest->end && !is_line_end(*rest->at)) rest->at++;
    span line = {start, rest->at};
    take_line_end(input);
    return line;
}

/* Takes a quoted cell and its closing quote. Doubled quotes are left doubled, since a cell that
 * holds a quote is never a number. */
static bool take_quoted(reader *input, span *cell) {
    span *rest = &input->rest;
    cell->at = rest->at;
    while (rest->at < rest->end) {
        cell->end = rest->at;
        if (skip(rest, "\"\"") || take_line_end(input)) continue;
        if (*rest->at++ == '"') return true;
    }
    return false;
}

static span take_plain(span *rest, char separator) {
    const char *start = rest->at;
    while (rest->at < rest->end && *rest->at != separator && !is_line_end(*rest->at)) rest->at++;
    return (span){start, rest->at};
}

typedef enum cell_end { MORE_CELLS, LAST_CELL, BAD_QUOTE } cell_end;

/* Takes one cell, without its quotes and padding. A separator of ' ' matches any run of spaces. */
static cell_end take_cell(reader *input, char separator, span *cell) {
    span *rest = &input->rest;
    while (skip(rest, " ")) continue;
    if (skip(rest, "\"")) {
        if (!take_quoted(input, cell)) return BAD_QUOTE;
        span after = trim(take_plain(rest, separator));
        if (after.at < after.end) return BAD_QUOTE;
    } else {
        *cell = take_plain(rest, separator);
    }
    *cell = trim(*cell);
    if (rest->at == rest->end || take_line_end(input)) return LAST_CELL;
    rest->at++;
    return MORE_CELLS;
}

/* ---- Numbers ---- */

enum {
    MAX_CHARACTERS = 400, /* printf's %f never writes this many for a double. */
    MAX_EXPONENT = 99999  /* This overflows any double, and is far from overflowing an int. */
};

typedef struct cell_number {
    double value;
    char mark;      /* The decimal mark that was used: '.', ',' or 0 for none. */
    bool ambiguous; /* The mark might instead be grouping thousands, as in 1,234. */
} cell_number;

static bool at_digit(span text) {
    return text.at < text.end && *text.at >= '0' && *text.at <= '9';
}

static bool at_mark(span text) {
    return text.at < text.end && (*text.at == '.' || *text.at == ',');
}

/* Takes any sign, and returns true if it is a minus. Word processors write a minus as U+2212. */
static bool take_sign(span *text) {
    if (skip(text, "+")) return false;
    return skip(text, "-") || skip(text, "\xE2\x88\x92");
}

static int take_digits(span *text, char *out) {
    int count = 0;
    while (at_digit(*text)) out[count++] = *text->at++;
    return count;
}

/* Takes the groups of three digits in a number such as 1,234.5 or 1 234, and counts their digits.
 * A lone "1,234" or "1.234" is left alone, to be read as decimals. */
static int take_thousands(span *text, char *out) {
    static const char *const group_marks[] = {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF"};
    for (size_t i = 0; i < sizeof group_marks / sizeof *group_marks; i++) {
        span taken = *text, next = *text;
        int count = 0;
        while (skip(&next, group_marks[i]) && take_digits(&next, out + count) == 3) {
            count += 3;
            taken = next;
        }
        if (count == 0) continue;
        if (at_mark(*text) && !at_mark(taken)) return 0;
        if (at_mark(taken) && *taken.at == *text->at) return 0;
        *text = taken;
        return count;
    }
    return 0;
}

static bool take_exponent(span *text, int *exponent) {
    if (!skip(text, "e")) return true;
    bool negative = take_sign(text);
    if (!at_digit(*text)) return false;
    for (; at_digit(*text); text->at++)
        if (*exponent < MAX_EXPONENT) *exponent = *exponent * 10 + (*text->at - '0');
    if (negative) *exponent = -*exponent;
    return true;
}

/* Returns NULL, or what is wrong with the cell as the end of a sentence. "123.45" is passed to
 * strtod as "12345e-2", so that the locale's decimal mark cannot matter. */
static const char *parse_number(span cell, cell_number *number) {
    if (cell.end - cell.at > MAX_CHARACTERS) return "is too long for a number";
    char digits[MAX_CHARACTERS + 16];
    *number = (cell_number){0};

    bool negative = take_sign(&cell);
    int whole = take_digits(&cell, digits);
    if (whole >= 1 && whole <= 3) whole += take_thousands(&cell, digits + whole);
    if (at_mark(cell)) number->mark = *cell.at++;
    int fraction = take_digits(&cell, digits + whole);
    if (whole + fraction == 0) return "is not a number";
    if (at_mark(cell)) return "has more than one decimal mark";
    number->ambiguous =
        cell.at == cell.end && fraction == 3 && whole >= 1 && whole <= 3 && digits[0] != '0';

    int exponent = 0;
    if (!take_exponent(&cell, &exponent) || cell.at < cell.end) return "is not a number";
    print_to(digits + whole + fraction, 16, "e%d", exponent - fraction);
    double size = strtod(digits, NULL);
    number->value = negative ? -size : size;
    return size <= AIM_HUGE ? NULL : "is beyond 1e50";
}

/* ---- The header ---- */

enum {
    MAX_TITLE_LINES = 1000,
    MAX_HEADER_RUN_ON = 8192 /* The bytes by which a header may run on past its first line. */
};

/* The first NUMBER_FIELDS are numbers. FIELD_WHO tells one player's rows from another's. */
enum { FIELD_T, FIELD_X, FIELD_Y, FIELD_Z, FIELD_WHO, FIELD_COUNT, NUMBER_FIELDS = FIELD_WHO };
static const char field_letters[] = "txyz";

/* A column with a field's first name wins over one with a second name, which is then ignored. */
typedef enum naming { UNNAMED, SECOND_NAME, FIRST_NAME } naming;

static const char *const usual_names[FIELD_COUNT][FIRST_NAME + 1] = {
    {[FIRST_NAME] = "t,time", [SECOND_NAME] = "timestamp"},
    {[FIRST_NAME] = "x", [SECOND_NAME] = "pos_x,posx,pos.x,position_x,positionx,position.x"},
    {[FIRST_NAME] = "y", [SECOND_NAME] = "pos_y,posy,pos.y,position_y,positiony,position.y"},
    {[FIRST_NAME] = "z", [SECOND_NAME] = "pos_z,posz,pos.z,position_z,positionz,position.z"},
    {[FIRST_NAME] = "player,player_id,playerid,player_name,playername",
     [SECOND_NAME] = "id,entity,entity_id"},
};

typedef struct header_field {
    size_t column; /* Counted from 1, or 0 if the field has none. */
    naming named;
    bool repeated;   /* Another column has as good a name for it. */
    span name, unit; /* The unit is what stands in brackets after the name. */
} header_field;

typedef struct trace_header {
    span text; /* From the line's start to where the text continues after this header. */
    char separator;
    size_t cells;
    header_field fields[FIELD_COUNT];
} trace_header;

static const char separators[] = ",;\t| ";

/* A line that might be the header, as it reads when split by one of the separators. */
typedef struct candidate {
    trace_header header;
    size_t line, next_line;
    int found; /* How many of t, x and y the line names. */
    int words; /* How many of its cells start with a letter. */
} candidate;

/* Whether a cell such as "X" or "time (s)" has the name, which ends at any `stop`. */
static bool has_name(span cell, const char *name, char stop, header_field *field) {
    span rest = cell;
    if (!skip_until(&rest, name, stop) || rest.at == cell.at) return false;
    field->name = (span){cell.at, rest.at};
    field->unit = rest = trim(rest);
    if (rest.at == rest.end) return true;
    bool opens = *rest.at == '(' || *rest.at == '[';
    if (!opens || (rest.end[-1] != ')' && rest.end[-1] != ']')) return false;
    field->unit = trim((span){rest.at + 1, rest.end - 1});
    return true;
}

/* The list of --columns from this field's name on, or NULL if it has no name for the field. */
static const char *given_name(const trace_format *format, int field) {
    const char *name = format->columns;
    for (int i = 0; name && i < field; i++) name = next_item(name);
    return name;
}

static naming naming_of(span cell, int field, const trace_format *format, header_field *out) {
    if (field == FIELD_WHO && format->by)
        return has_name(cell, format->by, '\0', out) ? FIRST_NAME : UNNAMED;
    if (field != FIELD_WHO && format->columns) {
        const char *name = given_name(format, field);
        return name && has_name(cell, name, ',', out) ? FIRST_NAME : UNNAMED;
    }
    for (int named = FIRST_NAME; named > UNNAMED; named--)
        for (const char *name = usual_names[field][named]; name; name = next_item(name))
            if (has_name(cell, name, ',', out)) return (naming)named;
    return UNNAMED;
}

static void add_column(trace_header *header, span cell, const trace_format *format) {
    header->cells++;
    for (int field = 0; field < FIELD_COUNT; field++) {
        header_field *best = &header->fields[field], next = {.column = header->cells};
        next.named = naming_of(cell, field, format, &next);
        if (next.named > best->named) {
            *best = next;
        } else if (next.named != UNNAMED && next.named == best->named) {
            best->repeated = true;
        }
    }
}

static candidate read_candidate(span text, size_t line, char separator,
                                const trace_format *format) {
    candidate c = {.header.separator = separator, .line = line};
    reader input = {.rest = text, .line = line};
    for (cell_end end = MORE_CELLS; end == MORE_CELLS;) {
        span cell;
        end = take_cell(&input, separator, &cell);
        if (end == BAD_QUOTE) break;
        c.words += cell.at < cell.end && lower(*cell.at) >= 'a' && lower(*cell.at) <= 'z';
        add_column(&c.header, cell, format);
    }
    header_field *fields = c.header.fields;
    for (int field = FIELD_T; field <= FIELD_Y; field++) c.found += fields[field].column > 0;
    /* Beside x and y, a pos_z is the height of something else. */
    if (fields[FIELD_Z].named < fields[FIELD_X].named) fields[FIELD_Z] = (header_field){0};
    c.header.text = (span){text.at, input.rest.at};
    c.next_line = input.line;
    return c;
}

static bool is_complete(const candidate *c) {
    return c->found == 3;
}

/* Refuses a comment that gives a version of the format which this reader does not know. */
static bool check_version(const reader *input, size_t line, span comment) {
    if (!skip(&comment, "aimkit trace ")) return true;
    comment = trim(comment);
    span digits = {comment.at, comment.at};
    while (digits.end < comment.end && *digits.end >= '0' && *digits.end <= '9') digits.end++;
    cell_number version;
    if (digits.at == digits.end) return true;
    if (!parse_number(digits, &version) && version.value <= TRACE_VERSION) return true;
    return refuse(input, line,
                  "this is a version %s trace, and aimkit %s reads version %d; upgrade",
                  excerpt_of(digits).text, AIM_VERSION, TRACE_VERSION);
}

static short_text list_columns(const trace_header *header) {
    enum { LONGEST = 400 };
    short_text list = {""};
    reader input = {.rest = header->text};
    span cell;
    for (cell_end end = MORE_CELLS; end == MORE_CELLS;) {
        end = take_cell(&input, header->separator, &cell);
        if (end == BAD_QUOTE) break;
        if (strlen(list.text) > LONGEST) return formatted("%s, ...", list.text);
        list = formatted("%s%s%s", list.text, *list.text ? ", " : "", excerpt_of(cell).text);
    }
    return list;
}

static bool check_columns(const reader *input, const candidate *c) {
    static const char remedy[] = "give --columns=TIME,X,Y[,HEIGHT] with the names to read";
    const trace_format *format = &input->format;
    if (c->found + c->words == 0)
        return refuse(input, 1, "no header; a trace needs a line such as t,x,y above its numbers");
    for (int field = 0; field < NUMBER_FIELDS; field++) {
        const char *given = given_name(format, field),
                   *name = given ? given : &field_letters[field];
        int size = given ? (int)strcspn(given, ",") : 1;
        if (c->header.fields[field].column == 0 && (given || field != FIELD_Z))
            return refuse(input, c->line, "the header has no column %.*s, only %s; %s", size, name,
                          list_columns(&c->header).text, remedy);
        if (c->header.fields[field].repeated)
            return refuse(input, c->line,
                          "the header has two columns for %.*s among %s; rename one, or %s", size,
                          name, list_columns(&c->header).text, remedy);
    }
    return !format->by || c->header.fields[FIELD_WHO].column > 0 ||
           refuse(input, c->line, "the header has no column %s for --by, only %s", format->by,
                  list_columns(&c->header).text);
}

/* Tells units of length apart. It is 0 for any other text in brackets, such as "east". */
static size_t length_unit_of(span unit) {
    static const char *const units[] = {"m,metres,meters", "cm",        "mm",       "km",
                                        "ft,feet",         "in,inches", "px,pixels"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (is_listed(unit, units[i])) return i + 1;
    return 0;
}

static bool check_units(const reader *input, const candidate *c) {
    const header_field *fields = c->header.fields;
    span time = fields[FIELD_T].unit;
    if (input->format.per_second == 0 && time.at < time.end &&
        !is_listed(time, "s,sec,secs,seconds"))
        return refuse(input, c->line,
                      "the time is in \"%s\", not seconds; give its unit, as in --time-unit=ms",
                      excerpt_of(time).text);
    for (const header_field *a = fields + FIELD_X; a < fields + FIELD_Z; a++) {
        for (const header_field *b = a + 1; b <= fields + FIELD_Z; b++) {
            size_t one = length_unit_of(a->unit), other = length_unit_of(b->unit);
            if (one == 0 || other == 0 || one == other) continue;
            return refuse(input, c->line,
                          "%s is in \"%s\" but %s is in \"%s\"; use one unit for both",
                          excerpt_of(a->name).text, excerpt_of(a->unit).text,
                          excerpt_of(b->name).text, excerpt_of(b->unit).text);
        }
    }
    return true;
}

/* The candidate with the highest rank is the header. Naming all of t, x and y counts most. Next,
 * any other separator beats the space, which would match a title such as "x and y by time". Last, a
 * plain line beats a comment; comments are tried at all because NumPy writes its header as one. */
static int rank_of(const candidate *c, bool commented) {
    if (!is_complete(c)) return c->found;
    return c->found + (commented ? 0 : 1) + (c->header.separator == ' ' ? 0 : 2);
}

/* Of the lines that are no header, the one with the most words is the one to list in a refusal. */
static bool is_better(const candidate *c, bool commented, const candidate *best, int best_rank) {
    int rank = rank_of(c, commented);
    if (rank != best_rank || is_complete(c)) return rank > best_rank;
    return !commented && c->header.separator != ' ' && c->words > best->words;
}

/* A line that lacks a column is split as the row below it is, for the refusal to list. */
static candidate split_as_rows(candidate c, reader below) {
    span row = {0};
    while (below.rest.at < below.rest.end && (row.at == row.end || *row.at == '#'))
        row = trim(take_line(&below));
    for (const char *separator = separators; *separator; separator++) {
        candidate split = read_candidate(c.header.text, c.line, *separator, &below.format);
        size_t cells = read_candidate(row, below.line, *separator, &below.format).header.cells;
        if (cells > 1 && split.header.cells > 1) return split;
    }
    return c;
}

/* Finds the header below any title, and leaves the input at the line after the header. */
static bool take_header(reader *input, trace_header *header) {
    enum { TOP_RANK = 3 + 1 + 2 }; /* The most that rank_of gives. */
    candidate best = {0};
    int best_rank = 0;
    reader scan = *input;
    while (scan.rest.at < scan.rest.end && scan.line <= MAX_TITLE_LINES && best_rank < TOP_RANK) {
        size_t line = scan.line;
        span text = take_line(&scan);
        bool commented = skip(&text, "#") || skip(&text, "\"# ");
        if (commented && !check_version(input, line, trim(text))) return false;
        /* A quoted cell may hold line breaks, and so take the header past this line. */
        size_t below = (size_t)(scan.rest.end - text.end);
        if (!commented) text.end += below < MAX_HEADER_RUN_ON ? below : MAX_HEADER_RUN_ON;
        for (const char *separator = separators; *separator; separator++) {
            candidate c = read_candidate(text, line, *separator, &input->format);
            if (c.next_line > scan.line && !is_complete(&c)) continue;
            if (!is_better(&c, commented, &best, best_rank)) continue;
            best = c;
            best_rank = rank_of(&c, commented);
            *input = scan;
            if (c.next_line <= scan.line) continue;
            input->rest.at = c.header.text.end;
            input->line = c.next_line;
        }
    }
    if (!is_complete(&best)) best = split_as_rows(best, *input);
    *header = best.header;
    return check_columns(input, &best) && check_units(input, &best);
}

/* ---- The rows ---- */

typedef struct row_text {
    size_t line;
    size_t filled; /* The last column that has text in it, or 0 for a blank row. */
    span cell[FIELD_COUNT];
} row_text;

/* The file's decimal mark, as far as the numbers that have been read can tell. */
typedef struct decimal_mark {
    char mark;
    bool certain; /* Some number has used the mark where it cannot be grouping thousands. */
    size_t first_line;
    span first; /* The first cell that had the mark, for messages. */
} decimal_mark;

/* A spreadsheet's #N/A, #REF! or #NAME? stands for a number, and must not pass for a comment. */
static bool is_spreadsheet_error(span text) {
    static const char *const errors[] = {"#n/a",  "#div/0!", "#value!", "#ref!",
                                         "#num!", "#name?",  "#null!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (skip(&text, errors[i])) return true;
    return false;
}

static bool take_row_text(reader *input, const trace_header *header, row_text *row) {
    *row = (row_text){.line = input->line};
    cell_end end = MORE_CELLS;
    for (size_t column = 1; end == MORE_CELLS; column++) {
        span cell;
        end = take_cell(input, header->separator, &cell);
        if (end == BAD_QUOTE)
            return refuse(input, row->line, "cell %zu opens a quote that does not close at its end",
                          column);
        if (cell.at < cell.end) row->filled = column;
        for (int field = 0; field < FIELD_COUNT; field++)
            if (header->fields[field].column == column) row->cell[field] = cell;
    }
    if (row->filled <= header->cells) return true;
    return refuse(input, row->line, "this row has %zu cells and the header has %zu%s", row->filled,
                  header->cells,
                  header->separator == ',' ? "; decimal commas need quotes or semicolons" : "");
}

/* A first cell such as "#1" is a label if each of the trace's columns then has a number. "# "
 * always starts a comment, so that a row can still be commented out. */
static bool is_labelled_row(reader input, span after_hash, const trace_header *header) {
    if (skip(&after_hash, " ") || skip(&after_hash, "#")) return false;
    message_text unheard;
    input.why = &unheard;
    row_text row;
    if (!take_row_text(&input, header, &row)) return false;
    for (int field = 0; field < NUMBER_FIELDS; field++) {
        cell_number number;
        if (header->fields[field].column == 0) continue;
        if (row.cell[field].at == row.cell[field].end || parse_number(row.cell[field], &number))
            return false;
    }
    return true;
}

static bool take_comment(reader *input, const trace_header *header) {
    span rest = input->rest;
    while (skip(&rest, " ")) continue;
    if (is_spreadsheet_error(rest) || !skip(&rest, "#")) return false;
    if (is_labelled_row(*input, rest, header)) return false;
    take_line(input);
    return true;
}

static bool read_field(const reader *input, const row_text *row, int field, decimal_mark *decimal,
                       double *value) {
    span cell = row->cell[field];
    char name = field_letters[field];
    if (cell.at == cell.end) return refuse(input, row->line, "this row has no %c", name);
    cell_number number;
    const char *fault = parse_number(cell, &number);
    if (fault) return refuse(input, row->line, "%c \"%s\" %s", name, excerpt_of(cell).text, fault);
    *value = number.value;
    if (!number.mark) return true;
    if (!decimal->mark) *decimal = (decimal_mark){number.mark, false, row->line, cell};
    if (!number.ambiguous) decimal->certain = true;
    if (number.mark == decimal->mark) return true;
    return refuse(input, row->line,
                  "%c is \"%s\" but line %zu has \"%s\"; use one decimal mark throughout", name,
                  excerpt_of(cell).text, decimal->first_line, excerpt_of(decimal->first).text);
}

/* The rows of one player, or of the whole file. */
typedef struct row_group {
    span value;
    LIST(trace_row);
} row_group;

typedef struct row_groups {
    LIST(row_group);
    span first_player;    /* Without --by, the first value of FIELD_WHO. */
    bool has_other;       /* That field has had another value since. */
    size_t rows, clashes; /* A clash is a row that repeats a time with another position. */
} row_groups;

static bool same_text(span a, span b) {
    return a.end - a.at == b.end - b.at &&
           (a.at == a.end || memcmp(a.at, b.at, (size_t)(a.end - a.at)) == 0);
}

/* Several players' rows would merge into one path. A column such as "id" may only number the rows,
 * so it counts as naming players once its first value comes back. */
static bool check_one_player(const reader *input, const header_field *who, const row_text *row,
                             row_groups *groups) {
    span value = row->cell[FIELD_WHO];
    if (input->format.by || value.at == value.end) return true;
    if (!groups->first_player.at) groups->first_player = value;
    bool is_first = same_text(value, groups->first_player);
    groups->has_other |= !is_first;
    if (!groups->has_other || (who->named == SECOND_NAME && !is_first)) return true;
    return refuse(input, row->line,
                  "the column %s has more than one value; give --by=%s for a trace of each",
                  excerpt_of(who->name).text, excerpt_of(who->name).text);
}

/* Returns NULL after a refusal. */
static row_group *group_of(const reader *input, const row_text *row, row_groups *groups) {
    enum { MOST_GROUPS = 1000 };
    span value = input->format.by ? row->cell[FIELD_WHO] : (span){0};
    for (uint32_t i = 0; i < groups->count; i++)
        if (same_text(groups->items[i].value, value)) return &groups->items[i];
    if (groups->count == MOST_GROUPS) {
        refuse(input, row->line, "the column of --by has over %d values", MOST_GROUPS);
        return NULL;
    }
    if (LIST_ADD(*groups, (row_group){.value = value})) return &groups->items[groups->count - 1];
    refuse(input, 0, "out of memory");
    return NULL;
}

/* A second position for the same time replaces the first, as in aim_target_observe. */
static bool append(const reader *input, size_t line, trace_row row, row_group *out,
                   size_t *clashes) {
    if (out->count > 0) {
        double last = out->items[out->count - 1].time;
        if (row.time < last)
            return refuse(
                input, line,
                "time runs backwards, from %.15g to %.15g; if these are different runs or "
                "players, give --by=COLUMN, or else sort the rows by t",
                last, row.time);
        if (row.time == last)
            *clashes += ak_size(ak_sub(row.position, out->items[--out->count].position)) > 0;
    }
    return LIST_ADD(*out, row) || refuse(input, 0, "out of memory");
}

/* A game may log a moment twice, but one player is not often in two places. If no spare column
 * could tell players apart, the file is refused only if most of its rows would be lost. */
static bool check_clashes(const reader *input, const trace_header *header,
                          const row_groups *groups) {
    enum { FEW = 3 };
    size_t used = 0;
    for (int field = 0; field < FIELD_COUNT; field++) used += header->fields[field].column > 0;
    double share = header->cells > used ? 0.1 : 0.6;
    if (groups->clashes <= FEW || (double)groups->clashes <= share * (double)groups->rows)
        return true;
    return refuse(input, 0,
                  "%zu of %zu rows repeat a time with a different position; give --by=COLUMN with "
                  "the column that tells the players apart, or else log a finer time; the columns "
                  "are %s",
                  groups->clashes, groups->rows, list_columns(header).text);
}

static bool take_rows(reader *input, const trace_header *header, row_groups *groups) {
    decimal_mark decimal = {0};
    while (input->rest.at < input->rest.end) {
        if (take_comment(input, header)) continue;
        row_text row;
        if (!take_row_text(input, header, &row)) return false;
        if (row.filled == 0) continue;

        double value[NUMBER_FIELDS] = {0};
        for (int field = 0; field < NUMBER_FIELDS; field++) {
            if (header->fields[field].column == 0) continue;
            if (!read_field(input, &row, field, &decimal, &value[field])) return false;
        }
        if (input->format.per_second > 0) value[FIELD_T] /= input->format.per_second;
        trace_row parsed = {value[FIELD_T], {value[FIELD_X], value[FIELD_Y], value[FIELD_Z]}};
        if (!check_one_player(input, &header->fields[FIELD_WHO], &row, groups)) return false;
        row_group *group = group_of(input, &row, groups);
        if (!group || !append(input, row.line, parsed, group, &groups->clashes)) return false;
        groups->rows++;
    }
    return decimal.mark != ',' || decimal.certain ||
           refuse(input, decimal.first_line,
                  "the comma in \"%s\" could mark decimals or thousands; use decimal points",
                  excerpt_of(decimal.first).text);
}

/* A group with a single row is no movement, and is left out. */
static bool take_traces(reader *input, const trace_header *header, trace_file *out) {
    row_groups groups = {0};
    bool ok = take_rows(input, header, &groups) && check_clashes(input, header, &groups);
    for (uint32_t i = 0; i < groups.count; i++) {
        const row_group *group = &groups.items[i];
        trace_part part = {.movement = {group->items, group->count}};
        print_to(part.value, sizeof part.value, "%.*s", (int)(group->value.end - group->value.at),
                 group->value.at ? group->value.at : "");
        bool is_kept = ok && group->count >= 2;
        if (is_kept && LIST_ADD(*out, part)) continue;
        if (is_kept) ok = refuse(input, 0, "out of memory");
        free(group->items);
    }
    free(groups.items);
    return ok && (out->count > 0 ||
                  refuse(input, 0, "a trace needs rows at two different times, and %s",
                         input->format.by ? "no value of --by has them" : "this has fewer"));
}

/* ---- Signs that a file is misread. Neither is proof, so they only warn. ---- */

/* A game logs several rows a second, so most steps of this length mean a smaller unit. */
static void doubt_time(const reader *input, const trace_header *header, trace_file *file) {
    static const double long_step = 1;
    enum { ENOUGH_STEPS = 10 };
    span unit = header->fields[FIELD_T].unit;
    if (input->format.per_second > 0 || unit.at < unit.end) return;
    size_t steps = 0, long_steps = 0;
    for (uint32_t i = 0; i < file->count; i++) {
        const trace *movement = &file->items[i].movement;
        for (size_t row = 1; row < movement->count; row++, steps++)
            long_steps += movement->rows[row].time - movement->rows[row - 1].time >= long_step;
    }
    if (steps < ENOUGH_STEPS || 2 * long_steps < steps) return;
    fail(&file->time_doubt,
         "%s: warning: most rows are %g s or more apart; if the time is in milliseconds, "
         "give --time-unit=ms, and if it counts frames, divide it by the frame rate",
         input->name, long_step);
}

static aim_vec3 extent_of(const trace *movement) {
    aim_vec3 low = movement->rows[0].position, high = low;
    for (size_t row = 1; row < movement->count; row++) {
        aim_vec3 at = movement->rows[row].position;
        low = (aim_vec3){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (aim_vec3){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    return ak_sub(high, low);
}

static void doubt_axes(const reader *input, const trace_header *header, trace_file *file) {
    static const double hardly = 0.2; /* of the extent in height */
    aim_vec3 extent = {0, 0, 0};
    for (uint32_t i = 0; i < file->count; i++)
        extent = ak_add(extent, extent_of(&file->items[i].movement));
    if (fmin(extent.x, extent.y) >= hardly * extent.z) return;
    const header_field *fields = header->fields;
    bool is_y = extent.y <= extent.x;
    cell_excerpt still = excerpt_of(fields[is_y ? FIELD_Y : FIELD_X].name);
    cell_excerpt height = excerpt_of(fields[FIELD_Z].name);
    fail(&file->axis_doubt,
         "%s: warning: the target hardly moves along %s but does along its height, %s; if %s is "
         "up, give --columns=%s,%s,%s,%s",
         input->name, still.text, height.text, still.text, excerpt_of(fields[FIELD_T].name).text,
         excerpt_of(fields[is_y ? FIELD_X : FIELD_Y].name).text, height.text, still.text);
}

/* ---- Encodings ---- */

static const struct {
    const char *signature, *what;
} foreign_formats[] = {
    {"PK\x03\x04", "a spreadsheet or a zip archive; export it as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; export it as CSV"},
    {"\x1F\x8B", "compressed with gzip; unpack it first"},
};

static bool starts_with(span text, const char *prefix) {
    size_t size = strlen(prefix);
    return (size_t)(text.end - text.at) >= size && memcmp(text.at, prefix, size) == 0;
}

static bool decode_utf16(reader *input, bool big_endian, char **copy) {
    size_t size = (size_t)(input->rest.end - input->rest.at);
    if (size % 2 != 0)
        return refuse(input, 0, "starts as UTF-16 but ends in half a character; is it cut short?");
    *copy = malloc(size / 2 * 3); /* Two bytes of UTF-16 become at most three of UTF-8. */
    ptrdiff_t decoded = *copy ? utf8_from_utf16(input->rest.at, size, big_endian, *copy) : -1;
    if (decoded < 0)
        return refuse(input, 0, "cannot decode its UTF-16: %s; save it as UTF-8", strerror(errno));
    input->rest = (span){*copy, *copy + decoded};
    return true;
}

/* Turns input->rest into 8-bit text with no byte-order mark. Only UTF-16 that has such a mark is
 * converted, since the reader needs little but ASCII, which UTF-8 and the Windows code pages share.
 * Converted text is left in *copy for the caller to free, even after a failure. */
static bool decode(reader *input, char **copy) {
    span *text = &input->rest;
    for (size_t i = 0; i < sizeof foreign_formats / sizeof *foreign_formats; i++)
        if (starts_with(*text, foreign_formats[i].signature))
            return refuse(input, 0, "this is %s", foreign_formats[i].what);
    bool big_endian = starts_with(*text, "\xFE\xFF");
    if ((big_endian || starts_with(*text, "\xFF\xFE")) && !decode_utf16(input, big_endian, copy))
        return false;

    while (skip(text, "\xEF\xBB\xBF")) continue;
    if (text->at < text->end && text->end[-1] == '\x1A')
        text->end--; /* DOS ends a file with Ctrl-Z. */
    return !memchr(text->at, 0, (size_t)(text->end - text->at)) ||
           refuse(input, 0,
                  "holds zero bytes, as does UTF-16 with no byte-order mark, or a binary file; "
                  "save it as UTF-8");
}

/* ---- A whole trace ---- */

static const size_t max_bytes = (size_t)TRACE_MAX_MEGABYTES << 20;

static bool check_size(const reader *input, size_t size) {
    if (size <= max_bytes) return true;
    return refuse(input, 0, "larger than the limit of %d MB; split it", TRACE_MAX_MEGABYTES);
}

/* Counting the lines first refuses a long file before any number is parsed. */
static bool check_lines(const reader *input) {
    size_t lines = 0;
    for (reader scan = *input; scan.rest.at < scan.rest.end; take_line(&scan)) {
        if (++lines <= TRACE_MAX_LINES) continue;
        return refuse(input, 0, "longer than the limit of %d lines; split it", TRACE_MAX_LINES);
    }
    return lines > 0 || refuse(input, 0, "the file is empty");
}

static bool parse_file(reader input, const void *bytes, size_t size, trace_file *out) {
    const char *text = size > 0 ? bytes : "";
    input.rest = (span){text, text + size};
    input.line = 1;
    trace_header header;
    char *copy = NULL;
    bool ok = check_size(&input, size) && decode(&input, &copy) && check_lines(&input) &&
              take_header(&input, &header) && take_traces(&input, &header, out);
    if (ok) doubt_time(&input, &header, out);
    if (ok) doubt_axes(&input, &header, out);
    free(copy);
    return ok;
}

/* Frees a file that was read without --by, and gives its trace, which is empty after a refusal. */
static trace only_trace(trace_file *file) {
    trace movement = file->count > 0 ? file->items[0].movement : (trace){0};
    free(file->items);
    return movement;
}

bool trace_parse(const char *name, const void *bytes, size_t size, trace *out, message_text *why) {
    trace_file file = {0};
    bool ok = parse_file((reader){.name = name, .why = why}, bytes, size, &file);
    *out = only_trace(&file);
    return ok;
}

/* Stops reading once *size is over the limit. The caller frees *bytes, even after a failure. */
static bool read_all(const reader *input, FILE *file, char **bytes, size_t *size) {
    for (size_t capacity = 1 << 16; *size <= max_bytes; capacity *= 2) {
        if (capacity > max_bytes) capacity = max_bytes + 1;
        char *grown = realloc(*bytes, capacity);
        if (!grown) return refuse(input, 0, "out of memory");
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file)) return refuse(input, 0, "cannot read it: %s", strerror(errno));
        if (*size < capacity) break;
    }
    return true;
}

bool trace_file_read(const char *path, trace_format format, trace_file *out, message_text *why) {
    reader input = {.name = path, .why = why, .format = format};
    *out = (trace_file){0};
    FILE *file = file_open(path);
    if (!file) return refuse(&input, 0, "cannot open it: %s", strerror(errno));
    char *bytes = NULL;
    size_t size = 0;
    bool ok = read_all(&input, file, &bytes, &size) && parse_file(input, bytes, size, out);
    free(bytes);
    (void)fclose(file);
    if (!ok && path_ends(path, ".lua.txt"))
        return refuse(&input, 0, "to use it as a script, take the .txt off its name");
    return ok;
}

void trace_file_free(trace_file *file) {
    for (uint32_t i = 0; i < file->count; i++) trace_free(&file->items[i].movement);
    free(file->items);
    *file = (trace_file){0};
}

bool trace_read(const char *path, trace *out, message_text *why) {
    trace_file file;
    bool ok = trace_file_read(path, (trace_format){0}, &file, why);
    *out = only_trace(&file);
    return ok;
}

double trace_seconds(const trace *movement) {
    return movement->rows[movement->count - 1].time - movement->rows[0].time;
}

void trace_free(trace *movement) {
    free(movement->rows);
    *movement = (trace){0};
}

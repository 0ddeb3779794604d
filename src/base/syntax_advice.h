/* Explains the syntax error that text from a word processor or a web page gives. */
#ifndef AK_SYNTAX_ADVICE_H
#define AK_SYNTAX_ADVICE_H

#include <string.h>

/* What to add to Lua's message, or "". Lua shows the first byte of such a character as '<\226>'. */
static inline const char *ak_syntax_advice(const char *message) {
    const char *byte = strstr(message, "near '<\\");
    if (!byte) return "";
    byte += strlen("near '<\\");
    if (strspn(byte, "0123456789") != 3 || strncmp(byte, "128", 3) < 0) return "";
    return " (outside strings and comments, Lua takes no curly quote, long dash, accent or "
           "no-break space)";
}

#endif

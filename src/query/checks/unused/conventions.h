/* What the traits of frameworks come to for code that nothing in the project names. */
#ifndef MCIDX_QUERY_CHECKS_UNUSED_CONVENTIONS_H
#define MCIDX_QUERY_CHECKS_UNUSED_CONVENTIONS_H

#include "query/checks/file_graph.h"

/* How much of a module something outside the project's code may use. Each includes those before. */
enum exposure {
    EXPOSES_NOTHING,
    EXPOSES_ITSELF,    /* it is run, as a script is */
    EXPOSES_VARIABLES, /* it is read, as settings are */
    EXPOSES_NAMES,     /* all at its top that has no underscore */
    EXPOSES_MEMBERS,   /* and in its classes, as of a plugin */
};

enum exposure convention_for_file(const struct file_graph *graph, const struct node *node);

/* What a decorator or a library's class may do with the code that it is given. */
enum hold {
    HOLDS_DEFINITION = 1 << 0, /* it may register what it decorates, or its subclass */
    HOLDS_MEMBERS = 1 << 1,    /* it may call any method of that */
    HOLDS_CONTAINER = 1 << 2,  /* and so may need the class or the module around it */
    HOLDS_ALL = HOLDS_DEFINITION | HOLDS_MEMBERS | HOLDS_CONTAINER,
};

/* `target` is NULL if it is not known. Both return enum hold's bits. */
unsigned convention_for_decorator(const char *target, const char *text);
unsigned convention_for_library_base(const char *fullname);

#endif

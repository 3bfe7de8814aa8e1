#include "project/history.h"

#include "base/buf.h"
#include "project/git.h"

#include <sha1.h>
#include <stdio.h>
#include <stdlib.h>

static const char *first_line(struct arena *arena, struct str answer) {
    struct cstr_vec lines = git_split(arena, answer, '\n');
    return lines.count ? lines.items[0] : NULL;
}

static const char *fork_point(struct arena *arena, const char *root, const char *revision,
                              struct error *error) {
    const char *shallow =
        first_line(arena, GIT(arena, root, "rev-parse", "--is-shallow-repository"));
    if (!shallow) {
        error_set(error,
                  git_top(arena, root) ? "git is missing, or refuses to read %s"
                                       : "%s is in no git repository",
                  root);
        return NULL;
    }
    const char *commit =
        first_line(arena, GIT(arena, root, "rev-parse", "--verify", "--quiet", "--end-of-options",
                              arena_format(arena, "%s^{commit}", revision)));
    const char *fork =
        commit ? first_line(arena, GIT(arena, root, "merge-base", commit, "HEAD")) : NULL;
    if (!fork)
        error_set(error, "%s %s%s", commit ? "HEAD shares no commit with" : "git knows no revision",
                  revision,
                  cstr_equal(shallow, "true") ? ". The clone is shallow: run git fetch --unshallow"
                                              : "");
    return fork;
}

bool history_list(struct arena *arena, const char *root, const char *revision, struct blobs *blobs,
                  struct error *error) {
    const char *commit = fork_point(arena, root, revision, error);
    if (!commit)
        return false;
    struct str listing = GIT(arena, root, "ls-tree", "-r", "-z", commit);
    if (!listing.data)
        return error_set(error, "git cannot list the files of %s", commit);
    struct cstr_vec entries = git_split(arena, listing, '\0');
    VEC_EACH (const char *, entry, entries) { /* 100644 blob ID<tab>PATH */
        const char *id = strstr(*entry, " blob "), *tab = strchr(*entry, '\t');
        if (!cstr_starts_with(*entry, "100") || !id || !tab ||
            !(cstr_ends_with(tab, ".py") || cstr_ends_with(tab, ".pyi")))
            continue;
        id += strlen(" blob ");
        VEC_PUSH(arena, *blobs,
                 (struct blob){tab + 1, arena_cstr(arena, (struct str){id, (size_t)(tab - id)})});
    }
    return true;
}

bool history_read(struct arena *arena, const char *root, struct blobs blobs, struct error *error) {
    if (!blobs.count)
        return true;
    struct buf ids = {0};
    VEC_EACH (const struct blob, blob, blobs)
        buf_format(&ids, "%s\n", blob->id);
    struct str rest =
        git_ask(arena, root, (const char *const[]){"cat-file", "--batch=%(objectsize)", NULL},
                buf_str(&ids));
    buf_release(&ids);
    VEC_EACH (struct blob, blob, blobs) { /* SIZE<newline>CONTENT<newline> */
        char *end = NULL;
        size_t size = rest.len ? strtoul(rest.data, &end, 10) : 0;
        size_t start = end ? (size_t)(end - rest.data) + 1 : 0;
        if (!end || *end != '\n' || size >= rest.len - start)
            return error_set(error,
                             "git lacks the old text of %s. A partial clone must fetch it first",
                             blob->path);
        blob->content = str_slice(rest, start, start + size);
        rest = str_slice(rest, start + size + 1, rest.len);
    }
    return true;
}

bool history_is_same(const struct blob *blob, struct str content) {
    char header[32], id[SHA1_DIGEST_STRING_LENGTH];
    int len = snprintf(header, sizeof header, "blob %zu", content.len);
    SHA1_CTX context;
    SHA1Init(&context);
    SHA1Update(&context, (const uint8_t *)header, (size_t)len + 1);
    SHA1Update(&context, (const uint8_t *)content.data, content.len);
    return cstr_equal(SHA1End(&context, id), blob->id);
}

// Git's first-parent order of commits.
#pragma once

#include "base/record.h"

typedef struct {
    const char *commit_id;
    int64_t chain, position;
    const char *subject;
} LoggedCommit;
typedef LIST(LoggedCommit) CommitLog; // by chain, and oldest first

extern const Shape LOGGED_COMMIT;

// Reads the output of `git log --first-parent`, newest first: in its default form, or with a commit
// at the start of each line, as from --oneline or --format=%H.
bool parse_git_log(Arena *arena, Slice text, CommitLog *log, Error *error);

// Adds one chain to the known commits, joining it to any that it overlaps. Returns a commit whose
// order the two contradict, in which case the newer chain has its way, or else NULL.
const char *add_commit_chain(Arena *arena, CommitLog *known_commits, CommitLog chain);

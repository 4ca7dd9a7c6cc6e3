#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/call.h"
#include "ingest/listing.h"
#include "render/json.h"

// The only variables that are read, each label's in order of preference: GitHub Actions, GitLab CI,
// Jenkins. A pull request's own branch comes before the name of its merge reference.
static const Pair VARIABLES[] = {
    {"commit", "GITHUB_SHA CI_COMMIT_SHA GIT_COMMIT"},
    {"branch", "GITHUB_HEAD_REF GITHUB_REF_NAME CI_MERGE_REQUEST_SOURCE_BRANCH_NAME "
               "CI_COMMIT_BRANCH CI_COMMIT_REF_NAME CHANGE_BRANCH BRANCH_NAME GIT_BRANCH"},
    {"commit_time", "CI_COMMIT_TIMESTAMP"},
    {"ci_job", "GITHUB_JOB CI_JOB_NAME JOB_NAME"},
    {"ci_run", "GITHUB_RUN_ID CI_PIPELINE_ID BUILD_NUMBER"},
    {"ci_attempt", "GITHUB_RUN_ATTEMPT CI_JOB_ID"},
};

static Labels labels_from_ci(Call *call) {
    Labels labels = NO_LABELS;
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        Slice value = slice("");
        for (Slice names = slice(VARIABLES[i].value); names.length && !value.length;) {
            const char *name = copy_slice(&call->arena, slice_take_until(&names, " "));
            value = slice(getenv(name));
            if (same_text(name, "GIT_BRANCH") && !slice_take(&value, "origin/"))
                slice_take(&value, "refs/heads/");
        }
        labels_set(&call->arena, &labels, VARIABLES[i].key, value.data, DATES_UNSTATED,
                   &call->error);
    }
    return labels;
}

// What git prints, or "" if it is absent or fails. No shell is involved.
static Slice ask_git(Arena *arena, const char *const *words) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return slice("");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    bool started = posix_spawnp(&child, "git", &actions, NULL, (char *const *)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    Slice answer = stream_read_all(descriptor_stream(&ends[0]), arena, &(Error){0});
    close(ends[0]);
    int status;
    return started && waitpid(child, &status, 0) == child && status == 0 ? slice_trim(answer)
                                                                         : slice("");
}

static Labels labels_from_git(Call *call, const char *checkout, const char *commit) {
    Arena *arena = &call->arena;
    Labels labels = NO_LABELS;
    Slice answer = ask_git(arena, (const char *const[]){"git", "-C", checkout, "log", "-1",
                                                        "--no-show-signature", "--format=%H %ct",
                                                        "--end-of-options",
                                                        commit ? commit : "HEAD", "--", NULL});
    const char *found = copy_slice(arena, slice_take_until(&answer, " "));
    if (!parse_integer(answer, &labels.commit_time))
        return labels;
    labels.commit_id = commit ? commit : found;
    Slice branch = ask_git(arena, (const char *const[]){"git", "-C", checkout, "symbolic-ref",
                                                        "--short", "-q", "HEAD", NULL});
    labels_set(arena, &labels, "branch", copy_slice(arena, branch), DATES_UNSTATED, &call->error);
    return labels;
}

static Value time_value(Arena *arena, int64_t seconds) {
    return text_value(known(seconds) ? format_time(arena, seconds, "%Y-%m-%dT%H:%M:%SZ") : NULL);
}

static cJSON *stamp_of(Arena *arena, const Labels *labels) {
    const Param members[] = {PARAM("suite", labels->suite),
                             PARAM("machine", labels->machine),
                             PARAM("branch", labels->branch),
                             PARAM("commit", labels->commit_id),
                             {"commit_time", .value = time_value(arena, labels->commit_time)},
                             {"time", .value = time_value(arena, labels->time)},
                             {"stamped", .value = time_value(arena, time(NULL))}};
    cJSON *stamp = must_exist(cJSON_CreateObject());
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (members[i].value.type != VALUE_NULL)
            json_put(stamp, members[i].name, members[i].value);
    cJSON *tags = labels->tags.count ? cJSON_AddObjectToObject(stamp, "tags") : NULL;
    FOR_EACH (const Pair, tag, labels->tags)
        json_put(tags, tag->key, text_value(tag->value));
    return stamp;
}

static bool run(Call *call) {
    const char *directory = call->arguments.items[0];
    Labels labels;
    if (!label_options(call, &labels) || !make_directory(call, directory))
        return false;
    Labels from_ci = labels_from_ci(call);
    labels_fill(&call->arena, &labels, &from_ci, NULL);
    Labels from_git = labels_from_git(call, ".", labels.commit_id);
    if (!from_git.commit_id)
        from_git = labels_from_git(call, directory, labels.commit_id);
    labels_fill(&call->arena, &labels, &from_git, NULL);
    const char *path = join_path(&call->arena, directory, STAMP_NAME);
    FILE *file = failed(&call->error) ? NULL : create_file(call, path);
    if (!file)
        return false;
    json_write(file, stamp_of(&call->arena, &labels));
    fputc('\n', file);
    if (!close_file(call, file, path))
        return false;
    if (!labels.commit_id)
        complain("no commit is known from CI or from git: give one with --commit");
    say("wrote %s", path);
    return true;
}

const Command STAMP_COMMAND = {
    "stamp",
    "DIR",
    1,
    1,
    LABELS_RUNS,
    .summary = "label a job's output, by writing DIR/profdb.json",
    .details = "Run this in the job that makes the profiles, so that their labels travel with "
               "them. The commit, branch and job come from the options, "
               "else from a fixed list of GitHub Actions, GitLab CI and Jenkins variables, else "
               "from git. No other variable is read, and no database.",
    .example = "profdb stamp profiles --suite raindrop --machine rtx5000",
    .run = run,
};

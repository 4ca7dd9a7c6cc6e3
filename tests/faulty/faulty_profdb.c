// profdb, with one fault at a chosen moment.
//
// usage: faulty_profdb OPERATION N FAULT COMMAND...
//
// OPERATION is input (a read of an imported file), read, write or sync (of SQLite's), or any.
// The Nth one meets the FAULT: once, always (from then on), full (from then on, as a full disk),
// kill or interrupt. The last line on stderr tells how many there were.
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"

enum { MOST_METHOD_SETS = 4, OWN_ARGUMENTS = 3 };

// SQLite gives a database and a journal different methods.
typedef struct {
    sqlite3_io_methods faulty; // first, so that a file's methods lead back to this
    const sqlite3_io_methods *real;
} Methods;

// Neither read() nor a file's methods take a context.
static struct {
    const char *operation, *fault;
    int64_t moment;
    atomic_long count;
    sqlite3_vfs *real;
    Methods methods[MOST_METHOD_SETS];
} plan;

static bool fails(const char *operation) {
    if (!same_text(plan.operation, operation) && !same_text(plan.operation, "any"))
        return false;
    long count = ++plan.count;
    bool kills = same_text(plan.fault, "kill");
    if (kills || same_text(plan.fault, "interrupt")) {
        if (count == plan.moment)
            kill(getpid(), kills ? SIGKILL : SIGINT);
        return false;
    }
    return same_text(plan.fault, "once") ? count == plan.moment : count >= plan.moment;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
ssize_t __real_read(int descriptor, void *buffer, size_t size);

ssize_t __wrap_read(int descriptor, void *buffer, size_t size) {
    if (!fails("input"))
        return __real_read(descriptor, buffer, size);
    errno = EIO;
    return -1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static const sqlite3_io_methods *real_methods(const sqlite3_file *file) {
    return ((const Methods *)file->pMethods)->real;
}

static int read_file(sqlite3_file *file, void *buffer, int size, sqlite3_int64 offset) {
    return fails("read") ? SQLITE_IOERR_READ
                         : real_methods(file)->xRead(file, buffer, size, offset);
}

// A write that fails leaves half of its bytes behind.
static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    bool failing = fails("write");
    int code = real_methods(file)->xWrite(file, bytes, failing ? (size + 1) / 2 : size, offset);
    return !failing ? code : same_text(plan.fault, "full") ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

// The machine stays up, so a real sync would only cost time.
static int sync_file(sqlite3_file *file, int flags) {
    (void)file;
    (void)flags;
    return fails("sync") ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got) {
    (void)vfs;
    int code = plan.real->xOpen(plan.real, name, file, flags, got);
    if (!file->pMethods)
        return code;
    Methods *methods = plan.methods;
    while (methods->real && methods->real != file->pMethods)
        methods++;
    *methods = (Methods){*file->pMethods, file->pMethods};
    methods->faulty.xRead = read_file;
    methods->faulty.xWrite = write_file;
    methods->faulty.xSync = sync_file;
    file->pMethods = &methods->faulty;
    return code;
}

int main(int count, char **words) {
    if (count <= OWN_ARGUMENTS || !parse_integer(slice(words[2]), &plan.moment))
        abort();
    plan.operation = words[1];
    plan.fault = words[3];
    signal(SIGINT, SIG_DFL); // a shell ignores it in what it starts in the background
    plan.real = sqlite3_vfs_find(NULL);
    static sqlite3_vfs faulty;
    faulty = *plan.real;
    faulty.zName = "faulty";
    faulty.xOpen = open_file;
    sqlite3_vfs_register(&faulty, true);
    int status = run_profdb(count - OWN_ARGUMENTS, words + OWN_ARGUMENTS);
    fprintf(stderr, "operations: %ld\n", (long)plan.count);
    return status;
}

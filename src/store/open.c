// Opening a database, and telling ours from a newer or a foreign one.
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "store/prepared.h"
#include "store/rows_table.h"

#define APPLICATION_ID 0x50524442 // "PRDB"

typedef struct {
    int64_t application_id, version, objects;
} Version;

static Version read_version(Store *store) {
    Version found = {0};
    for (Query q = store_query(store, SQL_READ_VERSION, NULL); query_next(&q);)
        found = (Version){query_integer(&q, 0), query_integer(&q, 1), query_integer(&q, 2)};
    return found;
}

static bool check_version(Store *store, Version found, int64_t latest) {
    bool blank = !found.application_id && !found.version && !found.objects;
    if (!blank && (found.application_id != APPLICATION_ID || found.version < 1))
        return FAIL_SYSTEM(store->error, "'%s' is not a profdb database", store->path);
    if (found.version > latest)
        return FAIL_SYSTEM(
            store->error,
            "'%s' has format version %lld, newer than this profdb's %lld: upgrade profdb",
            store->path, (long long)found.version, (long long)latest);
    return store_ok(store);
}

static void run_script(Store *store, const char *script) {
    if (script && store_ok(store) &&
        sqlite3_exec(store->handle, script, NULL, NULL, NULL) != SQLITE_OK)
        store_fail(store);
}

static void drop_views(Store *store) {
    run_script(store, store_text(store, &store->arena, SQL_DROP_VIEWS_SCRIPT,
                                 PARAMS(PARAM("definitions", VIEW_DEFINITIONS))));
}

void store_remake_views(Store *store) {
    drop_views(store);
    run_script(store, VIEW_DEFINITIONS);
}

static int64_t count_of(const char *const *migrations) {
    int64_t count = 0;
    while (migrations[count])
        count++;
    return count;
}

bool store_migrate(Store *store, const char *const *migrations) {
    int64_t latest = count_of(migrations);
    store_run(store, SQL_CHOOSE_PAGE_SIZE, NULL);
    store_run(store, SQL_BEGIN_WRITING, NULL);
    // Read again inside the lock: another process may have got here first.
    Version found = read_version(store);
    if (check_version(store, found, latest) && found.version < latest) {
        store_run(store, SQL_PREPARE_TO_MIGRATE, NULL);
        drop_views(store);
        for (int64_t version = found.version; version < latest; version++)
            run_script(store, migrations[version]);
        run_script(store, VIEW_DEFINITIONS);
        run_script(store, store_text(store, &store->arena, SQL_SET_VERSION_SCRIPT,
                                     PARAMS(PARAM("application_id", APPLICATION_ID),
                                            PARAM("version", latest))));
    }
    return store_run(store, SQL_COMMIT, NULL);
}

// As a URI, so that no name, such as ":memory:", means anything but a file.
static const char *file_uri(Store *store, const char *query) {
    Text uri = {.arena = &store->arena};
    text_add(&uri, slice(store->path[0] == '/' ? "file://" : "file:./"));
    for (const char *c = store->path; *c; c++)
        text_format(&uri, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    text_add(&uri, slice(query));
    return uri.data;
}

// Tries often, since a busy import leaves the lock free only for moments. It gives up early
// on a signal that an import is holding back.
static int wait_for_lock(void *context, int attempts) {
    enum { PAUSE_MS = 5, GRACE_MS = 1000 };
    const double *wait_seconds = context;
    double waited_ms = (double)attempts * PAUSE_MS;
    if (waited_ms >= *wait_seconds * 1000 || (waited_ms >= GRACE_MS && is_interrupted()))
        return false;
    sqlite3_sleep(PAUSE_MS);
    return true;
}

static bool connect_to(Store *store, const char *name, int flags, double wait_seconds) {
    if (sqlite3_open_v2(name, &store->handle, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return store_fail(store);
    sqlite3_extended_result_codes(store->handle, true);
    double *patience = NEW(&store->arena, double, 1);
    *patience = wait_seconds;
    sqlite3_busy_handler(store->handle, wait_for_lock, patience);
    return register_rows_tables(store->handle) || store_fail(store);
}

static void disconnect(Store *store) {
    FOR_EACH (Prepared, prepared, store->statements)
        sqlite3_finalize(prepared->statement);
    sqlite3_close(store->handle);
    store->handle = NULL;
    store->statements.count = 0;
    store->prepared = (Index){0};
}

// Reading in WAL mode makes a file beside the database. Where that is not allowed and no log is
// there, nobody can be writing, so the file is read as it stands.
static Version read_version_for_reading(Store *store, double wait_seconds) {
    Version found = read_version(store);
    int code = store->failure_code;
    if (store_ok(store) || (code != SQLITE_READONLY_DIRECTORY && code != SQLITE_CANTOPEN) ||
        access(format_text(&store->arena, "%s-wal", store->path), F_OK) == 0 ||
        access(format_text(&store->arena, "%s-journal", store->path), F_OK) == 0)
        return found;
    disconnect(store);
    *store->error = (Error){0};
    connect_to(store, file_uri(store, "?immutable=1"), SQLITE_OPEN_READONLY, wait_seconds);
    return read_version(store);
}

// An older file that cannot be changed, or one that a killed import left blank, is read through a
// temporary copy.
static void move_to_copy(Store *store) {
    Store copy = {.path = store->path, .error = store->error};
    if (connect_to(&copy, "", SQLITE_OPEN_READWRITE, 0)) {
        sqlite3_backup *backup = sqlite3_backup_init(copy.handle, "main", store->handle, "main");
        int copied = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
        if (sqlite3_backup_finish(backup) != SQLITE_OK || copied != SQLITE_DONE)
            store_fail(&copy);
    }
    disconnect(store);
    store->handle = copy.handle;
    sqlite3_busy_handler(store->handle, NULL, NULL);
    arena_free(&copy.arena);
}

static int64_t size_of_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

// Closing would otherwise move the write-ahead log of a refused database into its file.
static void leave_untouched(Store *store) {
    if (store->handle && size_of_file(format_text(&store->arena, "%s-wal", store->path)))
        sqlite3_db_config(store->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

bool store_open(Store *store, const char *path, StoreMode mode, double wait_seconds, Error *error) {
    // Counting every allocation costs a lock each time. Once SQLite has started, this is ignored.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    *store = (Store){.path = path, .error = error};
    if ((mode == STORE_READ || mode == STORE_WRITE) && access(path, F_OK) != 0)
        return FAIL(error,
                    "there is no database '%s': 'profdb import' makes one, and --db names another",
                    path);
    // SQLite takes a file of one byte for an empty one.
    if (mode != STORE_SCRATCH && size_of_file(path) == 1)
        return FAIL_SYSTEM(error, "'%s' is not a profdb database", path);
    // Even a reader asks for write access, to roll back what a killed writer left. SQLite settles
    // for less where the file allows no more.
    int flags = SQLITE_OPEN_READWRITE | (mode == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (!connect_to(store, mode == STORE_SCRATCH ? "" : file_uri(store, ""), flags, wait_seconds))
        return false;
    Version found =
        mode == STORE_READ ? read_version_for_reading(store, wait_seconds) : read_version(store);
    if (!check_version(store, found, count_of(MIGRATIONS))) {
        leave_untouched(store);
        return false;
    }
    if (found.version < count_of(MIGRATIONS)) {
        if (mode == STORE_READ)
            move_to_copy(store);
        store_migrate(store, MIGRATIONS);
    }
    return store_run(store, mode == STORE_READ ? SQL_PREPARE_TO_READ : SQL_PREPARE_TO_WRITE, NULL);
}

void store_close(Store *store) {
    disconnect(store);
    arena_free(&store->arena);
}

bool store_fail(Store *store) {
    if (store_ok(store))
        store->failure_code = sqlite3_extended_errcode(store->handle);
    int code = store->failure_code & 0xFF;
    // At once, since a signal that was held back may end the program before it closes the store.
    if (code == SQLITE_BUSY && !sqlite3_get_autocommit(store->handle))
        sqlite3_exec(store->handle, SQL_ROLLBACK, NULL, NULL, NULL);
    if (code == SQLITE_BUSY)
        return FAIL_SYSTEM(store->error,
                           "'%s' stayed locked by another process: allow longer with --wait",
                           store->path);
    if (code == SQLITE_NOTADB)
        return FAIL_SYSTEM(store->error, "'%s' is not a profdb database", store->path);
    int cause =
        code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(store->handle) : 0;
    return FAIL_SYSTEM(store->error, "database '%s': %s%s%s", store->path,
                       sqlite3_errmsg(store->handle), cause ? ": " : "",
                       cause ? strerror(cause) : "");
}

bool store_is_corrupt(const Store *store) {
    return !store_ok(store) && (store->failure_code & 0xFF) == SQLITE_CORRUPT;
}

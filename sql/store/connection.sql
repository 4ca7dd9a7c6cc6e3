-- Opening, versions and transactions.

-- name: read_version
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
FROM pragma_application_id, pragma_user_version;

-- name: prepare_to_write
-- The cache holds a whole night's import, so that readers are locked out only for its commit.
PRAGMA cache_size = -4000;

-- name: choose_page_size
-- Only a new file takes it up. Larger pages make an import about a tenth faster.
PRAGMA page_size = 16384;

-- name: prepare_to_read
PRAGMA query_only = 1;

-- name: begin_writing
BEGIN IMMEDIATE;

-- name: begin_reading
BEGIN;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: free_pages
SELECT freelist_count FROM pragma_freelist_count;

-- name: vacuum
VACUUM;

-- name: database_size
SELECT page_count * page_size FROM pragma_page_count, pragma_page_size;

-- name: prepare_to_migrate
-- Otherwise no table could be renamed while a user's view refers to one of ours that is dropped.
PRAGMA legacy_alter_table = 1;

-- name: drop_views_script
-- A user's own views stay.
SELECT group_concat(printf('DROP VIEW "%w";', name), '') FROM sqlite_schema
WHERE type = 'view' AND instr(:definitions, 'CREATE VIEW ' || name || ' ');

-- name: set_version_script
-- A pragma cannot take a parameter.
SELECT printf('PRAGMA application_id = %d; PRAGMA user_version = %d;', :application_id, :version);

-- name: check_file
SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
UNION ALL
SELECT DISTINCT printf('%s has rows whose %s is gone', "table", parent) FROM pragma_foreign_key_check;

-- How reports name one run.
SELECT title FROM _titled_run WHERE run_id = :run_id;

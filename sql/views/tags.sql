-- One row per free label of a run.
CREATE VIEW tags (
    run_id, -- integer: the run
    key,    -- text: the tag's name
    value   -- text: its value
) AS
SELECT run_id, key, value FROM _tag;

-- One row per commit given to `define commits`.
CREATE VIEW commits (
    commit_id, -- text: the commit, as the log spelled it
    chain,     -- integer: the same for all commits of one first-parent line
    position,  -- integer: its place in that line, oldest first
    subject    -- text: the first line of its message
) AS
SELECT commit_id, chain, position, subject FROM _commit;

-- One row per range definition in force.
CREATE VIEW range_definitions (
    label,   -- text: the label of its ranges
    spec,    -- text: its two marks, as from:to
    built_in -- integer: 1 for the nine defaults
) AS
SELECT label, spec, built_in FROM _range_definition WHERE active;

-- The wall clock gains or loses more than 0.1 s, and 0.1 % of the time passed, on the steady clock
-- between two marks. Slewing stays under that.
CREATE VIEW _rule_wall_clock_jump (run_id, rule, severity, place, message) AS
SELECT r.run_id, 'wall_clock_jump', 'warning', 'mark ' || (jump.value ->> 0),
       printf('the wall clock jumps by %+.3f s against the steady clock at %s: trust only durations',
              (jump.value ->> 2) / 1e6, jump.value ->> 1)
FROM _run r
CROSS JOIN json_each((
    SELECT json_group_array(json_array(position, name, wall_step - steady_step))
    FROM (SELECT position, name, wall_time_us - lag(wall_time_us) OVER by_time AS wall_step,
                 (time_ns - lag(time_ns) OVER by_time) / 1000 AS steady_step
          FROM _named_mark WHERE run_id = r.run_id AND wall_time_us IS NOT NULL
          WINDOW by_time AS (ORDER BY seq))
    WHERE abs(wall_step - steady_step) > 100000 + steady_step / 1000)) jump
WHERE (SELECT max(wall_skew_us) - min(wall_skew_us) FROM _mark WHERE run_id = r.run_id) > 100000;

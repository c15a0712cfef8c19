-- The voter had been shown one of the two works with its maker's name.
ALTER TABLE votes ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
-- Works that a page showed by name. A vote reveals two more, which are not repeated here.
CREATE TABLE sightings (
    voter TEXT,
    contender INTEGER REFERENCES contenders,
    PRIMARY KEY (voter, contender)
) WITHOUT ROWID;
CREATE INDEX same_content ON contenders (board, case_id, digest);
DROP VIEW ballots;
CREATE VIEW ballots AS
SELECT votes.id, time, a.board, a.case_id, voter, a.agent AS agent_a, b.agent AS agent_b, choice,
    CASE
        WHEN NOT (a.live AND b.live) THEN 'stale'
        WHEN voter IN excluded_voters THEN 'excluded'
        WHEN seen THEN 'seen'
        WHEN capped THEN 'capped'
        ELSE 'counted'
    END AS status,
    a.digest AS digest_a, b.digest AS digest_b
FROM votes CROSS JOIN contenders AS a ON a.id = votes.a CROSS JOIN contenders AS b ON b.id = votes.b;

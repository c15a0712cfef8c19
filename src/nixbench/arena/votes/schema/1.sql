CREATE TABLE state (
    secret BLOB NOT NULL,
    -- Rises whenever tallies change other than by a new vote.
    epoch INTEGER NOT NULL
);
CREATE TABLE contenders (
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL,
    case_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    digest TEXT NOT NULL,
    live INTEGER NOT NULL,
    UNIQUE (board, case_id, agent, digest)
);
CREATE TABLE votes (
    id INTEGER PRIMARY KEY,
    battle BLOB NOT NULL UNIQUE,
    voter TEXT NOT NULL,
    a INTEGER NOT NULL REFERENCES contenders,
    b INTEGER NOT NULL REFERENCES contenders,
    choice TEXT NOT NULL CHECK (choice IN ('a', 'b', 'neither')),
    capped INTEGER NOT NULL,
    time INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_vote_a_pair ON votes (voter, min(a, b), max(a, b));
CREATE TABLE excluded_voters (voter TEXT PRIMARY KEY) WITHOUT ROWID;
-- Sums of the ballots that are neither stale nor excluded.
CREATE TABLE tallies (
    board TEXT, case_id TEXT, agent_a TEXT, agent_b TEXT, choice TEXT, status TEXT,
    votes INTEGER NOT NULL,
    PRIMARY KEY (board, case_id, agent_a, agent_b, choice, status)
) WITHOUT ROWID;
CREATE VIEW ballots AS
SELECT votes.id, time, a.board, a.case_id, voter, a.agent AS agent_a, b.agent AS agent_b, choice,
    CASE
        WHEN NOT (a.live AND b.live) THEN 'stale'
        WHEN voter IN excluded_voters THEN 'excluded'
        WHEN capped THEN 'capped'
        ELSE 'counted'
    END AS status,
    a.digest AS digest_a, b.digest AS digest_b
FROM votes CROSS JOIN contenders AS a ON a.id = votes.a CROSS JOIN contenders AS b ON b.id = votes.b;

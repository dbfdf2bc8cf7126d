-- Triage, in the order it was done. stage is 0 while an action waits, 1 once
-- Gmail has it, and 2 once the cache shows it. sent counts its batches that
-- have gone. undoes names the action that it takes back.
CREATE TABLE actions (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	verb    TEXT NOT NULL,
	made    INTEGER NOT NULL,
	batches TEXT NOT NULL,
	sent    INTEGER NOT NULL DEFAULT 0,
	stage   INTEGER NOT NULL DEFAULT 0,
	undoes  INTEGER NOT NULL DEFAULT 0,
	undone  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unsettled_actions ON actions (id) WHERE stage < 2;

-- Why Gmail refused recent actions, for the process that made them.
CREATE TABLE refusals (action INTEGER PRIMARY KEY, reason TEXT NOT NULL);

-- Replies that have not gone. attempt is set while a send's outcome is unknown.
CREATE TABLE replies (thread TEXT PRIMARY KEY, message TEXT NOT NULL, attempt TEXT);

CREATE TABLE queries (seq INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);

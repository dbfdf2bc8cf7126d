-- The one row that says how far history has been followed. epoch counts the
-- times that the trail was lost; events holds every event after log_floor.
CREATE TABLE mailbox (
	epoch        INTEGER NOT NULL,
	cursor       INTEGER NOT NULL,
	log_floor    INTEGER NOT NULL,
	inbox_unread INTEGER NOT NULL,
	labels       TEXT NOT NULL,
	identities   TEXT NOT NULL
);
INSERT INTO mailbox VALUES (0, 0, 0, 0, '[]', '[]');

-- Recent history, replayed over answers that were on their way when it came.
-- seen is the Unix time at which gskim heard of the event.
CREATE TABLE events (
	seq     INTEGER PRIMARY KEY,
	history INTEGER NOT NULL,
	kind    INTEGER NOT NULL,
	message TEXT NOT NULL,
	thread  TEXT NOT NULL,
	labels  TEXT NOT NULL,
	seen    INTEGER NOT NULL
);
CREATE INDEX events_by_thread ON events (thread, history);
CREATE INDEX events_by_time ON events (seen);

CREATE TABLE threads (id TEXT PRIMARY KEY, trust INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX doubted_threads ON threads (trust) WHERE trust < 2;

-- Members of a thread that are known to exist and have not been fetched.
CREATE TABLE missing (thread TEXT, message TEXT, PRIMARY KEY (thread, message)) WITHOUT ROWID;

-- place falls as the time of receipt rises, so every index reads newest first.
CREATE TABLE messages (
	place    INTEGER PRIMARY KEY,
	id       TEXT NOT NULL UNIQUE,
	thread   TEXT NOT NULL,
	labels   TEXT NOT NULL,
	changed  INTEGER NOT NULL,
	size     INTEGER NOT NULL,
	attached INTEGER NOT NULL
);
CREATE INDEX messages_by_thread ON messages (thread);
CREATE INDEX attached_messages ON messages (place) WHERE attached;

CREATE TABLE summaries (place INTEGER PRIMARY KEY, summary TEXT NOT NULL);
CREATE TABLE bodies (place INTEGER PRIMARY KEY, deflated BLOB NOT NULL);

-- Labels are not words in the index, because rewriting a message's words to
-- change one label is twenty times slower.
CREATE TABLE labelled (label TEXT, place INTEGER, PRIMARY KEY (label, place)) WITHOUT ROWID;

-- The text is folded and split before it gets here. The rowid is the place.
CREATE VIRTUAL TABLE words USING fts5 (
	body, subject, sender, recipient, cc, bcc, filename, list, deliveredto, messageid,
	content = '', contentless_delete = 1, tokenize = 'ascii', prefix = '1 2 3'
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (words, instance);

CREATE TABLE people (email TEXT PRIMARY KEY, name TEXT NOT NULL, weight INTEGER NOT NULL) WITHOUT ROWID;

-- What Gmail answered to a search, one row of listing_pages for each of its pages.
CREATE TABLE listings (
	seq    INTEGER PRIMARY KEY,
	id     TEXT NOT NULL UNIQUE,
	search TEXT NOT NULL,
	made   INTEGER NOT NULL,
	cursor INTEGER NOT NULL
);
CREATE INDEX listings_by_search ON listings (search);
CREATE TABLE listing_pages (
	listing TEXT NOT NULL,
	number  INTEGER NOT NULL,
	next    TEXT NOT NULL,
	refs    TEXT NOT NULL,
	PRIMARY KEY (listing, number)
);

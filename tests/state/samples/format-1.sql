-- A state database of format 1, with one step of each kind. It must keep opening: never edit it.
PRAGMA user_version=1;
BEGIN TRANSACTION;
CREATE TABLE attempts (action TEXT NOT NULL, source TEXT NOT NULL, expires REAL NOT NULL);
CREATE TABLE changes (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        tool TEXT NOT NULL,
        time REAL NOT NULL,
        tied INTEGER NOT NULL DEFAULT 0,
        undoes TEXT,
        undone_by TEXT,
        bytes INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "changes" VALUES(1,'67f7664d14','alice https://memos.example','edit_memo_content',1791158400.0,0,NULL,NULL,120);
INSERT INTO "changes" VALUES(2,'4e9971b120','alice https://memos.example','delete_attachment',1791158400.0,0,NULL,NULL,162);
INSERT INTO "changes" VALUES(3,'f86be730f1','alice https://memos.example','delete_memo',1791158400.0,0,NULL,NULL,851);
INSERT INTO "changes" VALUES(4,'deb05a85b2','alice https://memos.example','create_memo',1791158400.0,0,NULL,NULL,40);
INSERT INTO "changes" VALUES(5,'82617a5f79','alice https://memos.example','upload_attachment',1791158400.0,0,NULL,NULL,55);
INSERT INTO "changes" VALUES(6,'ed7d1ed434','alice https://memos.example','share_memo',1791158400.0,0,NULL,NULL,16);
INSERT INTO "changes" VALUES(7,'af74ba11b5','alice https://memos.example','share_memo',1791158400.0,0,NULL,NULL,36);
CREATE TABLE clients (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        sealed TEXT NOT NULL,
        expires REAL NOT NULL
    );
CREATE TABLE credentials (
        hash BLOB PRIMARY KEY,
        grant_id TEXT NOT NULL REFERENCES grants (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        writes INTEGER NOT NULL,
        request TEXT,
        spent REAL,
        expires REAL NOT NULL
    );
CREATE TABLE files (
        step INTEGER NOT NULL REFERENCES steps (number) ON DELETE CASCADE,
        attachment TEXT NOT NULL,
        data BLOB NOT NULL
    );
INSERT INTO "files" VALUES(2,'second',X'7365636F6E64');
INSERT INTO "files" VALUES(3,'first',X'6669727374');
CREATE TABLE grants (
        id TEXT PRIMARY KEY,
        client TEXT NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
        audience TEXT NOT NULL,
        username TEXT NOT NULL,
        returns_to TEXT NOT NULL,
        writes INTEGER NOT NULL,
        sealed_token TEXT NOT NULL,
        token_hash BLOB NOT NULL,
        created REAL NOT NULL,
        renewed REAL,
        expires REAL NOT NULL
    );
CREATE TABLE key_proof (sealed TEXT NOT NULL);
CREATE TABLE steps (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        change TEXT NOT NULL REFERENCES changes (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        memo TEXT,
        confirmed INTEGER NOT NULL DEFAULT 0,
        before TEXT NOT NULL,
        after TEXT NOT NULL
    );
INSERT INTO "steps" VALUES(1,'67f7664d14','update','edited',1,'{"content": "before 中文", "update_time": "2020-01-01T00:00:00+00:00"}','{"content": "after 中文", "update_time": "2026-10-05T00:00:00+00:00"}');
INSERT INTO "steps" VALUES(2,'4e9971b120','detach','edited',1,'{"file": {"id": "second", "filename": "b.txt", "type": "text/plain", "size": 6, "create_time": "2026-10-05T00:00:00+00:00", "memo": "edited"}, "lost": []}','{}');
INSERT INTO "steps" VALUES(3,'f86be730f1','delete','deleted',1,'{"memo": {"id": "deleted", "creator": "alice", "content": "gone", "visibility": "private", "pinned": true, "archived": false, "create_time": "2020-01-01T00:00:00+00:00", "update_time": "2020-01-01T00:00:00+00:00", "space": null, "parent": null, "links": ["edited"], "backlinks": [], "location": {"placeholder": "Paris", "latitude": 48.85, "longitude": 2.35}, "attachments": [{"id": "first", "filename": "a.txt", "type": "text/plain", "size": 5, "create_time": "2026-10-05T00:00:00+00:00", "memo": "deleted"}]}, "comments": [{"id": "comment", "creator": "alice", "content": "hm", "visibility": "private", "pinned": false, "archived": false, "create_time": "2026-10-05T00:00:00+00:00", "update_time": "2026-10-05T00:00:00+00:00", "space": null, "parent": "deleted", "links": [], "backlinks": [], "location": null, "attachments": []}], "lost": []}','{}');
INSERT INTO "steps" VALUES(4,'deb05a85b2','create','QI9bsXTLUYW5tTgQLgrphp',1,'{}','{"content": "made", "attachments": []}');
INSERT INTO "steps" VALUES(5,'82617a5f79','attach',NULL,1,'{}','{"id": "EL7tPjFwIxlRZB7CoRjbGX", "filename": "c.txt"}');
INSERT INTO "steps" VALUES(6,'ed7d1ed434','share','edited',1,'{"shares": []}','{"share": "a914448682bdd8b6d4723f62c3f610c9f73c57f55950b3be6d19e6d166495d96"}');
INSERT INTO "steps" VALUES(7,'af74ba11b5','unshare','edited',1,'{"lost": ["a revoked share link"]}','{}');
CREATE TABLE vectors (
        owner TEXT NOT NULL,
        model BLOB NOT NULL,
        digest BLOB NOT NULL,
        own INTEGER NOT NULL,
        time REAL NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (owner, model, digest)
    );
CREATE INDEX changes_by_owner ON changes (owner, bytes);
CREATE INDEX changes_by_time ON changes (time);
CREATE INDEX steps_by_change ON steps (change);
CREATE INDEX files_by_step ON files (step);
CREATE INDEX clients_by_expiry ON clients (expires);
CREATE INDEX grants_by_client ON grants (client);
CREATE INDEX credentials_by_grant ON credentials (grant_id, kind, spent);
CREATE INDEX credentials_by_expiry ON credentials (expires);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('steps',7);
COMMIT;

"""The database's versions. A released step is never edited: add the next one."""

import sqlite3

from bunco.store.folder import FolderError

STEPS = (
    """
    CREATE TABLE groups (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        merges TEXT NOT NULL DEFAULT '{}'
    );
    CREATE TABLE nights (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        header TEXT NOT NULL,
        secret BLOB NOT NULL,
        created_at TEXT NOT NULL,
        notes TEXT NOT NULL,
        blurb TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0,
        group_id INTEGER REFERENCES groups
    );
    CREATE TABLE commands (
        night INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        line TEXT NOT NULL,
        PRIMARY KEY (night, seq)
    ) WITHOUT ROWID;
    CREATE TABLE set_aside (
        night INTEGER NOT NULL,
        id TEXT NOT NULL,
        report TEXT NOT NULL,
        PRIMARY KEY (night, id)
    );
    """,
    """
    ALTER TABLE groups ADD COLUMN book TEXT;
    UPDATE groups SET book = json_object('uid', lower(hex(randomblob(8))), 'name', name,
        'merges', json(iif(json_valid(merges), merges, '{}')));
    CREATE TABLE digests (night INTEGER PRIMARY KEY, digest TEXT NOT NULL);
    """,
    # A group's book becomes facts once its nights have been replayed: see `live.group_upkeep`.
    """
    DELETE FROM commands WHERE night IN (SELECT id FROM nights WHERE header = 'unfinished');
    DELETE FROM nights WHERE header = 'unfinished'; -- format 2 stored a long file in parts, under such a row
    ALTER TABLE nights ADD COLUMN uid TEXT;
    ALTER TABLE groups ADD COLUMN news TEXT NOT NULL DEFAULT '[]';
    CREATE TABLE facts (
        group_id INTEGER NOT NULL,
        id TEXT NOT NULL,
        fact TEXT NOT NULL,
        PRIMARY KEY (group_id, id)
    ) WITHOUT ROWID;
    CREATE TABLE rivals (id INTEGER PRIMARY KEY AUTOINCREMENT, night TEXT NOT NULL, file BLOB NOT NULL);
    CREATE TABLE pictures (name TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE picture_uses (night INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (night, name)) WITHOUT ROWID;
    """,
)


def migrate(connection: sqlite3.Connection, steps: tuple[str, ...] = STEPS) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(steps):
        raise FolderError("This data folder was last used by a newer Bunco. Update the app to open it.")
    for number, step in enumerate(steps[version:], version + 1):
        with connection:
            connection.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")

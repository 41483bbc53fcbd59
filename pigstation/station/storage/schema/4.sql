-- Format 4 adds a check on the moves and the order of the wins, and lets each game have a state.

-- The CRC-32 of its commands, as `checksums.py` makes it. Null until they are known to replay.
ALTER TABLE games ADD COLUMN checksum INTEGER;
-- Like `position`, but for when it was won. Null if it is unfinished.
ALTER TABLE games ADD COLUMN win_position INTEGER;
-- JSON: what it held besides its moves, such as an open question, when it last left the table.
ALTER TABLE games RENAME COLUMN question TO state;

CREATE INDEX games_by_win ON games (win_position);

UPDATE games SET state = '{"question": ' || state || '}' WHERE state IS NOT NULL;
-- The same, for the game on the table, is the row `game_state` of the `station` table.
INSERT OR REPLACE INTO station
    SELECT 'game_state', '{' || coalesce(group_concat(json_quote(key) || ': ' || value), '') || '}'
    FROM station WHERE key IN ('question', 'claims', 'holders');
DELETE FROM station WHERE key IN ('question', 'claims', 'holders', 'by_hand');

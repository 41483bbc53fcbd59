"""Writes every game as CSV or JSON. `docs/command-line.md` describes both."""

import codecs
import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain

from pigstation.station.state.game import Json
from pigstation.station.state.warnings import Warn
from pigstation.station.storage.history import History, Listed

_GAME = ("game", "kind", "started", "virtual", "finished")
_MOVE = ("turn", "player", "action", "throw", "pig_1", "pig_2", "points", "source", "counts")
_CHOICE = ("at_risk", "best_play")
_COLUMNS = (*_GAME, *_MOVE, "total", "won", "prediction", "caller_change", *_CHOICE)
_FORMULA_SIGNS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell


def _rows(game: Listed, moves: list[Json]) -> Iterator[Json]:
    about = dict(
        zip(_GAME, (game.id, game.kind, game.started, game.virtual, game.finished), strict=True)
    )
    for move in moves:
        seat = move["by"]
        seated = seat < min(len(game.players), len(move["totals"]))
        yield (
            about
            | {key: move.get(key) for key in (*_MOVE, *_CHOICE)}
            | dict(zip(("pig_1", "pig_2"), move.get("pigs", ()), strict=False))
            | {
                "turn": move["turn"] + 1,
                "player": game.players[seat].name if seated else None,
                "total": move["totals"][seat] if seated else None,
                "prediction": move.get("prediction", {}).get("label"),
                "caller_change": (move.get("called") or {}).get("change"),
            }
        )
    for each in game.players:
        yield about | {
            "player": each.name,
            "action": "result",
            "total": each.total,
            "won": each.won,
        }


def as_csv(history: History, warn: Warn) -> Iterator[bytes]:
    """One game at a time, so that a long history takes little memory."""
    return csv_file(_COLUMNS, (_rows(game, moves) for game, moves in history.everything(warn)))


def csv_file(columns: Sequence[str], batches: Iterable[Iterable[Json]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # Excel needs it.
    for rows in chain([[dict(zip(columns, columns, strict=True))]], batches):
        writer = csv.DictWriter(text := io.StringIO(), columns, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows({key: _as_text(cell) for key, cell in row.items()} for row in rows)
        yield text.getvalue().encode()


def as_json(history: History, warn: Warn) -> Iterator[bytes]:
    yield b'{"games": ['
    for number, (game, moves) in enumerate(history.everything(warn)):
        text = json.dumps(asdict(game) | {"moves": moves}, ensure_ascii=False)
        yield (f", {text}" if number else text).encode()
    yield b"]}\n"

"""Throws and the lines of the score sheet, as JSON."""

from collections.abc import Mapping, Sequence

from pigstation import engine
from pigstation.engine import Throw
from pigstation.engine.highlights import throwers_gain, total_change
from pigstation.engine.sheet import Line, Sheet
from pigstation.station.games.codec import Codec
from pigstation.station.games.pass_the_pigs import wording
from pigstation.station.games.pass_the_pigs.evidence import stored_reading, stored_view
from pigstation.station.state.game import Json
from pigstation.station.state.game_state import Evidence

CODEC = Codec(
    {
        engine.Toss: "throw",
        engine.Hold: "hold",
        engine.HogCall: "hog_call",
        engine.Skip: "skip",
        engine.Join: "join",
        engine.Leave: "leave",
        engine.SetTotal: "set_total",
        engine.Finish: "finish",
        engine.Correct: "correct",
        engine.ThrownBy: "thrown_by",
        engine.Strike: "strike",
        engine.AddThrow: "add_throw",
        engine.HeldAfter: "held_after",
        engine.Undo: "undo",
        engine.Redo: "redo",
    }
)


def throw_json(throw: Throw) -> Json:
    return {
        "pigs": list(throw.pigs),
        "contact": throw.contact,
        "throw": throw.kind,
        "label": throw.label,
        "points": throw.points,
    }


def evidence_json(evidence: Evidence) -> Json:
    photo = evidence.photo and f"/api/photos/{evidence.photo}"
    return {"source": evidence.source, "photo": photo, "toss_seen": evidence.toss_seen}


def reading_json(evidence: Evidence) -> Json | None:
    """What the station made of a throw's photo. Each box is in fractions of that photo."""
    reading = stored_view(evidence)
    if not reading:
        return None
    left, top, right, bottom = reading.photo_box
    origin, size = (left, top), (max(1, right - left), max(1, bottom - top))

    def in_photo(box: Sequence[float]) -> list[float]:
        return [round((edge - origin[n % 2]) / size[n % 2], 3) for n, edge in enumerate(box)]

    return {
        "label": (whole := stored_reading(evidence)) and whole.throw.label,
        "sure": reading.sure,
        "size": list(size),
        "pigs": [
            {"pose": pig.pose, "confidence": pig.confidence, "box": in_photo(pig.box)}
            for pig in reading.pigs
        ],
        "nearest": in_photo(reading.nearest) if reading.nearest else None,
    }


def made_by(line: Line) -> int:
    match line.move.action:
        case engine.HogCall(seat, _) | engine.Leave(seat) | engine.SetTotal(seat, _):
            return seat
        case engine.Join():
            return len(line.before.players)
    return line.move.player


def line_json(line: Line, sheet: Sheet, evidence: Mapping[int, Evidence]) -> Json:
    move = line.move
    view = {
        "id": move.id,
        "action": CODEC.name_of(move.action),
        "player": move.player,
        "by": made_by(line),
        "turn": move.turn,
        "text": wording.describe(line),
        "counts": line.counts,
        "is_last_move": line is sheet.lines[-1],
        "is_call": isinstance(move.action, engine.HogCall),
        "turn_points": line.after.turn_points,
        "totals": [player.total for player in line.after.players],
    }
    if line.is_implied:
        view["implied"] = True
    if isinstance(move.action, engine.HogCall):
        view["prediction"] = throw_json(move.action.prediction)
    if isinstance(move.action, engine.Toss):
        seen = evidence.get(move.id, Evidence())
        view |= throw_json(move.action.throw) | evidence_json(seen)
        if reading := reading_json(seen):
            view["reading"] = reading
        view["gain"], view["called"] = throwers_gain(line), None
        if (call := line.before.call) and line.counts and not move.action.throw.is_bust:
            was, now = (state.players[call.caller].total for state in (line.before, line.after))
            view["called"] = {
                "player": call.caller,
                "change": now - was,
                "is_right": call.prediction.same_as(move.action.throw),
                "throwers_change": total_change(line, move.player),
            }
    return view

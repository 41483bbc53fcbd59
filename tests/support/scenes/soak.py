"""Tosses at the real odds, mixed with everything else that happens, and keeps count."""

from collections import Counter

from pydantic import BaseModel

from pigstation.engine import Pose, Throw, Toss
from pigstation.engine.odds import PAIR_COUNTS
from pigstation.vision.tracking.episode import Episode
from pigstation.vision.tracking.landing import TrackerState
from tests.support.scenes.happenings import NOT_TOSSES, SPOILT, TOSSES, plain, snatched

FAULTS = "phantom score", "double score", "lost without a message", "misread"
ASKED, DOUBTED = "asked about the reading", "asked whether it was a throw"
ORDINARY = plain.__name__
_AS_IT_SHOULD_BE = "right", "ignored", "spoilt, and told", "snatched, and asked"


class Happening(BaseModel):
    number: int
    name: str
    outcome: str
    reason: str | None
    delay: float | None
    episodes: list[Episode]


class Tally(BaseModel):
    happenings: list[Happening] = []

    @property
    def counts(self):
        return Counter(each.outcome for each in self.happenings)

    @property
    def oddities(self):
        return [
            f"{each.outcome}: toss {each.number}, {each.name}. {each.reason or ''}"
            for each in self.happenings
            if each.outcome not in _AS_IT_SHOULD_BE
        ]


def throws_of(rig):
    """Every throw on the sheet, and the guess of any open question."""
    lines = rig.station.loop.publisher.latest.session.game.game.sheet.lines
    throws = [line.move.action.throw for line in lines if isinstance(line.move.action, Toss)]
    guess = rig.question["guess"] if rig.question and rig.question["has_guess"] else None
    return throws + ([Throw(tuple(map(Pose, guess["pigs"])))] if guess else [])


def _doubts_the_toss(rig):
    return bool(rig.question) and rig.question["reason"] == "Was that a throw?"


def _asks_about_a_third_pig(rig):
    return bool(rig.question) and rig.question["grave"] and "third pig" in rig.question["reason"]


def _play(table, happening, *arguments):
    """Returns the new throws, whether the table was told anything, and the episodes."""
    rig, told, episodes = table.rig, [], []
    rig.start(target=1000)
    rig.station.camera_worker._tracker.when_judged = episodes.append
    publisher, publish = rig.station.loop.publisher, rig.station.loop.publisher.publish
    publisher.publish = lambda published: (
        told.append(published.state["station"]["notice"]),
        publish(published),
    )
    happening(table, *arguments)
    # A late verdict belongs to this happening, and must not be blamed on the next as well.
    for _ in table.parts(2):
        if rig.station.camera_worker._tracker.state not in (TrackerState.READY, TrackerState.HAND):
            table.frame()
    del publisher.publish
    queued = [
        Throw(tuple(map(Pose, x["pigs"]))) for x in rig.state["station"]["queued"] if "pigs" in x
    ]
    return (
        throws_of(rig) + queued,
        any(told) or bool(rig.question),
        [each for each in episodes if each.arrivals],
    )


def random_throw(rng):
    odds = [count / sum(PAIR_COUNTS.values()) for count in PAIR_COUNTS.values()]
    return Throw(list(PAIR_COUNTS)[rng.choice(len(odds), p=odds)])


def _outcome_of_a_toss(rig, way, throw, scored, told):
    if way in SPOILT and len(scored) == 1 and _asks_about_a_third_pig(rig):
        return "spoilt, and asked about a third pig"
    if way in SPOILT:
        return FAULTS[0] if scored else "spoilt, and told" if told else FAULTS[2]
    if len(scored) != 1:
        return FAULTS[1] if scored else "lost, and told" if told else FAULTS[2]
    if _asks_about_a_third_pig(rig):
        return "asked about a third pig that was not there"
    if rig.question:
        asked = "snatched, and asked" if way is snatched else ASKED
        return DOUBTED if _doubts_the_toss(rig) else asked
    return "right" if scored[0].same_as(throw) else FAULTS[3]


def soak(table, tosses):
    rng, rig, tally = table.rng, table.rig, Tally()

    def note(happening, outcome, episodes, delay=None):
        reason = rig.question["reason"] if rig.question else rig.notice
        details = {"outcome": outcome, "reason": reason, "delay": delay, "episodes": episodes}
        tally.happenings.append(Happening(number=number, name=happening.__name__, **details))

    ways = (*TOSSES, *SPOILT, plain, plain, plain)
    table.wait()
    for number in range(tosses):  # noqa: B007 (`note` uses it.)
        table.change_player()
        way, throw = ways[rng.integers(len(ways))], random_throw(rng)
        scored, told, episodes = _play(table, way, throw)
        if len(lying := table.scene.pigs) == 2:
            throw = Throw((lying[0].pose, lying[1].pose))
        is_timed = way in TOSSES and len(scored) == 1 and table.came_to_rest and table.shown_at
        delay = table.shown_at - table.came_to_rest if is_timed else None
        note(way, _outcome_of_a_toss(rig, way, throw, scored, told), episodes, delay)
        if table.scene.pigs and rng.random() < 0.5:
            other = NOT_TOSSES[rng.integers(len(NOT_TOSSES))]
            scored, _, episodes = _play(table, other)
            doubted = len(scored) == 1 and _doubts_the_toss(rig)
            doubted |= not scored and bool(rig.question)
            outcome = "no toss, but asked about" if doubted else FAULTS[0] if scored else "ignored"
            note(other, outcome, episodes)
    return tally

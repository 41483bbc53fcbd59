"""Learns the owner's pigs in play, from the answers to questions and from corrections."""

import logging
import threading
from collections import deque
from itertools import zip_longest

from pigstation.station.errors import Refusal, StoreError
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.games.pass_the_pigs.odds import Runner
from pigstation.station.state.change import Change, Component
from pigstation.station.teaching.corrections import NamedThrow, named_throw
from pigstation.station.teaching.live import LiveTeaching

_log = logging.getLogger(__name__)


class AnswerWatch(Component):
    """Notices on the loop's thread what players say of a throw, and learns from it on another."""

    def __init__(self, teaching: LiveTeaching, run: Runner) -> None:
        self._teaching, self._run = teaching, run
        self._waiting: deque[tuple[str, NamedThrow | None]] = deque()
        self._one_at_a_time = threading.Lock()

    def react(self, change: Change) -> None:
        before, after = match_in(change.before), match_in(change.session)
        if not (change.commands and before and after and before.id == after.id):
            return
        pairs = zip_longest(before.game.sheet.moves, after.game.sheet.moves)
        changed = [(old, new) for old, new in pairs if old is not new and old != new]
        was = {x.photo: x for old, _ in changed if old and (x := named_throw(before, old))}
        now = {x.photo: x for _, new in changed if new and (x := named_throw(after, new))}
        # A guess that was only let pass says nothing about the pigs, but an answer does.
        answered = change.answered.evidence.photo if change.answered else None
        said = {photo: x for photo, x in now.items() if x.is_correction or photo == answered}
        told = [(x, said.get(x)) for x in was | said if now.get(x) != was.get(x)]
        if told:
            change.effects.append(lambda: self._learn_later(told))

    def _learn_later(self, told: list[tuple[str, NamedThrow | None]]) -> None:
        self._waiting.extend(told)
        self._run(self._learn)

    def _learn(self) -> None:
        with self._one_at_a_time:
            while self._waiting:
                try:
                    self._teaching.note_answer(*self._waiting.popleft())
                except (Refusal, StoreError) as error:
                    _log.warning("An answer could not be learnt from: %s", error)

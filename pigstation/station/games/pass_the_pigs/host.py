"""Connects Pass the Pigs to the loop: its inputs, its timers and its share of the state."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from pigstation.engine import Hold, Toss
from pigstation.station.games.pass_the_pigs import announcer, buttons, computer, landings, view
from pigstation.station.games.pass_the_pigs.commands import DECISIONS, Decision
from pigstation.station.games.pass_the_pigs.mat import Mat
from pigstation.station.games.pass_the_pigs.match import match_in
from pigstation.station.games.pass_the_pigs.odds import OddsSolver, Solved
from pigstation.station.games.pass_the_pigs.queued_moves import play_queue
from pigstation.station.games.pass_the_pigs.referee import Referee
from pigstation.station.games.pass_the_pigs.requests import Reviewing
from pigstation.station.games.pass_the_pigs.state import state_in
from pigstation.station.games.pass_the_pigs.tally import tally_in
from pigstation.station.requests import CameraReport, Press
from pigstation.station.settings import LiveSettings
from pigstation.station.state.callers import STATION, Action, Caller
from pigstation.station.state.change import Change, Component, Handler, Input
from pigstation.station.state.game import Json, Source
from pigstation.station.state.game_state import Evidence
from pigstation.station.state.session import Session


@dataclass(frozen=True)
class _ComputerMove(Input):
    action = Action.ACT_UNASKED

    move: Toss | Hold


class _ClaimLapsed(Input):
    action = Action.ACT_UNASKED


class PassThePigs(Component):
    """Runs any game of Pass the Pigs that is on the table, on the loop's thread."""

    def __init__(self, odds: OddsSolver, settings: LiveSettings) -> None:
        self._odds, self._settings = odds, settings
        self._mat, self._rng = Mat(), random.Random()
        self._computer_waits_until: float | None = None
        self._reviewing_until = float("-inf")

    def handlers(self) -> Mapping[type[Input], Handler]:
        decisions: dict[type[Input], Decision] = {
            **DECISIONS,
            Press: buttons.pressed,
            CameraReport: self._take_report,
            _ComputerMove: lambda referee, due: referee.play(due.move, Evidence(Source.BOT)),
            _ClaimLapsed: _drop_claim,
            Reviewing: self._note_reviewing,
            Solved: lambda referee, _: None,
        }
        return {kind: partial(self._decide, decision) for kind, decision in decisions.items()}

    def _decide(self, decision: Decision, change: Change, wanted: Input) -> None:
        decision(referee := Referee(change, self._mat), wanted)
        play_queue(referee)
        announcer.announce_move(change, referee.last_command)

    def _take_report(self, referee: Referee, report: CameraReport) -> None:
        if report.landing and report.camera == (session := referee.session).camera.name:
            landings.landed(referee, report.landing, require_roll=self._needs_roll(session))

    def observe(self, seen: Input, session: Session, now: float) -> None:
        if isinstance(seen, CameraReport) and seen.camera == session.camera.name:
            self._mat.note_pigs(seen, session)
            self._mat.note_motion(seen, now, is_virtual=session.camera.is_virtual)

    def _note_reviewing(self, referee: Referee, request: Reviewing) -> None:
        change = referee.change
        change.must_be_saved = False
        wait = computer.REVIEW_SECONDS if request.open else computer.PAUSE_SECONDS
        change.effects.append(lambda: setattr(self, "_reviewing_until", change.now + wait))

    def react(self, change: Change) -> None:
        before, session = change.before, change.session
        is_swapped = session.camera.name != before.camera.name
        if is_swapped or session.is_setting_up != before.is_setting_up:
            state_in(session).rolling = False
        # What was seen by a camera that has since failed, or been swapped, no longer stands.
        if is_swapped:
            change.effects.append(self._mat.landed)
        if session.camera != before.camera and session.camera.status != "ready":
            change.effects.append(self._mat.forget_pigs)
        if session.game_id != before.game_id:
            announcer.announce_game(change)
            change.effects.append(self._mat.forget_uncounted)
        if _play_in(session) != _play_in(before):
            pause = computer.UNDO_SECONDS if change.is_undo else computer.pause_in(session)
            change.effects.append(lambda: self._delay_computer(change.now + pause))

    def _delay_computer(self, until: float) -> None:
        self._computer_waits_until = until

    def due(self, session: Session, now: float) -> Iterator[tuple[Input, Caller]]:
        chances = self._odds.chances(session)  # This also retries a solution that failed.
        if (claim := state_in(session).claim) and claim.until <= now:
            yield _ClaimLapsed(), STATION
        elif self._computer_waits_until is None:
            self._delay_computer(now + computer.PAUSE_SECONDS)
        elif now >= max(self._computer_waits_until, self._reviewing_until) and (
            move := computer.next_move(
                session, chances, self._rng, can_solve=not self._odds.has_failed
            )
        ):
            self._delay_computer(now + computer.UNDO_SECONDS)  # In case it cannot be saved.
            yield _ComputerMove(move), STATION

    def describe(self, session: Session) -> Json:
        match, station = match_in(session), view.station(session, self._mat.uncounted)
        return {
            "game": match and view.game(match),
            "tally": view.tally(tally) if (tally := tally_in(session)) else None,
            "odds": view.odds(self._odds.chances(session), session),
            "station": station | {"require_roll": self._needs_roll(session)},
        }

    def _needs_roll(self, session: Session) -> bool:
        chosen = session.options.require_roll
        return self._settings.current.play.require_roll if chosen is None else chosen


def _play_in(session: Session) -> tuple[object, ...]:
    """When any of this changes, the computer waits a moment before it moves."""
    return (
        session.game,
        replace(state_in(session), queue=(), counted=None),
        session.paused,
        session.is_setting_up,
    )


def _drop_claim(referee: Referee, _: _ClaimLapsed) -> None:
    referee.state.claim, referee.change.must_be_saved = None, False

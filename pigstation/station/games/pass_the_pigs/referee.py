"""The moves and checks that landings, buttons and commands have in common."""

from dataclasses import replace

from pigstation import engine
from pigstation.engine import Game, Throw, Toss
from pigstation.engine.play import check_in_play
from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal
from pigstation.station.games.pass_the_pigs import events
from pigstation.station.games.pass_the_pigs.mat import Mat
from pigstation.station.games.pass_the_pigs.match import Match, match_in
from pigstation.station.games.pass_the_pigs.starting import new_match, start
from pigstation.station.games.pass_the_pigs.state import CountedLanding, MatchState, state_in
from pigstation.station.games.pass_the_pigs.tossed import TossedGame, tossed_in
from pigstation.station.state.change import Change
from pigstation.station.state.events import Event, EventName
from pigstation.station.state.game import Source
from pigstation.station.state.game_state import Evidence, Question
from pigstation.station.state.session import Notice
from pigstation.station.state.signals import Signal

REMATCH_SECONDS = 10
"""A ROLL sooner than this after a win is from someone who has not noticed it."""
_BY_HAND, _UNDO = Evidence(), {"action": "undo"}


class Referee:
    """Fills in one `Change`, on the loop's thread. It stores and shows nothing."""

    def __init__(self, change: Change, mat: Mat) -> None:
        self.change, self.session, self.mat = change, change.session, mat
        self.last_command: engine.Command | None = None

    @property
    def match(self) -> Match:
        if not (match := match_in(self.session)):
            raise Refusal("no_game", gettext("Start a game of Pass the Pigs first."))
        return match

    @property
    def tossed(self) -> TossedGame:
        """The game or the tally."""
        return tossed_in(self.session) or self.match

    @property
    def state(self) -> MatchState:
        return state_in(self.session)

    @property
    def camera_source(self) -> Source:
        return Source.VIRTUAL if self.session.camera.is_virtual else Source.CAMERA

    @property
    def game(self) -> Game:
        return self.match.game

    # Moves

    def play(self, command: engine.Command, evidence: Evidence = _BY_HAND) -> None:
        session, change, before = self.session, self.change, self.tossed
        session.game, row = before.after(command, evidence)
        change.commands.append(row)
        if isinstance(before, Match):
            change.events += events.of_command(before, command, self.match)
        self.last_command = command
        rolling = self.state.rolling and isinstance(command, engine.HogCall)
        self.clear_prompts()
        self.state.rolling = rolling
        if self.tossed.winners not in ([], before.winners):
            change.signal, self.state.won_at = Signal.WON, change.now
            session.paused = session.waiting = False
        elif isinstance(command, Toss):
            is_bust = command.throw.is_bust and before.thrower is not None
            change.signal = Signal.BUST if is_bust else Signal.COUNTED
        elif isinstance(command, engine.Hold):
            change.signal = Signal.BANKED

    def take_turn(self, action: Toss | engine.Hold | engine.Skip) -> None:
        self.check_playing()
        if not isinstance(action, engine.Skip):
            self.check_a_person_throws()
        self.accept_optional_guess()
        self.play(action)
        self.change.effects.append(self.mat.forget_uncounted)

    def roll(self) -> None:
        is_due = self.tossed.is_over and self.change.now - self.state.won_at >= REMATCH_SECONDS
        # In an evening there is no rematch, because other players have the next game.
        if is_due and not (self.session.evening and self.match.evening):
            self.start_again()
            return
        self.check_playing()
        self.make_way_for_a_toss()
        self.state.rolling, self.session.notice = True, None
        self.tell_camera_of_roll()
        self.change.signal = self.change.signal or Signal.DONE

    def make_way_for_a_toss(self) -> None:
        """Refuses it, unless it can be played now or can wait in the queue."""
        if not self.state.is_blocked:
            self.check_a_person_throws()
            self.accept_optional_guess()

    def tell_camera_of_roll(self) -> None:
        change = self.change
        change.has_rolled = True
        if self.session.camera.is_virtual and not self.mat.has_toss_begun(change.now):
            change.wants_virtual_toss = True
            change.effects.append(lambda: self.mat.lifted(change.now))

    @property
    def must_hold_wait(self) -> bool:
        return self.mat.must_hold_wait(self.change.received, self.change.now)

    def undo(self) -> None:
        self.check_no_question()
        self.keep_toss_for_its_thrower()
        if (last := self.tossed.rematch_of) and self.match.can_reopen_last:
            self.change.deleted_game = self.match.id
            self.session.put_on_table(*self.change.lookups.load_game(last))
            self.state.won_at, what = self.change.now, gettext("Back to the last game")
            undone = Event(EventName.CORRECTION, self.match, self.match.to_play.seat, _UNDO)
            self.change.events.append(undone)
        else:
            before = self.tossed
            self.play(engine.Undo())
            what = before.change_from(self.tossed)
        self.session.notice = Notice("undone", joined(gettext("Undone."), what))
        self.change.signal = Signal.DONE
        self.change.is_undo = True

    def keep_toss_for_its_thrower(self) -> None:
        """For a change that can hand the turn to someone else while the pigs are in the air."""
        change = self.change
        change.effects.append(lambda: self.mat.remember_thrower(change.before, change.now))

    def set_paused(self, paused: bool) -> None:
        self._check_not_over()
        self.clear_prompts()
        self.session.paused, self.session.waiting = paused, False

    def start_again(self) -> None:
        """Until its first move, undo goes back to the game that is on the table now."""
        match, (names, first) = self.match, rematch_seating(self.game)
        if len(names) < 2 or set(names) <= match.bots.keys():
            raise Refusal("too_few", gettext("Too few players are left. Start a new game."))
        worn = dict(zip(match.names, match.badges, strict=True))
        badges, rules = {name: worn[name] for name in names}, match.game.state.rules
        roster, bots, guests = self.session.roster, match.bots, match.guests
        again = new_match(roster, names, first, rules, bots=bots, badges=badges, guests=guests)
        start(self.change, replace(again, rematch_of=match.id))

    def clear_prompts(self) -> None:
        self.state.rolling, self.state.claim, self.session.notice = False, None, None

    # Questions

    def answer(self, throw: Throw) -> None:
        self.change.answered = self.session.question
        self._settle_question(throw)

    def _settle_question(self, throw: Throw) -> None:
        if question := self.session.question:
            self.state.question = None
            self.play_toss(question, throw)

    def play_toss(self, toss: Question, throw: Throw) -> None:
        self.play(Toss(throw), toss.evidence)
        self._settle_landing(toss, self.tossed.length)

    def no_throw(self) -> None:
        if question := self.state.question:
            self._settle_landing(question, None)
        self.state.question, self.change.signal = None, Signal.NOT_COUNTED
        self.session.notice = Notice("no_throw", gettext("No throw. Toss again."))

    def _settle_landing(self, toss: Question, move: int | None) -> None:
        if (counted := self.state.counted) and counted.question == toss.id:
            self.state.counted = CountedLanding(counted.number, move=move)

    def accept_optional_guess(self) -> None:
        """Play moves on past an optional question, and is refused by a blocking one."""
        if (question := self.session.question) and not question.is_blocking:
            self._settle_question(question.guess)
        self.check_no_question()

    # Checks

    def check_no_question(self) -> None:
        if self.session.question:
            raise Refusal(
                "question_open", gettext("Answer the question about the last toss first.")
            )

    def _check_not_over(self) -> None:
        if self.tossed.is_over:
            check_in_play(self.game.state)

    def check_playing(self) -> None:
        self._check_not_over()
        if self.session.paused:
            raise Refusal("paused", gettext("The game is paused."))
        if self.session.is_setting_up:
            message = gettext(
                "Nothing scores while a page for setting up, teaching or checking is open."
            )
            raise Refusal("paused", message)

    def check_a_person_throws(self) -> None:
        if self.tossed.is_computers_turn:
            raise Refusal(
                "not_your_turn", gettext("Not yet: it is {name}'s turn.", name=self.match.thrower)
            )


def rematch_seating(game: Game) -> tuple[list[str], int]:
    """Everyone who has not left the table, and which of them is next to start."""
    actions = (line.move.action for line in game.sheet.lines if line.counts)
    gone = {action.player for action in actions if isinstance(action, engine.Leave)}
    seats = [seat for seat in range(len(game.state.players)) if seat not in gone]
    first = next((n for n, seat in enumerate(seats) if seat > game.opening.current), 0)
    return [game.state.players[seat].name for seat in seats], first

"""The one loop. It authorizes, decides, saves and publishes each input from one queue."""

import logging
import queue
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace

from pigstation.engine import IllegalMove
from pigstation.languages.text import gettext
from pigstation.station.access.permissions import authorize
from pigstation.station.errors import Refusal, StoreError
from pigstation.station.saving import Saver
from pigstation.station.state.callers import Caller
from pigstation.station.state.change import Change, Component, Input
from pigstation.station.state.game import Json
from pigstation.station.state.publisher import Published, StatePublisher
from pigstation.station.state.session import Notice, Session
from pigstation.station.state.signals import Signal

_log = logging.getLogger(__name__)
_BUSY_SECONDS, _IDLE_SECONDS = 0.01, 0.2


@dataclass(frozen=True)
class _Item:
    input: Input
    caller: Caller
    received: float
    reply: Future[Json] | None = None


class Loop:
    """Makes every change to the station, on one thread. Any thread may `ask`, `tell` and `stop`."""

    def __init__(
        self,
        session: Session,
        components: Sequence[Component],
        saver: Saver,
        show: Callable[[Session, Signal | None], None],
        clock: Callable[[], float],
    ) -> None:
        """`show` passes the state, and any signal, to the lights and the buzzer."""
        self.publisher = StatePublisher()
        self._session, self._components, self._saver = session, components, saver
        self._show, self._clock = show, clock
        self._handlers = {kind: each for c in components for kind, each in c.handlers().items()}
        self._queue: queue.SimpleQueue[_Item | None] = queue.SimpleQueue()
        self._postponed: list[_Item] = []
        self._is_running = True
        self._publish_state()

    def ask(self, request: Input, caller: Caller) -> Future[Json]:
        """Resolves to the new state once it is on disk, or to why the request was refused."""
        reply: Future[Json] = Future()
        self._queue.put(_Item(request, caller, self._clock(), reply))
        return reply

    def tell(self, news: Input, caller: Caller) -> None:
        """For an input that nobody waits on, such as a toss. A refusal is shown as a notice."""
        self._queue.put(_Item(news, caller, self._clock()))

    def stop(self) -> None:
        self._is_running = False
        self._queue.put(None)

    def run(self, alive: Callable[[], None]) -> None:
        """Calls `alive` at every turn of the loop, until it is stopped."""
        while self._is_running:
            is_busy = self._saver.is_busy or any(c.is_busy(self._session) for c in self._components)
            self.step(_BUSY_SECONDS if is_busy else _IDLE_SECONDS)
            alive()

    def step(self, wait: float = 0) -> None:
        """Handles what is in the queue, then what has fallen due, then a slice of any long job."""
        for item in self._arrivals(wait):
            if not item.reply or item.reply.set_running_or_notify_cancel():
                self._attempt(item)
                self._retry_postponed()
        for component in self._components:
            for due, caller in component.due(self._session, self._clock()):
                self._attempt(_Item(due, caller, self._clock()))
        self._retry_postponed()
        self._show(self._session, None)
        self._saver.tidy()

    def _handle(self, item: _Item) -> Change:
        if self._saver.has_receipt(item.input.request_id):
            return self._draft(item)
        authorize(item.caller, item.input.action, self._session, item.input.for_seat)
        change = self._decide(item)
        if not change.postponed:
            self._saver.save(change, item.input.request_id)
            self._publish(change, item.input)
        return change

    def _decide(self, item: _Item) -> Change:
        if item.input.is_stale(self._session):
            raise Refusal(
                "stale", gettext("Something else happened first. Look again, then try again.")
            )
        change = self._draft(item)
        self._handlers[type(item.input)](change, item.input)
        for component in self._components:
            component.react(change)
        change.is_news |= item.input.is_always_news or change.session != change.before
        change.session.revision += change.is_news
        return change

    def _publish(self, change: Change, cause: Input) -> None:
        self._session = change.session
        for effect in change.effects:
            effect()
        for component in self._components:
            component.observe(cause, self._session, change.now)
        self._publish_state()
        self._show(self._session, change.signal)

    def _publish_state(self) -> None:
        state: Json = {"revision": self._session.revision, "station": self._session.describe()}
        for component in self._components:
            share = component.describe(self._session)
            state |= share | {"station": state["station"] | share.get("station", {})}
        if state != self.publisher.latest.state:
            self.publisher.publish(Published(state, self._session))

    def _arrivals(self, wait: float) -> list[_Item]:
        try:
            items = [self._queue.get(timeout=wait)]
        except queue.Empty:
            return []
        items += [self._queue.get() for _ in range(self._queue.qsize())]
        return [item for item in items if item]

    def _draft(self, item: _Item) -> Change:
        return Change(self._session, item.caller, self._clock(), item.received, self._saver)

    def _attempt(self, item: _Item) -> None:
        try:
            change = self._handle(item)
        except (Refusal, IllegalMove, StoreError) as refusal:
            self._refuse(item, refusal)
        except Exception as error:
            if not item.reply:
                raise
            item.reply.set_exception(error)  # The asking thread raises it again, and logs it.
        else:
            self._conclude(item, change)

    def _conclude(self, item: _Item, change: Change) -> None:
        if change.postponed:
            self._postponed.append(replace(item, input=change.postponed))
        elif reply := item.reply:
            _log.debug("Did %s for the %s.", item.input.log_name, item.caller.role)
            self._saver.when_finished(
                change, lambda: reply.set_result(change.reply or self.publisher.latest.state)
            )
        for follow_up in change.follow_ups:
            self._attempt(_Item(follow_up, item.caller, change.now))

    def _refuse(self, item: _Item, refusal: Refusal | IllegalMove | StoreError) -> None:
        # A refusal's message can name a player, and the log must not.
        why = refusal if isinstance(refusal, StoreError) else refusal.code
        _log.info("Refused %s from the %s: %s", item.input.log_name, item.caller.role, why)
        if item.reply:
            item.reply.set_exception(refusal)
            return
        change = self._draft(item)
        change.session.notice = Notice(refusal.code, str(refusal))
        change.session.revision += 1
        change.is_news, change.must_be_saved, change.signal = True, False, Signal.NOT_COUNTED
        self._saver.save(change, None)
        self._publish(change, item.input)

    def _retry_postponed(self) -> None:
        items, self._postponed = self._postponed, []
        for item in items:
            self._attempt(item)

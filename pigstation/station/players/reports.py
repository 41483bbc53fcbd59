"""The roster, the standings, the hall of fame and each player's page, as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta, timezone

from pigstation.engine import skill
from pigstation.engine.records import Record
from pigstation.languages.text import gettext, ngettext
from pigstation.station.errors import NotOnRoster
from pigstation.station.games.pass_the_pigs.match import Match
from pigstation.station.games.pass_the_pigs.score_sheet import throw_json
from pigstation.station.players.edits import Edit
from pigstation.station.players.holds import LATEST_GAMES, HoldReviews
from pigstation.station.players.standings import WinCount, rank_key, rivalries, win_counts
from pigstation.station.state.game import Json
from pigstation.station.state.roster import Person, Roster, name_key
from pigstation.station.storage.history import History
from pigstation.station.storage.periods import Period, PeriodName, period_named
from pigstation.station.storage.results import Entrant

FAMOUS_ON_A_PAGE = 24
_LUCKY, _THROWS_TO_JUDGE_LUCK = 2, 50
"""A player's luck is within two standard deviations 19 times in 20."""


def _face(person: Person) -> Json:
    return {"name": person.name, "badge": person.badge}


class PlayerReports:
    """Any thread may use it. Each call reads from a snapshot."""

    def __init__(
        self,
        history: History,
        roster: Callable[[], Roster],
        now: Callable[[], datetime],
        holds: HoldReviews,
    ) -> None:
        self._history, self._roster, self._now, self._holds = history, roster, now, holds

    def period(self, name: PeriodName, utc_offset: int | None) -> Period:
        """`utc_offset` is in minutes. Without it, the station's own time zone is used."""
        zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
        return period_named(name, self._now().astimezone(zone))

    def roster(self) -> Json:
        """Whoever played last comes first."""
        with self._history.results(roster := self._roster()) as results:
            last = results.last_played()
        people = sorted(roster.people, key=lambda person: -last.get(person.name, 0))
        return {"players": [_face(person) | {"hidden": person.hidden} for person in people]}

    def identify(self, names: Sequence[str]) -> Json:
        """Who each name is, whether they go by another, and the first name that is theirs too."""
        roster = self._roster()
        identities = [roster.identity(name) for name in names]
        return {
            "players": [person and _face(person) for person in map(roster.find, names)],
            "is_other_name": [name_key(name) != roster.identity(name) for name in names],
            "same_as": [identities.index(each) for each in identities],
        }

    def standings(self, name: PeriodName, utc_offset: int | None, kind: str | None) -> Json:
        """Only tonight's table has guests, and games with virtual pigs."""
        roster, is_tonight = self._roster(), name == "tonight"
        with self._history.results(roster) as results:
            games = results.finished(self.period(name, utc_offset), kind=kind, is_casual=is_tonight)
        rows: list[Json] = []
        places: dict[tuple[int, int], int] = {}
        for entrant, count in win_counts(games).items():
            person = None if entrant.is_guest else roster.find(entrant.name)
            if not person.hidden if person else is_tonight:
                place = places.setdefault(rank_key(count), len(rows) + 1)
                face = _face(person) if person else {"name": entrant.name, "badge": None}
                rows.append({"place": place, **face, "guest": not person, **asdict(count)})
        return {"games": len(games), "players": rows}

    def hall_of_fame(self, skip: int) -> Json:
        with self._history.results(roster := self._roster()) as results:
            famous = results.rare_throws(FAMOUS_ON_A_PAGE + 1, skip)
        throws = [
            throw_json(each.throw.throw)
            | {
                "one_in": each.throw.one_in,
                "photo": each.throw.photo and f"/api/photos/{each.throw.photo}",
                "name": each.name,
                "badge": (person := roster.find(each.name)) and person.badge,
                "game": each.game,
                "played": each.played,
            }
            for each in famous[:FAMOUS_ON_A_PAGE]
        ]
        return {"throws": throws, "more": len(famous) > FAMOUS_ON_A_PAGE}

    def player(self, name: str) -> Json:
        person = self._person(name, roster := self._roster())
        with self._history.results(roster) as results:
            theirs = results.finished(of=person.name)
            record = results.records(of=person.name).get(person.name, Record())
        entrant = Entrant(person.name)
        opponents = [
            _face(other) | asdict(rivalry)
            for rival, rivalry in rivalries(theirs, entrant).items()
            if not rival.is_guest and (other := roster.find(rival.name)) and not other.hidden
        ]
        return _face(person) | {
            "hidden": person.hidden,
            "former_names": person.former_names,
            "merged": [each.name for each in person.merged],
            **asdict(win_counts(theirs).get(entrant, WinCount())),
            "best_turn": record.best_turn,
            "head_to_head": opponents,
            "luck": _luck(record),
        }

    def holds(self, name: str) -> Json:
        person = self._person(name, roster := self._roster())
        with self._history.results(roster) as results:
            games = results.latest_games_of(person.name, Match.kind, LATEST_GAMES)
        if not (review := self._holds.review(frozenset(person.keys), tuple(games))):
            return {"ready": False}
        return {"ready": True, "games": review[0], **asdict(review[1])}

    def preview(self, edit: Edit) -> Json:
        """What an edit would do. Raises the `Refusal` that it would meet."""

        def summary(roster: Roster, name: str) -> str:
            with self._history.results(roster) as results:
                games = results.finished(of=name)
            wins = ngettext("{count} win", "{count} wins", sum(x[Entrant(name)] for x in games))
            return ngettext(
                "{wins} in {count} game", "{wins} in {count} games", len(games), wins=wins
            )

        before = self._roster()
        return {"message": edit.effect(before, edit.apply(before), summary)}

    def _person(self, name: str, roster: Roster) -> Person:
        if not (person := roster.find(name)):
            raise NotOnRoster("no_such_player", gettext("Nobody with that name is on the roster."))
        return person


def _luck(record: Record) -> Json:
    verdict, luck = None, skill.luck(record)
    if record.throws >= _THROWS_TO_JUDGE_LUCK:
        verdict = "lucky" if luck > _LUCKY else "unlucky" if luck < -_LUCKY else "usual"
    return {
        "throws": record.throws,
        "points": record.points,
        "usual_points": round(skill.USUAL_POINTS * record.throws),
        "busts": record.pig_outs + record.oinkers,
        "usual_busts": round(skill.USUAL_BUSTS * record.throws),
        "verdict": verdict,
    }

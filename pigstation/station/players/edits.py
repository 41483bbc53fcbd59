"""What a host can do to the roster. Each edit can say what it would do before it is made."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pigstation.languages.text import gettext, joined
from pigstation.station.errors import Refusal
from pigstation.station.requests import Name, Request
from pigstation.station.state.roster import Person, Roster, name_key

Summary = Callable[[Roster, str], str]
"""Someone's games and wins in words, as they would be under that roster."""


def person_called(roster: Roster, name: str) -> Person:
    if not (person := roster.find(name)):
        raise Refusal(
            "no_such_player", gettext("Nobody called {name} is on the roster.", name=name)
        )
    return person


class Edit(Request):
    """A change to the person with this name, however it is typed."""

    name: str = Field(max_length=200)

    @abstractmethod
    def apply(self, roster: Roster) -> Roster:
        """Raises `Refusal`."""

    @abstractmethod
    def effect(self, before: Roster, after: Roster, summary: Summary) -> str: ...


class Rename(Edit):
    """Changes how someone's name is shown. An old name stays theirs if they played under it."""

    type: Literal["rename_player"]
    to: Name

    def apply(self, roster: Roster) -> Roster:
        person, owner = person_called(roster, self.name), roster.find(self.to)
        if owner and owner is not person:
            raise Refusal(
                "name_taken",
                gettext(
                    "That name is {name}'s. If they are the same person, merge the two. If not, "
                    "add an initial.",
                    name=owner.name,
                ),
            )
        if any(name_key(self.to) in each.keys for each in person.merged):
            raise Refusal(
                "name_taken",
                gettext(
                    "{name} was merged into {other}. Undo that, and merge the other way.",
                    name=self.to,
                    other=person.name,
                ),
            )
        former = dict.fromkeys((*person.former_names, person.name)).keys() - {self.to}
        renamed = replace(person, name=self.to, former_names=tuple(sorted(former)))
        return roster.replacing([person], renamed)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        old, new, record = before.known_as(self.name), self.to, summary(after, self.to)
        return gettext(
            "{old} will be called {new}, and keeps {record}. Any name that they have "
            "played under will still mean {new}. A game in progress keeps its names.",
            old=old,
            new=new,
            record=record,
        )


class Merge(Edit):
    """Says that this person and another are one."""

    type: Literal["merge_players"]
    into: str = Field(max_length=200)

    def apply(self, roster: Roster) -> Roster:
        person, kept = person_called(roster, self.name), person_called(roster, self.into)
        if person is kept:
            raise Refusal("same_player", gettext("Those are both {name} already.", name=kept.name))
        whole = replace(kept, merged=(*kept.merged, person), hidden=kept.hidden and person.hidden)
        return roster.replacing([person, kept], whole)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        gone, kept = before.known_as(self.name), before.known_as(self.into)
        is_shown_again = person_called(before, kept).hidden > person_called(after, kept).hidden
        shown = gettext("{name} is hidden, and will be shown again.", name=kept)
        return joined(
            shown if is_shown_again else None,
            gettext(
                "{name} has {record}, and {other} has {other_record}. They will be one "
                "player, {other}, with {new_record}.",
                name=gone,
                record=summary(before, gone),
                other=kept,
                other_record=summary(before, kept),
                new_record=summary(after, kept),
            ),
            gettext("A game in which both played counts once. You can undo this."),
        )


class Unmerge(Edit):
    """Undoes the merge of this person into another."""

    type: Literal["unmerge_player"]

    def _parts(self, roster: Roster) -> tuple[Person, Person]:
        whole = person_called(roster, self.name)
        for part in whole.merged:
            if name_key(self.name) in part.keys:
                return whole, part
        raise Refusal(
            "not_merged", gettext("{name} has not been merged into anyone.", name=self.name)
        )

    def apply(self, roster: Roster) -> Roster:
        whole, part = self._parts(roster)
        rest = replace(whole, merged=tuple(each for each in whole.merged if each is not part))
        return roster.replacing([whole], rest, part)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        name, other = (person.name for person in self._parts(before))
        record, other_record = summary(after, name), summary(after, other)
        return gettext(
            "They will be two players again: {name} with {record}, and {other} with "
            "{other_record}. Each game goes with the name that it was played under.",
            name=name,
            record=record,
            other=other,
            other_record=other_record,
        )


class RemoveName(Edit):
    """Takes a former name away from whoever has it, so that someone else can use it."""

    type: Literal["remove_name"]

    def apply(self, roster: Roster) -> Roster:
        person, key = person_called(roster, self.name), name_key(self.name)
        former = tuple(each for each in person.former_names if name_key(each) != key)
        if key in (shorter := replace(person, former_names=former)).keys:
            raise Refusal(
                "not_a_former_name", gettext("{name} is not a former name.", name=self.name)
            )
        return roster.replacing([person], shorter).with_names([self.name])

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        owner = before.known_as(self.name)
        record, other_record = summary(after, owner), summary(after, self.name)
        return gettext(
            "{name} will no longer mean {owner}, who keeps {record}. It will be a "
            "separate player, with what was played under it: {other_record}.",
            name=self.name,
            owner=owner,
            record=record,
            other_record=other_record,
        )


class Hide(Edit):
    """Leaves someone out of the lists and tables, or brings them back."""

    type: Literal["hide_player"]
    hidden: bool = True

    def apply(self, roster: Roster) -> Roster:
        person = person_called(roster, self.name)
        return roster.replacing([person], replace(person, hidden=self.hidden))

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        name = before.known_as(self.name)
        record = summary(before if self.hidden else after, name)
        if not self.hidden:
            return gettext(
                "{name} will be in the lists and tables again, with {record}.",
                name=name,
                record=record,
            )
        return gettext(
            "{name} will be left out of new games, the standings and the hall of fame, "
            "until you show them again or they play again. They keep {record}.",
            name=name,
            record=record,
        )


EDITS = (Rename, Merge, Unmerge, RemoveName, Hide)
RosterCommand = Rename | Merge | Unmerge | RemoveName | Hide
ROSTER_COMMAND: TypeAdapter[RosterCommand] = TypeAdapter(
    Annotated[RosterCommand, Field(discriminator="type")]
)

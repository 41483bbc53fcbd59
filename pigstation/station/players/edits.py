"""What a host can do to the roster. Each edit can say what it would do before it is made."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pigstation.station.errors import Refusal
from pigstation.station.requests import Name, Request
from pigstation.station.state.roster import Person, Roster, name_key

Summary = Callable[[Roster, str], str]
"""Someone's games and wins in words, as they would be under that roster."""


def person_called(roster: Roster, name: str) -> Person:
    if not (person := roster.find(name)):
        raise Refusal("no_such_player", f"Nobody called {name} is on the roster.")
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
                f"That name is {owner.name}'s. If they are the same person, merge the two. "
                "If not, add an initial.",
            )
        if any(name_key(self.to) in each.keys for each in person.merged):
            raise Refusal(
                "name_taken",
                f"{self.to} was merged into {person.name}. Undo that, and merge the other way.",
            )
        former = dict.fromkeys((*person.former_names, person.name)).keys() - {self.to}
        renamed = replace(person, name=self.to, former_names=tuple(sorted(former)))
        return roster.replacing([person], renamed)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        old = before.known_as(self.name)
        return (
            f"{old} will be called {self.to}, and keeps {summary(after, self.to)}. Any name that "
            f"they have played under will still mean {self.to}. A game in progress keeps its names."
        )


class Merge(Edit):
    """Says that this person and another are one."""

    type: Literal["merge_players"]
    into: str = Field(max_length=200)

    def apply(self, roster: Roster) -> Roster:
        person, kept = person_called(roster, self.name), person_called(roster, self.into)
        if person is kept:
            raise Refusal("same_player", f"Those are both {kept.name} already.")
        whole = replace(kept, merged=(*kept.merged, person), hidden=kept.hidden and person.hidden)
        return roster.replacing([person, kept], whole)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        gone, kept = before.known_as(self.name), before.known_as(self.into)
        is_shown_again = person_called(before, kept).hidden > person_called(after, kept).hidden
        return (
            f"{kept} is hidden, and will be shown again. "
            * is_shown_again
            + f"{gone} has {summary(before, gone)}, and {kept} has {summary(before, kept)}. They "
            f"will be one player, {kept}, with {summary(after, kept)}. A game in which both played "
            "counts once. You can undo this."
        )


class Unmerge(Edit):
    """Undoes the merge of this person into another."""

    type: Literal["unmerge_player"]

    def _parts(self, roster: Roster) -> tuple[Person, Person]:
        whole = person_called(roster, self.name)
        for part in whole.merged:
            if name_key(self.name) in part.keys:
                return whole, part
        raise Refusal("not_merged", f"{self.name} has not been merged into anyone.")

    def apply(self, roster: Roster) -> Roster:
        whole, part = self._parts(roster)
        rest = replace(whole, merged=tuple(each for each in whole.merged if each is not part))
        return roster.replacing([whole], rest, part)

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        whole, part = (person.name for person in self._parts(before))
        return (
            f"They will be two players again: {whole} with {summary(after, whole)}, and {part} "
            f"with {summary(after, part)}. Each game goes with the name that it was played under."
        )


class RemoveName(Edit):
    """Takes a former name away from whoever has it, so that someone else can use it."""

    type: Literal["remove_name"]

    def apply(self, roster: Roster) -> Roster:
        person, key = person_called(roster, self.name), name_key(self.name)
        former = tuple(each for each in person.former_names if name_key(each) != key)
        if key in (shorter := replace(person, former_names=former)).keys:
            raise Refusal("not_a_former_name", f"{self.name} is not a former name.")
        return roster.replacing([person], shorter).with_names([self.name])

    def effect(self, before: Roster, after: Roster, summary: Summary) -> str:
        old = before.known_as(self.name)
        return (
            f"{self.name} will no longer mean {old}, who keeps {summary(after, old)}. It will be "
            f"a separate player, with what was played under it: {summary(after, self.name)}."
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
        if not self.hidden:
            return f"{name} will be in the lists and tables again, with {summary(after, name)}."
        return (
            f"{name} will be left out of new games, the standings and the hall of fame, until you "
            f"show them again or they play again. They keep {summary(before, name)}."
        )


EDITS = (Rename, Merge, Unmerge, RemoveName, Hide)
RosterCommand = Rename | Merge | Unmerge | RemoveName | Hide
ROSTER_COMMAND: TypeAdapter[RosterCommand] = TypeAdapter(
    Annotated[RosterCommand, Field(discriminator="type")]
)

"""All that the station holds at one moment."""

from dataclasses import asdict, dataclass, field

from pigstation.station.state.game import EVENING, HostedGame, Json
from pigstation.station.state.game_state import GameState, Question
from pigstation.station.state.roster import Roster


@dataclass(frozen=True)
class CameraInUse:
    """What the games need to know of the camera."""

    name: str = "none"
    is_virtual: bool = False
    status: str = "none"


@dataclass(frozen=True)
class Notice:
    """Something to tell the table."""

    code: str
    message: str


@dataclass(frozen=True)
class Moment:
    """How the game stood when a player pressed a button."""

    turn: tuple[str, int] | None
    question: str | None
    commands: int


@dataclass(frozen=True)
class Announcement:
    """The latest thing to call out."""

    id: int
    sound: str
    words: str


@dataclass(frozen=True)
class Options:
    """What a host has chosen on the page."""

    require_roll: bool | None = None
    """None until it is chosen, and then it overrides the settings file."""
    muted: bool = False
    show_chances: bool = True
    family_chances: bool = False
    """Takes the place of `show_chances` in a game with Family rules."""
    show_advice: bool = False
    public_photos: bool = False
    """The television, and anyone else who can watch, may see the photos of the game in play."""
    own_odds: bool = False
    pass_is_hold: bool = False
    """A toss from the next player's side of the table holds for whoever had the pigs."""
    show_kern: bool = False
    """A tally's page shows the published count beside its own. A new tally turns this off."""
    speaker: str = ""
    """The name that the one device which speaks has given itself."""


@dataclass
class Session:
    """The loop changes only a copy, and never one that it has published. Any thread may read it."""

    revision: int = 0
    game: HostedGame | None = None
    game_state: GameState = field(default_factory=GameState)
    evening: HostedGame | None = None
    evening_key: str = ""
    """What the codes of an evening's tables are made from. It is in no downloaded backup."""
    paused: bool = False
    options: Options = Options()
    roster: Roster = field(default_factory=Roster)
    boot: str | None = None
    """Names the machine's boot in which the station last ran."""
    waiting: bool = False
    """Paused because the machine was switched off, until told to resume or start again."""

    # The rest does not outlive a restart.
    camera: CameraInUse = CameraInUse()
    warnings: tuple[str, ...] = ()
    is_setting_up: bool = False
    """A page is open on which pigs are tossed for a test, so nothing scores."""
    shutting_down: bool = False
    notice: Notice | None = None
    announcement: Announcement | None = None
    record: str | None = None
    """The record that the last move broke, in words."""

    def put_on_table(self, game: HostedGame | None, state: GameState | None = None) -> None:
        self.game, self.game_state = game, state or (game.state_type() if game else GameState())
        self.notice, self.paused, self.waiting = None, False, False

    def resume(self, game: HostedGame, state: GameState | None = None) -> None:
        """For a stored game of any kind."""
        if game.kind == EVENING:
            self.evening = game
        else:
            self.put_on_table(game, state)

    @property
    def in_progress(self) -> list[str]:
        """The ids of the game on the table and of the evening."""
        return [each.id for each in (self.game, self.evening) if each]

    def describe(self) -> Json:
        """Its share of the published state's `station`."""
        return {
            **asdict(self.options),
            "notice": self.notice and asdict(self.notice),
            "announcement": self.announcement and asdict(self.announcement),
            "paused": self.paused,
            "waiting": self.waiting,
            "shutting_down": self.shutting_down,
            "in_workshop": self.is_setting_up,
        }

    def plays_as(self, player: str) -> str:
        """The name that a device which was paired for `player` now plays under."""
        if self.game and player in self.game.names:
            return player
        seated = self.game.members if self.game else {}
        theirs = [name for name in seated if self.roster.are_same(name, player)]
        if len(theirs) > 1:  # It could be either, and must not see the other's cards.
            return player
        return theirs[0] if theirs else self.roster.current_names([player])[player]

    def wake(self, boot: str | None) -> None:
        """Whoever switches it on may not be who left the game, so their toss must not score."""
        if self.turn and self.boot not in (None, boot) and not self.waiting:
            self.paused = self.waiting = True
            self.revision += 1
        self.boot = boot

    @property
    def question(self) -> Question | None:
        return self.game_state.open_question

    @property
    def game_id(self) -> str | None:
        return self.game.id if self.game else None

    @property
    def turn(self) -> tuple[str, int] | None:
        """Names the turn in play, if there is one."""
        if not self.game or (number := self.game.turn) is None:
            return None
        return self.game.id, number

    @property
    def moment(self) -> Moment:
        question = self.question.id if self.question else None
        return Moment(self.turn, question, self.game.length if self.game else 0)

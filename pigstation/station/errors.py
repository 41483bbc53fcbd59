"""The reasons for which the station says no. The text of each is written for a player."""


class Refusal(Exception):
    """A request that cannot be met just now. Its `code` is for a program."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotAllowed(Refusal):
    """This caller has no permission to do that."""


class BadUpload(Refusal):
    """The file or setting that was sent is not what it should be."""


class NotOnRoster(Refusal):
    """Nobody on the roster has that name."""


class WrongCode(Refusal):
    """The pairing code is wrong, used or too old."""


class TooManyTries(Refusal):
    """Too many wrong pairing codes have been tried."""


class StoreError(Exception):
    """Something could not be read or saved."""

    code = "not_saved"


class Damaged(StoreError):
    """What is stored is not what the station wrote."""


class CannotReplay(StoreError):
    """A stored game is intact, but this version cannot replay it to its stored result."""


class NoSuchGame(StoreError):
    """No game has that id."""

    code = "no_such_game"


class DiskFull(StoreError):
    """There is no room to save."""

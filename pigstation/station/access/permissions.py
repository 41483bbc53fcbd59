"""Who may do what. The loop and the web routes both ask here, and nowhere else."""

from pigstation.languages.text import gettext
from pigstation.station.errors import NotAllowed
from pigstation.station.state.callers import Action, Caller, Role
from pigstation.station.state.session import Session


def authorize(caller: Caller, action: Action, session: Session, seat: int | None = None) -> None:
    """Raises `NotAllowed` for anything that is not listed. `seat` is whom the input speaks for."""
    game, player = session.game, caller.player and session.plays_as(caller.player)
    match caller.role, action:
        case Role.CAMERA, Action.REPORT_PIGS:
            pass
        case Role.BUTTONS, Action.PRESS_BUTTON:
            pass
        case Role.STATION, Action.ACT_UNASKED:
            pass
        case Role.WATCHER | Role.SEAT | Role.HOST, Action.WATCH | Action.PAIR:
            pass
        case Role.WATCHER | Role.SEAT | Role.HOST, Action.SCORE_OWN_TABLE:
            pass
        case Role.WATCHER | Role.SEAT | Role.HOST, Action.HOLD_CARDS:
            # Not even a host may see or play a hand without that seat's secret.
            if game and game.has_private_seats and session.game_state.seat_of(caller) is None:
                message = gettext("This device has no seat in this game. Join it again.")
                raise NotAllowed("not_your_seat", message)
        case Role.SEAT | Role.HOST, Action.READ_HISTORY | Action.SEND_COMMAND:
            pass
        case Role.HOST, Action.PLAY_TURN | Action.CALL | Action.TAKE_SEAT | Action.MANAGE:
            pass
        case Role.SEAT, Action.PLAY_TURN:
            if not game or game.thrower is None or game.thrower != player:
                raise NotAllowed(
                    "not_your_turn", gettext("It is not {player}'s turn.", player=player)
                )
        case Role.SEAT, Action.CALL | Action.TAKE_SEAT:
            if not game or (seat, player) not in list(enumerate(game.names)):
                raise NotAllowed(
                    "not_your_seat",
                    gettext("This device can only play for {player}.", player=player),
                )
        case _:
            raise NotAllowed("host_only", gettext("Only a host can do that."))

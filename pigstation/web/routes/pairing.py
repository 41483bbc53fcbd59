"""The routes by which a device becomes a host or takes a seat. `docs/api.md` describes them."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Literal

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, Field

from pigstation.languages.text import gettext
from pigstation.station.access.pairing import (
    BUTTON_REQUEST_SECONDS,
    INVITATION_SECONDS,
    Device,
    Invitation,
)
from pigstation.station.errors import Refusal
from pigstation.station.games.pig_pile.host import DevicesChanged
from pigstation.station.startup import Station
from pigstation.station.state.callers import STATION, Action, Role
from pigstation.station.state.game import Json
from pigstation.station.system.addresses import is_only_for_this_machine
from pigstation.web import access
from pigstation.web.access import needs
from pigstation.web.asking import ask
from pigstation.web.sending import with_qr

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit renews it."""
_MAKES = ("iPad", "iPhone", "Android", "Macintosh", "Windows", "CrOS", "Linux")


class _Code(BaseModel, extra="forbid", strict=True):
    code: Annotated[str, Field(max_length=64)]


class _Invite(BaseModel, extra="forbid", strict=True):
    player: int | None = None
    reuse: bool = False
    page: Literal["", "phone"] = ""


def link_to(address: str, invitation: Invitation) -> str:
    """The secret is in the fragment, which a link preview does not send or spend."""
    return f"{address}#pair={invitation.secret}"


def _label() -> str:
    """It is stored, so it has no words of any one language."""
    makes = (make for make in _MAKES if make in request.user_agent.string)
    return f"{next(makes, '')} {request.remote_addr}".strip()


def _with_cookie(answer: Json, token: str) -> Response:
    response = jsonify(answer)
    response.set_cookie(access.COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _check_not_a_host() -> None:
    if access.caller().role is Role.HOST:
        raise Refusal(
            "already_host", gettext("This device is already a host, and can play for anyone.")
        )


def blueprint(station: Station, addresses: Callable[[], list[str]]) -> Blueprint:
    """`addresses` gives the page's addresses as other devices would reach it, if they are known."""
    routes, pairing = Blueprint("pairing", __name__, url_prefix="/api"), station.pairing

    def unpair(device_id: str) -> None:
        """When this returns, the device has been told, and has lost any cards that it held."""
        pairing.revoke(device_id)
        ask(station, DevicesChanged(), STATION)

    def plays_as(device: Device | None) -> str | None:
        session = station.loop.publisher.latest.session
        return session.plays_as(device.player) if device and device.player else None

    @routes.get("/me")
    @needs(Action.WATCH)
    def me() -> Json | Response:
        answer = {"role": access.caller().role, "player": plays_as(access.asker())}
        return _with_cookie(answer, access.token()) if pairing.device(access.token()) else answer

    @routes.post("/pair")
    @needs(Action.PAIR)
    def pair() -> Response:
        code = _Code.model_validate_json(request.get_data()).code
        _check_not_a_host()
        token = pairing.redeem(code, label=_label(), address=request.remote_addr or "")
        if earlier := access.asker():
            unpair(earlier.id)
        return _with_cookie({"token": token}, token)

    @routes.post("/pair/buttons")
    @needs(Action.PAIR)
    def pair_by_buttons() -> Response:
        _check_not_a_host()
        seat = access.token() if access.asker() else None
        token = pairing.request_buttons(_label(), seat)
        return _with_cookie({"token": token, "seconds": BUTTON_REQUEST_SECONDS}, token)

    @routes.post("/invitations")
    def invite() -> tuple[Json, int]:
        wanted = _Invite.model_validate_json(request.get_data() or b"{}")
        seat, game = wanted.player, station.loop.publisher.latest.session.game
        names = game.names if game else []
        if seat is not None and seat not in range(len(names)):
            raise Refusal("no_such_player", gettext("Nobody has that seat."))
        invitation = pairing.invite(None if seat is None else names[seat], reuse=wanted.reuse)
        # A host's phone needs no pairing, so it is told which cards to take.
        has_cards = seat is not None and game and game.has_private_seats
        page = f"?seat={seat}" if has_cards else wanted.page
        known = addresses() or [request.host_url]
        reachable = [each for each in known if not is_only_for_this_machine(each)]
        best, *others = (with_qr(link_to(each + page, invitation)) for each in reachable or known)
        return {
            "code": invitation.code,
            "player": invitation.player,
            "seconds": INVITATION_SECONDS,
            **best,
            "others": others,
            "is_reachable": bool(reachable),
        }, 201

    @routes.get("/devices")
    def devices() -> Json:
        mine = access.asker()
        listed = [
            asdict(each) | {"player": plays_as(each), "is_me": each == mine}
            for each in pairing.devices
        ]
        return {"devices": listed}

    @routes.delete("/devices/<device_id>")
    def revoke(device_id: str) -> Json:
        if all(each.id != device_id for each in pairing.devices):
            abort(404, gettext("No such device is paired."))
        unpair(device_id)
        return devices()

    return routes

from itertools import product

import pytest

from pigstation.station.access.permissions import authorize
from pigstation.station.errors import NotAllowed
from pigstation.station.games.pass_the_pigs import requests
from pigstation.station.requests import CameraReport, DeleteAll
from pigstation.station.state.callers import CAMERA, HOST, Action, Caller, Role
from pigstation.station.state.change import Input

FOR_ANY_DEVICE = {Action.WATCH, Action.PAIR, Action.HOLD_CARDS, Action.SCORE_OWN_TABLE}
FOR_PAIRED_DEVICES = FOR_ANY_DEVICE | {Action.READ_HISTORY, Action.SEND_COMMAND}
FOR_A_PLAYER = {Action.PLAY_TURN, Action.CALL, Action.TAKE_SEAT}
ALLOWED = {
    Caller(Role.WATCHER): FOR_ANY_DEVICE,
    Caller(Role.SEAT, "Ann"): FOR_PAIRED_DEVICES | FOR_A_PLAYER,
    Caller(Role.SEAT, "Bo"): FOR_PAIRED_DEVICES,
    Caller(Role.SEAT): FOR_PAIRED_DEVICES,
    Caller(Role.HOST): FOR_PAIRED_DEVICES | FOR_A_PLAYER | {Action.MANAGE},
    Caller(Role.CAMERA): {Action.REPORT_PIGS},
    Caller(Role.BUTTONS): {Action.PRESS_BUTTON},
    Caller(Role.STATION): {Action.ACT_UNASKED},
}


def test_each_caller_may_do_only_what_is_listed_in_anns_turn(rig):
    session = rig.start().station.loop.publisher.latest.session
    allowed = {caller: set() for caller in ALLOWED}
    for caller, action in product(ALLOWED, Action):
        try:
            authorize(caller, action, session, seat=0)
        except NotAllowed:
            continue
        allowed[caller].add(action)
    assert allowed == ALLOWED


@pytest.mark.parametrize(
    ("wanted", "caller"),
    [
        (Input(), Caller(Role.SEAT, "Ann")),
        (requests.UndoRequest(type="undo"), Caller(Role.SEAT)),
        (DeleteAll(type="delete_all"), CAMERA),
        (CameraReport("staged"), HOST),
    ],
    ids=["an unmarked input", "a seat with no player", "the camera", "a host as the camera"],
)
def test_the_loop_refuses_what_is_not_listed(rig, wanted, caller):
    before = rig.start().state
    with pytest.raises(NotAllowed):
        rig.submit(wanted, caller).result(0)
    assert rig.state == before

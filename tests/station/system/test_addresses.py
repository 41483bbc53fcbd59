from types import SimpleNamespace

from pigstation.station.system import addresses
from pigstation.station.system.https_port import listen_for_phones


def test_the_default_routes_address_comes_first(monkeypatch):
    known = {"vboxnet0": "192.0.2.56", "docker0": "192.0.2.17", "wlan0": "192.0.2.7"}
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in known.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_route_address", lambda: "192.0.2.7")
    assert addresses.page_addresses("0.0.0.0", 80) == [
        "http://192.0.2.7/",
        "http://192.0.2.56/",
        "http://localhost/",
    ]


def test_a_substitute_for_the_https_port_is_kept_until_the_setting_changes(tmp_path):
    def port_for(wanted):
        with listen_for_phones(tmp_path, "127.0.0.1", wanted) as listener:
            return listener.getsockname()[1]

    with addresses.listen("127.0.0.1", 0) as taken, addresses.listen("127.0.0.1", 0) as second:
        usual, other = taken.getsockname()[1], second.getsockname()[1]
        substitute = port_for(usual)
        assert port_for(usual) == substitute != usual
    assert port_for(usual) == substitute
    assert port_for(other) == other

"""The parts of the installer that can run unprivileged. deploy/emulation tries it whole."""

import pytest


@pytest.fixture
def data(tmp_path):
    (tmp_path / "backups").mkdir()
    (tmp_path / "data/taught").mkdir(parents=True)
    (tmp_path / "data/taught/lesson").write_text("learnt")
    return tmp_path / "data"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_32_bit_system_is_refused_with_the_reason(bash):
    result = bash("dpkg() { echo armhf; }; check_system")
    assert result.returncode == 1
    assert "32-bit (armhf), and onnxruntime" in result.stderr


def test_a_restore_undoes_all_that_happened_since_the_backup(bash, data):
    result = bash("back_up_data; rm -r data/taught; touch data/.stray-wal; restore_data")
    assert result.returncode == 0
    assert names(data) == ["taught"]
    assert (data / "taught/lesson").read_text() == "learnt"


def test_a_backup_that_fails_stops_the_upgrade_and_is_never_restored(bash, data, tmp_path):
    result = bash('cp() { mkdir "$3"; return 1; }; trap restore_data EXIT; back_up_data')
    assert result.returncode == 1
    assert "card full" in result.stderr
    assert names(tmp_path / "backups") == []
    assert names(data) == ["taught"]


def test_a_restore_that_fails_deletes_nothing(bash, data):
    assert bash("back_up_data; cp() { return 1; }; restore_data").returncode == 1
    assert names(data) == ["taught"]


def test_the_three_newest_backups_are_kept_and_so_are_a_persons_own(bash, data, tmp_path):
    (tmp_path / "backups/mine").mkdir()
    assert bash("for _ in {1..11}; do back_up_data; forget_old_backups; done").returncode == 0
    assert names(tmp_path / "backups") == ["10", "11", "9", "mine"]


def test_settings_that_exist_are_left_alone(bash, data):
    (data / "settings.toml").write_text("# mine")
    assert bash("write_first_settings").returncode == 0
    assert (data / "settings.toml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("check", "text", "fine"),
    [
        ("check_name", '<b>"Pigs"; \\o/ $(id) *', True),
        ("check_name", "é" * 16, True),
        ("check_name", "é" * 17, False),
        ("check_name", "", False),
        ("check_name", "two\nlines", False),
        ("check_name", b"\xff", False),
        ("check_password", " '\"; \\<> ", True),
        ("check_password", "x" * 63, True),
        ("check_password", "x" * 64, False),
        ("check_password", "x" * 7, False),
        ("check_password", "pässword", False),
    ],
)
def test_only_what_wifi_allows_is_taken(bash, check, text, fine):
    result = bash(f'{check} "$1"', text)
    assert result.returncode == (not fine)
    assert ("must be" in result.stderr) == (not fine)


def test_made_up_passwords_are_valid_and_differ(bash):
    result = bash('check_password "$(make_password)"; make_password; make_password')
    assert result.returncode == 0
    assert len(set(result.stdout.split())) == 2


@pytest.mark.parametrize(
    ("installed", "on_offer", "is_fine", "said"),
    [
        ("", "0.3.31-1", True, ""),
        ("0.3.20-1", "0.3.31-1", True, ""),
        ("0.3.12-2", "0.3.31-1", True, "Upgrading picamera2 from 0.3.12-2"),
        ("0.3.9-1", "0.3.19-1", False, "picamera2 is 0.3.19-1, and could not be upgraded"),
    ],
)
def test_an_old_picamera2_is_upgraded_or_explained(bash, installed, on_offer, is_fine, said):
    snippet = """installed=$1 on_offer=$2
        dpkg-query() { printf %s "$installed"; }
        apt_install() { installed=$on_offer; }
        upgrade_an_old_picamera2"""
    result = bash(snippet, installed, on_offer)
    assert (result.returncode == 0) == is_fine
    assert said in result.stdout + result.stderr
    assert ("Upgrading" in result.stdout) == bool(said)


AWAY, HOME, TRYING = "disconnected:wlan0:", "connected:wlan0:Home", "connecting:wlan0:Home"
UNUSED, IN_USE = "connected:wlan0:pigstation-hotspot", "connected:busy0:pigstation-hotspot"


@pytest.mark.parametrize(
    ("states", "known_networks", "actions"),
    [
        ([HOME] * 20, 1, []),
        ([AWAY] * 6 + [HOME] * 9, 1, ["6 up"]),
        ([AWAY] * 5 + [HOME] + [AWAY] * 5, 1, []),
        ([HOME] + [TRYING, AWAY] * 3, 1, ["7 up"]),
        ([AWAY] * 5 + [TRYING] * 3 + [HOME], 1, []),
        ([TRYING] * 12, 1, ["12 up"]),
        ([AWAY] * 12, 1, ["6 up", "12 up"]),
        ([UNUSED] * 18 + [AWAY] * 6, 1, ["18 down", "24 up"]),
        ([UNUSED] * 17 + [IN_USE] * 20 + [UNUSED] * 17, 1, []),
        ([UNUSED] * 40, 0, []),
    ],
)
def test_the_hotspot_starts_without_wifi_and_gives_way_only_when_unused(
    bash, states, known_networks, actions
):
    snippet = """known=$1 states=("${@:2}") look=0
        sleep() { ((look++ < ${#states[@]})); }
        iw() { [ "$2" = wlan0 ] || echo "Station 02:00:00:00:00:01"; }
        nmcli() {
          if [ "$1" = connection ]; then echo "$look $2" >&2
          elif [ "$4" = connection ]; then yes 802-11-wireless | head -n $((known + 1))
          else printf '%s\n' ethernet:connected:eth0:Wire "wifi:${states[look - 1]}"; fi
        }
        set +e +o pipefail
        source "$DEPLOY/hotspot-watch.sh" """
    assert bash(snippet, str(known_networks), *states).stderr.splitlines() == actions

#!/usr/bin/env bash
# The life of an install, from refusal to removal. try.sh runs this inside its root.
set -euo pipefail
source "$(dirname "$0")/../lib/common.sh"
[ -e /run/station.net ] || fail "This deletes an installed station's data. Only try.sh may run it."
trap 'warn "FAILED at line $LINENO: $BASH_COMMAND"' ERR
cd /srv/clone

step() { printf '\n#### %s (%d s)\n' "$*" "$SECONDS"; }

# ask PATH [JSON] is a request to the station, on port 80.
ask() {
  nsenter --net=/run/station.net python3 -c 'import sys, urllib.request as web
path, *body = sys.argv[1:]
print(web.urlopen(f"http://127.0.0.1/{path}", *map(str.encode, body)).read().decode())' "$@"
}

# refuses WORDS COMMAND... expects a failure that says so.
refuses() {
  if "${@:2}" 2>&1 | tee /tmp/said; then fail "That should have failed."; fi
  grep -q "$1" /tmp/said
}

data_is_kept() {
  [[ $(ask api/state) =~ \"turn_points\":\ ?15 ]]
  [[ $(ask api/history) =~ \"name\":\ ?\"ann\" ]]
  grep -q "my own note" "$DATA/settings.toml"
  cmp /srv/photo.jpg "$DATA/taught/kept.jpg"
}

step "A 32-bit system is refused"
mkdir /tmp/armhf
printf '#!/bin/sh\necho armhf\n' >/tmp/armhf/dpkg
chmod +x /tmp/armhf/dpkg
refuses 32-bit env PATH="/tmp/armhf:$PATH" deploy/install.sh
[ ! -e /opt/pigstation ]

step "Install the released version, and use it"
/srv/released/deploy/install.sh
ask api/games '{"players": ["Ann", "ann"], "rules": {"target": 10}}' >/dev/null
ask api/commands '{"type": "throw", "pigs": ["snouter", "trotter"]}' >/dev/null
ask api/games '{"players": ["Ann", "Bo"]}' >/dev/null
ask api/commands '{"type": "throw", "pigs": ["snouter", "trotter"]}' >/dev/null
echo "# my own note" >>"$DATA/settings.toml"
as_service install -D /srv/photo.jpg "$DATA/taught/kept.jpg"
/srv/released/deploy/hotspot.sh off
released=$(readlink "$CURRENT")

step "An upgrade that spoils the data and does not start is rolled back"
cp -a /srv/clone /srv/bad-start
sed -i "s|^ExecStart=.*|ExecStart=/bin/rm $DATA/pigstation.sqlite3|" \
  /srv/bad-start/deploy/pigstation.service
refuses "old version is running again" /srv/bad-start/deploy/install.sh
[[ $(echo "$RELEASES"/*) == "$released" && $(readlink "$CURRENT") == "$released" ]]
cmp /srv/released/deploy/pigstation.service "$UNITS/pigstation.service"
cat /srv/released/deploy/*.rules | cmp - "$POLKIT_RULE"
data_is_kept

step "Upgrade. The hotspot was off, and stays off"
deploy/install.sh | tee /tmp/said
grep -q "hotspot is off" /tmp/said
[[ $(readlink "$CURRENT") != "$released" && ! -e $released && ! -e $HOTSPOT_PROFILE ]]
[[ -s $BACKUPS/2/pigstation.sqlite3 && -s $DATA/backups/format-3.sqlite3 ]]
[[ $(ask api/roster) == *'"Ann"'* && $(ask api/settings) == *'"undo":false'* ]]
grep -q "powersave=2" "$WIFI_SETTINGS"
ask api/settings '{"camera": {"mains_hz": 60}}' >/dev/null
grep -q "^mains_hz = 60 " "$DATA/settings.toml"
data_is_kept
good=$(readlink "$CURRENT")

for QEMU_CPU in cortex-a76 cortex-a72; do
  step "Read a photo and serve the page as a $QEMU_CPU"
  systemctl stop pigstation.service
  systemctl start pigstation.service
  pigstation read --json /srv/photo.jpg | tee /tmp/said
  grep -q '"pose"' /tmp/said
  [[ $(ask "") == *"<title>"*Pigstation* ]]
  [[ $(ask api/state) != *'"name":"virtual"'* ]]
  data_is_kept
done

step "Ask the doctor, and for a pairing code"
nsenter --net=/run/station.net pigstation doctor --no-walk --json >/tmp/said || true # There is no camera.
grep -q '"name": "Model", "status": "ok"' /tmp/said
nsenter --net=/run/station.net pigstation pair | tee /tmp/said
grep -q '#pair=' /tmp/said

step "Turn the hotspot on, and make its card"
deploy/hotspot.sh on '<b>"Pigs"; \o/' <<<'oink; "oink" \ <3'
systemctl is-enabled pigstation-hotspot.service
[ "$(stat -c %a "$HOTSPOT_PROFILE")" = 600 ]
[[ $(pigstation card) == *'&lt;b&gt;&#34;Pigs&#34;; \o/'* ]]

step "An upgrade that fails its self-test leaves the old version running"
cp -a /srv/clone /srv/bad-model
truncate --size 1000 /srv/bad-model/pigstation/models/pose.onnx
running=$(cat /run/station.pid)
refuses "failed its self-test" /srv/bad-model/deploy/install.sh
[[ $(echo "$RELEASES"/*) == "$good" && $(cat /run/station.pid) == "$running" ]]
data_is_kept

step "Uninstall keeps the data"
deploy/install.sh --uninstall
refuses refused ask api/state >/dev/null
[ -z "$(find /etc /opt /usr/local /usr/lib/systemd -name '*pigstation*')" ]
[[ -s $DATA/pigstation.sqlite3 && -d $BACKUPS/1 ]]

step "A new install sets up the hotspot, and prints its password"
sudo --preserve-env=QEMU_CPU deploy/install.sh | tee /tmp/said
grep -q http://pigs.local/ /tmp/said
password=$(sed -n 's/^Password: //p' /tmp/said)
grep -qx "psk=$password" "$HOTSPOT_PROFILE"
systemctl is-enabled pigstation.service
systemctl is-enabled pigstation-hotspot.service
systemd-analyze verify --recursive-errors=no "$UNITS"/pigstation*.service
"$CURRENT/bin/python" -c 'import numpy; assert numpy.__file__.startswith("/usr/lib/")'
data_is_kept

step "Uninstall, told to, deletes it"
deploy/install.sh --uninstall --delete-data
[[ ! -e $DATA && ! -e $BACKUPS && -z $(getent passwd pigstation) ]]
step "Done"

#!/usr/bin/env bash
# Tries the installer in an arm64 Debian root under emulation. See docs/developing.md.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$here/../lib/common.sh"
source "$here/root.sh"

[[ $# =~ ^[23]$ && $1 =~ ^(bookworm|trixie)$ ]] ||
  fail "Usage: sudo deploy/emulation/try.sh bookworm|trixie WORK_FOLDER [PHOTO]"
photo=${3:-${PIGSTATION_TEST_DATA-}/pigs/check/above-b/4941-0030.jpg}
[ -f "$photo" ] || fail "Give a real photo of one or two pigs, or set PIGSTATION_TEST_DATA."
isolate "$@"
RELEASED=f18d855

mkdir -p "$2/binfmt"
work=$(realpath "$2")
emulate_arm64 "$work/binfmt"
root=$work/$1
make_root "$1" arm64
copy_root tried
cp "$photo" "$root/srv/photo.jpg"
mkdir "$root/srv/released"
git -C "$here/../.." archive "$RELEASED" | tar -x -C "$root/srv/released"
install "$here/systemctl.py" "$root/usr/local/bin/systemctl"
# The station gets a network of its own, so that its port 80 is not this machine's.
touch "$root/run/station.net"
unshare --net="$root/run/station.net" ip link set lo up

inside bash /srv/clone/deploy/emulation/story.sh
say "Passed on $1"

#!/usr/bin/env bash
# Tries the installer in an arm64 Debian root under emulation. See docs/install.md.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$here/../lib/common.sh"
source "$here/root.sh"

[[ $# =~ ^[23]$ && $1 =~ ^(bookworm|trixie)$ ]] ||
  fail "Usage: sudo deploy/emulation/try.sh bookworm|trixie WORK_FOLDER [PHOTO]"
photo=${3:-${PIGSTATION_TEST_DATA-}/pigs/check/above-b/4941-0030.jpg}
[ -f "$photo" ] || fail "Give a real photo of one or two pigs, or set PIGSTATION_TEST_DATA."
[ "$(id -u)" = 0 ] || fail "Run this with sudo."
# In namespaces of its own, every mount and process ends with this script.
[ $$ = 1 ] || exec unshare --mount-proc --uts --pid --fork --kill-child bash "$here/try.sh" "$@"

mkdir -p "$2/binfmt"
work=$(realpath "$2")
emulate_arm64 "$work/binfmt"
root=$work/$1
if [ ! -e "$root.made" ]; then
  [ ! -e "$root" ] || fail "$root is in the way. Delete it."
  make_root "$1"
  touch "$root.made"
fi

say "Copying the clean root"
root=$work/$1-tried
rm -rf --one-file-system "$root"
cp -a "$work/$1" "$root"
mount --bind "$root" "$root"
mount -t sysfs -o ro sys "$root/sys"
hostname pigs
echo "127.0.1.1 pigs" >>"$root/etc/hosts"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/trusted.crt"
printf '[global]\ncert = /etc/trusted.crt\n' >"$root/etc/pip.conf"
cp "$photo" "$root/srv/photo.jpg"
mkdir "$root/srv/clone"
(cd "$here/../.." && git ls-files -z --cached --others --exclude-standard | tar -c --null -T -) |
  tar -x -C "$root/srv/clone"
install "$here/systemctl.py" "$root/usr/local/bin/systemctl"
# The station gets a network of its own, so that its port 80 is not this machine's.
touch "$root/run/station.net"
unshare --net="$root/run/station.net" ip link set lo up

inside bash /srv/clone/deploy/emulation/story.sh
say "Passed on $1"

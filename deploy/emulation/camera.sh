#!/usr/bin/env bash
# Scores a toss through real picamera2 and libcamera, on libcamera's virtual camera.
# See docs/developing.md.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$here/../lib/common.sh"
source "$here/root.sh"

[ $# = 1 ] || fail "Usage: sudo deploy/emulation/camera.sh WORK_FOLDER"
isolate "$@"
installed_x86_root "$1" camera

# This picamera2 needs a newer libcamera than Trixie's own.
sed 's/ trixie / trixie-backports /' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/new.list"
inside apt-get update -qq
inside apt-get install -y -qq --no-install-recommends python3-prctl libarchive13t64
inside apt-get install -y -qq --no-install-recommends -t trixie-backports python3-libcamera libcamera-ipa
inside "$CURRENT/bin/python" -m pip install --quiet --no-deps picamera2==0.3.38
inside "$CURRENT/bin/python" -m pip install --quiet --no-warn-conflicts \
  jsonschema libarchive-c OpenEXR piexif simplejpeg tqdm videodev2
touch "$root/run/camera.trial"
inside unshare --net sh -c "ip link set lo up &&
  $CURRENT/bin/python /srv/clone/deploy/emulation/virtual_camera.py"
say "Passed"

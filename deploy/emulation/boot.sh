#!/usr/bin/env bash
# Boots an installed station under qemu, with real systemd, polkit and NetworkManager, and
# simulated radios. booted.py says what is tried. See docs/developing.md.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
source "$here/../lib/common.sh"
source "$here/root.sh"

[ $# = 1 ] || fail "Usage: sudo deploy/emulation/boot.sh WORK_FOLDER"
isolate "$@"
installed_x86_root "$1" booted

cat >"$root/etc/systemd/system/trial.service" <<'UNIT'
[Unit]
After=NetworkManager.service
SuccessAction=poweroff
FailureAction=poweroff

[Service]
ExecStart=/usr/bin/python3 -u /srv/clone/deploy/emulation/booted.py
StandardOutput=tty
TTYPath=/dev/ttyS0
UNIT
umount "$root/sys"
rm -f "$root.img"
mkfs.ext4 -q -d "$root" "$root.img" 4G

say "Booting"
# The machine has no network card, so its only networks are the simulated ones.
timeout 40m qemu-system-x86_64 -cpu max -m 1536 -nic none -display none -serial stdio -no-reboot \
  -drive "file=$root.img,format=raw,if=virtio" -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
  -append "root=/dev/vda rw console=ttyS0 quiet pigstation.trial systemd.wants=trial.service
    systemd.mask=serial-getty@ttyS0.service" </dev/null | tee "$root.log"
grep -q "^All passed" "$root.log" || fail "It failed. The machine's disk is $root.img."

# shellcheck shell=bash
# Makes and enters arm64 Debian roots. Source it inside private mount and process namespaces.

# What Raspberry Pi OS Lite already has, of the things that the installer meets.
LITE=(avahi-daemon ca-certificates dbus iproute2 network-manager python3-venv sudo systemd-sysv)

# emulate_arm64 EMPTY_FOLDER. It lasts as long as the mount does.
emulate_arm64() {
  mount -t binfmt_misc none "$1"
  [ -e "$1/qemu-aarch64" ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >"$1/register"
}

# inside COMMAND... runs in $root, as the processor named by $cpu.
inside() {
  env -i HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive QEMU_CPU="${cpu:-cortex-a72}" \
    PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    unshare --mount-proc="${root:?}/proc" --pid --fork --kill-child chroot "$root" "$@"
}

# make_root RELEASE makes $root.
make_root() {
  debootstrap --variant=minbase --arch=arm64 --foreign "$1" "$root"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/speed"
  inside /debootstrap/debootstrap --second-stage
  # No package may start a daemon.
  printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
  chmod +x "$root/usr/sbin/policy-rc.d"
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  inside apt-get update
  inside apt-get install -y --no-install-recommends "${LITE[@]}"
}

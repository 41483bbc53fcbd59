#!/usr/bin/env bash
# Starts the hotspot after a minute without Wi-Fi. pigstation-hotspot.service runs this.
# The hotspot counts as Wi-Fi, so it stays up, and no game is cut off by a network coming back.
set -u
export LC_ALL=C

misses=0
while sleep 10; do
  if nmcli --terse --fields TYPE,STATE device | grep -q '^wifi:connected'; then
    misses=0
  elif ((++misses >= 6)); then
    misses=0
    echo "No known Wi-Fi is in reach. Starting the hotspot."
    nmcli connection up id pigstation-hotspot
  fi
done

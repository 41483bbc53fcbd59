#!/usr/bin/env bash
# Starts the hotspot after a minute without Wi-Fi. pigstation-hotspot.service runs this.
#
# A radio cannot look for networks while it is a hotspot, and after a power cut the Pi starts long
# before the router does. So a hotspot that nobody has joined for three minutes gives way, to let
# NetworkManager try the networks that it knows. One that is in use stays up.
set -u
export LC_ALL=C
HOTSPOT=pigstation-hotspot

# Prints the radio's device and connection, as in "wlan0:Home", if it is connected.
connection() {
  nmcli --terse --fields TYPE,STATE,DEVICE,CONNECTION device | sed -n 's/^wifi:connected://p' | head -n 1
}

is_joining() {
  nmcli --terse --fields TYPE,STATE,DEVICE device | grep -q '^wifi:connecting'
}

is_unused() {
  local joined
  joined=$(iw dev "$1" station dump) && [ -z "$joined" ]
}

knows_a_network() {
  [ "$(nmcli --terse --fields TYPE connection | grep -c wireless)" -gt 1 ]
}

misses=0 unused=0
while sleep 10; do
  now=$(connection)
  if [ "${now#*:}" = "$HOTSPOT" ] && is_unused "${now%%:*}"; then ((++unused)); else unused=0; fi
  if [ -n "$now" ]; then misses=0; else ((++misses)); fi
  # A network that is being joined just then gets up to a minute more.
  if ((misses >= 12)) || { ((misses >= 6)) && ! is_joining; }; then
    misses=0
    echo "No known Wi-Fi is in reach. Starting the hotspot."
    nmcli connection up id "$HOTSPOT"
  elif ((unused >= 18)) && knows_a_network; then
    unused=0
    echo "Nobody is using the hotspot. Looking for a known Wi-Fi."
    nmcli connection down id "$HOTSPOT"
  fi
done

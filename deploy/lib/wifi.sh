# shellcheck shell=bash
# The hotspot's name, password and NetworkManager profile.

check_name() {
  local LC_ALL=C # To count bytes.
  if [[ ${#1} -lt 1 || ${#1} -gt 32 || $1 == *[[:cntrl:]]* ]] ||
    ! printf %s "$1" | iconv -f UTF-8 -t UTF-8 &>/dev/null; then
    fail "The hotspot's name must be one line of text, 1 to 32 bytes long."
  fi
}

check_password() {
  local LC_ALL=C
  [[ $1 =~ ^[[:print:]]{8,63}$ ]] ||
    fail "The password must be 8 to 63 characters long, without accents or emoji."
}

# With no characters that look alike in print.
make_password() {
  head -c 2048 /dev/urandom | LC_ALL=C tr -dc 'a-hjkmnp-z2-9' | cut -c 1-12
}

# hotspot_profile NAME PASSWORD. nmcli writes it, and so does the quoting. NetworkManager could
# start it before it has found a known network, so that is left to hotspot-watch.sh.
# Protected management frames are off because some of the Pi's radios fail with them.
hotspot_profile() {
  LC_ALL=C.UTF-8 nmcli --offline connection add type wifi con-name pigstation-hotspot \
    connection.autoconnect no wifi.mode ap wifi.band bg wifi.ssid "$1" \
    wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
    wifi-sec.pmf disable wifi-sec.psk "$2" \
    ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled
}

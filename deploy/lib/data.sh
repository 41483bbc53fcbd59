# shellcheck shell=bash
# The data folder. Copy it only while the station is stopped: its database is several files.

KEPT_BACKUPS=3
backup=

write_first_settings() {
  [ -e "$DATA/settings.toml" ] ||
    install -o pigstation -g pigstation -m 640 "$DEPLOY/settings.toml" "$DATA/settings.toml"
}

back_up_data() {
  local next
  [ -n "$(ls -A "$DATA")" ] || return 0
  next=$(next_in "$BACKUPS")
  say "Backing up games, settings and taught pigs to $next"
  copy_whole "$DATA" "$next" || fail "The backup failed. Is the card full?"
  backup=$next
}

# A version that failed may have converted the database to a format that the old one cannot read.
restore_data() {
  [ -z "$backup" ] || copy_whole "$backup" "$DATA"
}

# copy_whole FROM TO replaces TO, but only once the copy is complete and on the card.
copy_whole() {
  rm -rf "$2.part"
  if cp -a "$1/." "$2.part" && sync; then
    rm -rf "$2" && mv "$2.part" "$2"
  else
    rm -rf "$2.part"
    return 1
  fi
}

forget_old_backups() {
  find "$BACKUPS" -mindepth 1 -maxdepth 1 -regex '.*/[0-9]+' | sort -V |
    head -n "-$KEPT_BACKUPS" | xargs -r rm -rf
}

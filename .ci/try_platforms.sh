#!/usr/bin/env bash
# Checks that the lock file has a wheel of all that `uv run pigstation` installs, on each platform.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

uv export --quiet --locked --no-emit-project --no-hashes --output-file "$scratch/locked.txt"
has_wheels() {
  MACOSX_DEPLOYMENT_TARGET=13.0 uv pip install --quiet --dry-run --no-config --no-deps \
    --only-binary :all: --target "$scratch/nowhere" --requirement "$scratch/locked.txt" \
    --python-platform "$1" --python-version "$2"
}

for platform in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin \
  x86_64-manylinux_2_28 aarch64-manylinux_2_28; do
  for python in 3.11 3.12 3.13; do
    has_wheels "$platform" "$python" || {
      echo "$platform with Python $python would need a compiler." >&2
      exit 1
    }
  done
  echo "$platform needs no compiler."
done

# docs/install.md says what to do there. Once this has wheels, it belongs in the list above.
if ! has_wheels aarch64-pc-windows-msvc 3.13 2>/dev/null; then
  echo "Windows on Arm cannot be served with its own Python. It must use the one for Intel."
fi

#!/usr/bin/env bash
# Installs the committed Pharos from a fresh clone under a temporary prefix, has it do the main job
# on the real DSH, and removes it again.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/my apps"
git clone -q "file://$PWD" "$scratch/clone"
cd "$scratch/clone"
build/scripts/system-packages.sh test
make install PREFIX="$prefix"
rm -r build/bin
PHAROS_BIN=$prefix/bin go test -count=1 -run '^TestInstalledPharos' -v ./backend/e2e
make uninstall PREFIX="$prefix"
if find "$prefix" -type f | grep .; then
  echo 'make uninstall left those files behind.' >&2
  exit 1
fi

#!/usr/bin/env bash
# Puts the built programs and what goes with them under a prefix, or takes them away.
# Usage: [DESTDIR=folder] install.sh install|uninstall PREFIX
set -euo pipefail
if [ "$(uname -s)" != Linux ]; then
  echo 'This installs on Linux. Elsewhere, run "make package" and use what it writes to build/dist.' >&2
  exit 1
fi
verb=$1
# make passes a ~ on as it was typed.
prefix=$(realpath -ms -- "${2/#\~/$HOME}")
root=${DESTDIR:-}$prefix

# put PATH MODE COMMAND… installs what the command prints, or removes it.
put() {
  local target=$root/$1 mode=$2
  shift 2
  if [ "$verb" = uninstall ]; then
    rm -f -- "$target"
    return
  fi
  (umask 022 && mkdir -p -- "$(dirname -- "$target")")
  # A rename replaces even a program that is running.
  "$@" >"$target.new"
  chmod "$mode" -- "$target.new"
  mv -- "$target.new" "$target"
}

# A desktop's PATH may lack a user's own prefix. Packages and the tarball leave it to the PATH.
desktop_entry() {
  local program=pharos line
  if [ -z "${DESTDIR:-}" ]; then program="\"$(sed 's/[\\]/&&&&/g; s/["`$]/\\\\&/g; s/%/%%/g' <<<"$prefix")/bin/pharos\""; fi
  while IFS= read -r line; do
    if [[ $line == Exec=pharos* ]]; then line=Exec=$program${line#Exec=pharos}; fi
    printf '%s\n' "$line"
  done <build/linux/pharos.desktop
}

put bin/pharos 755 cat build/bin/pharos
put bin/pharos-window 755 cat build/bin/pharos-window
put share/applications/pharos.desktop 644 desktop_entry
put share/icons/hicolor/scalable/apps/pharos.svg 644 cat build/icons/pharos.svg
for size in 48 128 256; do
  put "share/icons/hicolor/${size}x$size/apps/pharos.png" 644 cat "build/icons/pharos-$size.png"
done
put share/bash-completion/completions/pharos 644 build/bin/pharos completion bash
put share/fish/vendor_completions.d/pharos.fish 644 build/bin/pharos completion fish
put share/zsh/site-functions/_pharos 644 build/bin/pharos completion zsh
put share/doc/pharos/copyright 644 build/scripts/licences.sh

if [ "$verb" = uninstall ]; then
  if [ -d "$root/share/doc/pharos" ]; then rmdir -- "$root/share/doc/pharos"; fi
  echo "Removed Pharos from $root. Its data folder is untouched."
elif [ -z "${DESTDIR:-}" ]; then
  echo "Installed Pharos in $prefix."
  [[ :$PATH: == *":$prefix/bin:"* ]] || echo "Add $prefix/bin to your PATH to run it as pharos."
fi

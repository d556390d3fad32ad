#!/usr/bin/env bash
# Downloads the session logs from DSH's own test snapshots that the parser's tests read, if they are missing.
# They are DSH's files (MIT), so they lie beside the repository and not in it.
set -euo pipefail
folder="$(dirname "$0")/../../../shared/protocol/recorded"
v015=fac0bd08e8ebfe01c00a03b7ca9069d813cc6ff8
v017=eb0a43c796e09f6c03d2d16838e33dd27ebad9b1

while read -r commit name format; do
  file="$folder/$name.session.$format.jsonl"
  [ ! -f "$file" ] || continue
  echo "Downloading $file"
  curl -fsSL --create-dirs -o "$file.part" \
    "https://raw.githubusercontent.com/deepseek-ai/deepseek-harness/$commit/snapshots/web/$name/session.$format.jsonl"
  mv "$file.part" "$file"
done <<LOGS
$v015 minimal-preset v3
$v015 feedback-command v3
$v017 minimal-preset v4
$v017 lifecycle-chrome v4
$v017 auto-review-approval v3
LOGS

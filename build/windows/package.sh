#!/usr/bin/env bash
# Writes the Windows zip and installer to build/dist, on any system. `make package` runs it.
set -euo pipefail
arch=${WINDOWS_ARCH:-amd64}
name=pharos-$VERSION-windows-$arch
stage=build/dist/$name
rm -rf "$stage" "$stage.zip"
# The Wails CLI makes resources of its own, which would clash with any left here.
trap 'rm -rf "$stage" {.,backend/cmd/pharos}/"rsrc_windows_$arch.syso"' EXIT
mkdir -p "$stage"
for folder in . backend/cmd/pharos; do
  build/tools/go-winres make --in build/windows/winres.json --arch "$arch" --out $folder/rsrc \
    --product-version "$VERSION" --file-version "$VERSION"
done

export GOOS=windows GOARCH=$arch CGO_ENABLED=0
# pharos.exe is a console program, so that commands print. Shortcuts point at pharos-window.exe,
# which has no console and starts the core without one.
go build -trimpath -ldflags "$GO_LDFLAGS" -o "$stage/pharos.exe" ./backend/cmd/pharos
go build -trimpath -ldflags "$GO_LDFLAGS -H windowsgui" -tags "$WINDOW_TAGS" -o "$stage/pharos-window.exe" .
build/scripts/licences.sh >"$stage/LICENSE.txt"

(cd build/dist && zip -qr "$name.zip" "$name")
makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$VERSION" -DNAME="$name" build/windows/installer.nsi
echo "created $stage.zip and $stage-setup.exe"

#!/usr/bin/env bash
# Writes Pharos.app, for Apple silicon and Intel, and its zip to build/dist. `make package` runs it on a Mac.
# SIGN_AS names a signing identity. Without one the signature is ad hoc.
# shellcheck disable=SC2153 # make exports GO_LDFLAGS.
set -euo pipefail
app=build/dist/Pharos.app
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
rm -rf $app
mkdir -p $app/Contents/{MacOS,Resources} "$scratch/pharos.iconset"

# Go's build cache takes no notice of MACOSX_DEPLOYMENT_TARGET, and would reuse code compiled for this Mac alone.
oldest=-mmacosx-version-min=$(plutil -extract LSMinimumSystemVersion raw build/macos/Info.plist)
export CGO_ENABLED=1 CGO_CFLAGS="-O2 $oldest" CGO_LDFLAGS=$oldest
for arch in arm64 amd64; do
  GOARCH=$arch go build -trimpath -ldflags "$GO_LDFLAGS" -o "$scratch/$arch/pharos" ./backend/cmd/pharos
  GOARCH=$arch go build -trimpath -ldflags "$GO_LDFLAGS" -tags "$WINDOW_TAGS" -o "$scratch/$arch/pharos-window" .
done
for program in pharos pharos-window; do
  lipo -create -output $app/Contents/MacOS/$program "$scratch"/{arm64,amd64}/$program
done

for size in 16 32 128 256 512; do
  sips -Z $size build/appicon.png --out "$scratch/pharos.iconset/icon_${size}x$size.png" >/dev/null
  sips -Z $((size * 2)) build/appicon.png --out "$scratch/pharos.iconset/icon_${size}x$size@2x.png" >/dev/null
done
iconutil --convert icns --output $app/Contents/Resources/pharos.icns "$scratch/pharos.iconset"
build/scripts/licences.sh >$app/Contents/Resources/LICENSE.txt
sed "s/@VERSION@/${VERSION%%-*}/" build/macos/Info.plist >$app/Contents/Info.plist

# pharos-window sends the notifications, and macOS takes them only from code signed as the bundle.
identifier=$(plutil -extract CFBundleIdentifier raw $app/Contents/Info.plist)
for code in $app/Contents/MacOS/pharos-window $app; do
  codesign --force --options runtime --identifier "$identifier" --sign "${SIGN_AS:--}" "$code"
done
ditto -c -k --keepParent $app "build/dist/pharos-$VERSION-macos.zip"
echo "created $app and build/dist/pharos-$VERSION-macos.zip"

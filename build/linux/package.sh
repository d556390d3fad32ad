#!/usr/bin/env bash
# Writes the .deb, the .rpm and the tarball to build/dist. `make package` runs it.
set -euo pipefail
stage=build/dist/linux
rm -rf $stage
trap 'rm -rf $stage' EXIT
DESTDIR=$stage build/linux/install.sh install /usr

ARCH=$(go env GOARCH)
GLIBC=$(objdump -p $stage/usr/bin/* | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p' | sort -V | tail -n 1)
export ARCH GLIBC
for format in deb rpm; do
  build/tools/nfpm package --config build/linux/nfpm.yaml --packager $format --target build/dist/
done
name=pharos-$VERSION-linux-$ARCH
# It lists no folders, because tar would give their modes to the user's own, and replace those that are links.
(cd $stage && find usr -type f | sort) |
  tar -czf "build/dist/$name.tar.gz" -C $stage --owner=0 --group=0 --transform "s|^usr|$name|" --files-from=-
echo "created build/dist/$name.tar.gz"

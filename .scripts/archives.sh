#!/usr/bin/env bash
# Builds tfsmith's own archives and their checksums: archives.sh VERSION FOLDER
set -euo pipefail
version=$1 folder=$2
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
mkdir -p "$folder"
rm -f "$folder/tfsmith_${version}"_*
for platform in ${PLATFORMS:-linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64}; do
  echo "building tfsmith_${version}_$platform.tar.gz"
  CGO_ENABLED=0 GOOS=${platform%_*} GOARCH=${platform#*_} go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$staging/$platform/" ./cmd/tfsmith
  cp LICENSE README.md "$staging/$platform"
  (cd "$staging/$platform" && tar -czf - -- *) > "$folder/tfsmith_${version}_$platform.tar.gz"
done
cd "$folder"
sum="shasum -a 256"
! command -v sha256sum >/dev/null || sum=sha256sum
$sum "tfsmith_${version}"_*.tar.gz > "tfsmith_${version}_SHA256SUMS"

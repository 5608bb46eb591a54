#!/usr/bin/env bash
# Packages a provider for the registry, or installs it into a filesystem mirror.
#
#   release.sh assets  PACKAGE ADDRESS VERSION FOLDER   PLATFORMS lists OS_ARCH; GPG_FINGERPRINT signs
#   release.sh install PACKAGE ADDRESS VERSION MIRROR
set -euo pipefail
[ $# -eq 5 ] || { sed -n '2,5s/^# \{0,1\}//p' "$0" >&2; exit 2; }
action=$1 package=$2 address=$3 version=$4 folder=$5
name=terraform-provider-${address##*/}

build() { # OS_ARCH FOLDER
  local suffix=""
  [ "${1%_*}" != windows ] || suffix=.exe
  CGO_ENABLED=0 GOOS=${1%_*} GOARCH=${1#*_} go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$2/${name}_v$version$suffix" "$package"
}

if [ "$action" = install ]; then
  platform=$(go env GOOS)_$(go env GOARCH)
  target=$folder/$address/$version/$platform
  build "$platform" "$target"
  # OpenTofu reads a source without a host as one of its own registry.
  if [ "${address%%/*}" = registry.terraform.io ]; then
    twin=$folder/registry.opentofu.org/${address#*/}/$version/$platform
    mkdir -p "$twin" && cp -f "$target"/* "$twin"
  fi
  echo "installed $address $version in $folder"
  exit
fi

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
prefix=${name}_${version}
mkdir "$staging/assets"
for platform in ${PLATFORMS:-linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_arm64}; do
  echo "building ${prefix}_$platform.zip"
  build "$platform" "$staging/$platform"
  for notice in LICENSE* NOTICE*; do
    [ ! -f "$notice" ] || cp "$notice" "$staging/$platform"
  done
  if command -v zip >/dev/null; then
    zip -qj "$staging/assets/${prefix}_$platform.zip" "$staging/$platform"/*
  else
    python3 -m zipfile -c "$staging/assets/${prefix}_$platform.zip" "$staging/$platform"/*
  fi
done
(
  cd "$staging/assets"
  echo '{"version": 1, "metadata": {"protocol_versions": ["6.0"]}}' > "${prefix}_manifest.json"
  sum="shasum -a 256"
  ! command -v sha256sum >/dev/null || sum=sha256sum
  $sum "$prefix"_*.zip "${prefix}_manifest.json" > "${prefix}_SHA256SUMS"
  if [ -n "${GPG_FINGERPRINT:-}" ]; then
    gpg --batch --local-user "$GPG_FINGERPRINT" --output "${prefix}_SHA256SUMS.sig" --detach-sign "${prefix}_SHA256SUMS"
  else
    echo "not signed: the registry needs a signature, so set GPG_FINGERPRINT"
  fi
)
mkdir -p "$folder"
rm -f "$folder/$prefix"_*
mv "$staging"/assets/* "$folder"

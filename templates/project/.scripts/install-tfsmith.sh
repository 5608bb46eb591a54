#!/usr/bin/env bash
# Installs the tfsmith that generated this repository.
set -euo pipefail
version=$(tr -d '[:space:]' < .tfsmith-version)

if [ -d tools/tfsmith ]; then
  # A copy has no history, from which Go would take the version.
  go install -C tools/tfsmith -ldflags "-X main.version=$version" ./cmd/tfsmith
elif [[ $version == v* && $version != *+* ]]; then
  go install "github.com/tfsmith/tfsmith/cmd/tfsmith@$version"
else
  echo "tfsmith $version is not published. Put its sources into tools/tfsmith, as a copy or a submodule, or run tfsmith upgrade with a release." >&2
  exit 1
fi

#!/usr/bin/env bash
# Prints a tag's release notes from CHANGELOG.md: the section of its version, or else the unreleased one.
set -euo pipefail
[ $# -eq 1 ] || { echo "usage: notes.sh TAG" >&2; exit 2; }

section() { # VERSION
  awk -v version="$1" '/^## / { inside = ($2 == version || $2 == "v" version); next } inside && !/^<!-- tfsmith/' CHANGELOG.md | sed '/./,$!d'
}

notes=""
if [ -f CHANGELOG.md ]; then
  notes=$(section "${1#v}")
  unreleased=$(awk '/^## / { if ($3 ~ /^\(Unreleased\)/) print $2; exit }' CHANGELOG.md)
  # If that version has a tag, the section only waits for its date.
  if [ -z "$notes" ] && [ -n "$unreleased" ] && ! git rev-parse --quiet --verify "refs/tags/v${unreleased#v}" >/dev/null; then
    notes=$(section "${unreleased#v}")
  fi
fi
echo "${notes:-The changelog has no entry for this release.}"

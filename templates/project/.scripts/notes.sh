#!/usr/bin/env bash
# Prints a tag's release notes from CHANGELOG.md: the section of its version, or else the unreleased one.
set -euo pipefail
[ $# -eq 1 ] || { echo "usage: notes.sh TAG" >&2; exit 2; }

# Both print a section of their input, with its heading.
numbered() { tr -d '\r' | awk -v version="$1" '/^## / { name = $2; gsub(/[][]/, "", name); inside = (name == version || name == "v" version) } inside'; }
unreleased() { tr -d '\r' | awk '/^## / { inside = (tolower($0) ~ /^## ([^ ]+ [(]|[[])?unreleased/ && !seen++) } inside'; }

# A section is known by its heading and tfsmith's mark or, if it is all by hand, by its text.
identity() { if grep -q '^<!-- tfsmith' <<<"$1"; then grep -E '^(## |<!-- tfsmith)' <<<"$1"; else echo "$1"; fi; }

# If an earlier release had the section, that only waits for its date.
was_released() { # SECTION TAG
  local tag version
  read -r _ version _ <<<"$1"
  for tag in $(git tag --merged HEAD --list 'v[0-9]*' --sort=version:refname 2>/dev/null | grep -v -- -); do
    [ "$tag" != "$2" ] || break
    [ "$tag" != "v${version#v}" ] || return 0
    [ "$(identity "$(git show "refs/tags/$tag:./CHANGELOG.md" 2>/dev/null | unreleased)")" != "$(identity "$1")" ] || return 0
  done
  return 1
}

section=""
if [ -f CHANGELOG.md ]; then
  section=$(numbered "${1#v}" <CHANGELOG.md)
  if [ -z "$section" ]; then
    section=$(unreleased <CHANGELOG.md)
    if was_released "$section" "$1"; then section=""; fi
  fi
fi
notes=$(sed -e '/^## /d' -e '/^<!-- tfsmith/d' <<<"$section" | sed '/./,$!d')
echo "${notes:-The changelog has no entry for this release.}"

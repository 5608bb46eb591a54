#!/usr/bin/env bash
# Updates the provider from its spec's source, and opens or renews a pull request with the report. It needs gh.
set -euo pipefail
branch=tfsmith/update
report=$(mktemp)
log=$(mktemp)
trap 'cat "$log" >&2; rm -f "$report" "$log"' EXIT

# Breaks that no remedy avoids go into the pull request, whose reviewer decides on them.
tfsmith update --keep --allow-breaking 2>"$log" | tee "$report"
# A warning may be the only sign that the mapping no longer fits, as when a status has lost its ready value.
grep ': warning: ' "$log" >>"$report" || true
if [ -z "$(git status --porcelain -- spec)" ]; then
  echo "The spec has not changed."
  exit
fi

title="Update from the API's spec"
! grep -q '^Breaking changes:' "$report" || title="$title, with breaking changes"
bot=tfsmith@users.noreply.github.com
if git fetch --quiet origin "$branch" 2>/dev/null && git log --format=%ae HEAD..FETCH_HEAD | grep -vxF "$bot" >/dev/null; then
  echo "The branch $branch has commits by hand. Merge or delete it, and run this again." >&2
  exit 1
fi
git switch --force-create "$branch"
git add --all
git -c user.name=tfsmith -c user.email="$bot" commit --quiet --author "tfsmith <$bot>" --message "$title"
git push --quiet --force origin "$branch"

# GitHub takes 65,536 characters.
body=$(printf '~~~~\n%s\n~~~~\n' "$(head -c 60000 "$report")")
if [ "$(gh pr list --head "$branch" --json number --jq length)" = 0 ]; then
  gh pr create --head "$branch" --title "$title" --body "$body"
else
  gh pr edit "$branch" --title "$title" --body "$body"
fi

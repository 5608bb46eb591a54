#!/usr/bin/env bash
# Has a release's own programs write its fixtures; see "Stored formats" in docs/development.md.
set -euo pipefail
cd "$(dirname "$0")/.."

package=./provider/internal/release
if [[ $# -lt 1 || $# -gt 2 || $1 == */* ]]; then
  echo 'usage: .scripts/record-release.sh TAG_OR_COMMIT [EARLIER_RELEASE]' >&2
  exit 2
fi
release=$1
folder=$PWD/$package/testdata/$release

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
git archive "$release" | tar -x -C "$work/source"
go build -C "$work/source" -o "$work/tfsmith" ./cmd/tfsmith
for provider in cloudru nubes; do
  go build -C "$work/source" -o "$work/$provider/" "./cmd/terraform-provider-$provider"
done

if [[ ! -d $folder ]]; then
  latest=$(git log -1 --diff-filter=A --name-only --format= -- "$package/testdata/*/api.txt" | tail -n 1)
  cp -R "$package/testdata/${2:-$(basename "$(dirname "$latest")")}" "$folder"
fi

cli=$(.scripts/tool.sh terraform)
TF_ACC_TERRAFORM_PATH=$cli RELEASE=$release RELEASE_PROGRAMS=$work go test -count 1 -timeout 30m -run TestRecord "$package"
go test -count 1 -run TestReleasedAPI "$package/goapi" -module "$work/source" -record "$folder/api.txt"

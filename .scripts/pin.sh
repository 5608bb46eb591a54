#!/usr/bin/env bash
# Rewrites the go.mod and go.sum of new projects from this module's. Run it after changing a dependency.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sed '1s/.*/module MODULE/' go.mod > templates/project/go.mod.tmpl
cp go.sum templates/project/go.sum.tmpl
go run ./cmd/tfsmith init "$work" --spec spec/cloudru/openapi.yaml --name pins --skip-docs
(cd "$work" && go mod edit -droptool github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen && go mod tidy)
sed '1s/.*/module MODULE/' "$work/go.mod" > templates/project/go.mod.tmpl
cp "$work/go.sum" templates/project/go.sum.tmpl

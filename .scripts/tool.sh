#!/usr/bin/env bash
# Prints the path of a program, installing it into .tools if PATH has none.
# With PINNED=1 it ignores PATH, and uses the version that the project is tested with.
set -euo pipefail
name=$1 more=()
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools

case $name in
  terraform) package=terraform=1.15.5 candidates="terraform tofu" ;;
  tofu) package=opentofu=1.11.5 candidates=tofu ;;
  golangci-lint) package=golangci-lint=2.12.2 candidates=$name ;;
  actionlint) package=actionlint=1.7.12 candidates=$name ;;
  gitea) package=gitea=1.25.5 candidates="" ;;
  meilisearch) package=meilisearch=1.5.1 candidates="" ;;
  garage) package=garage=2.2.0 candidates="" ;;
  airflow) package=apache-airflow-core=3.1.8 candidates="" more=(python=3.12 'sqlalchemy<2.1') ;;
  vault) package=vault=2.0.1 candidates="" ;;
  terraform-provider-vault) package=terraform-provider-vault=5.9.0 candidates="" ;;
  *) echo "tool.sh: unknown program $name" >&2; exit 2 ;;
esac

if [ "$name" = terraform ] && [ -n "${TERRAFORM:-}" ]; then
  command -v "$TERRAFORM" || { echo "TERRAFORM=$TERRAFORM is not a program" >&2; exit 1; }
  exit
fi
if [ -z "${PINNED:-}" ]; then
  for candidate in $candidates; do
    if command -v "$candidate"; then exit; fi
  done
fi

version=${package#*=}
home=$tools/$name-$version
program=$home/bin/$name
if [ "$name" = terraform-provider-vault ]; then
  program=$home/plugins/registry.terraform.io/hashicorp/vault/$version/$(go env GOHOSTOS)_$(go env GOHOSTARCH)/${name}_v$version
fi
if [ ! -x "$program" ]; then
  echo "installing $name $version into .tools" >&2
  rm -rf "$home"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$home" --override-channels --channel conda-forge "$package" ${more[@]+"${more[@]}"} >&2
  elif [ "$name" = terraform ]; then
    mkdir -p "$home/bin"
    go run github.com/hashicorp/hc-install/cmd/hc-install@v0.9.4 install -version "$version" -path "$home/bin" terraform >&2
  elif [ "$name" = golangci-lint ]; then
    GOBIN=$home/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version" >&2
  elif [ "$name" = actionlint ]; then
    GOBIN=$home/bin go install "github.com/rhysd/actionlint/cmd/actionlint@v$version" >&2
  else
    echo "$name $version comes from conda-forge: install micromamba, or put the program at $program" >&2
    exit 1
  fi
fi
echo "$program"

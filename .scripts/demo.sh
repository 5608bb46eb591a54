#!/usr/bin/env bash
# Applies provider/NAME/demo to an emulator on loopback, with the programs in bin/.
# DEMO_MIRROR names a filesystem mirror to install the provider from instead.
set -euo pipefail
name=$1
root=$(cd "$(dirname "$0")/.." && pwd)
terraform=$("$root/.scripts/tool.sh" terraform)
work=$(mktemp -d)
emulator=""
trap '[ -z "$emulator" ] || kill "$emulator"; rm -rf "$work"' EXIT
cp "$root/provider/$name/demo"/*.tf "$work"
cd "$work"

"$root/bin/emulator" "$name" > address &
emulator=$!
until [ -s address ]; do
  kill -0 "$emulator" || { emulator=""; exit 1; }
  sleep 0.1
done

if [ -n "${DEMO_MIRROR:-}" ]; then
  source="filesystem_mirror { path = \"$DEMO_MIRROR\" }"
else
  mkdir -p "mirror/registry.terraform.io/tfsmith/$name/0.0.1/$(go env GOOS)_$(go env GOARCH)"
  cp "$root/bin/terraform-provider-$name" mirror/*/*/*/*/*/
  source="filesystem_mirror { path = \"$work/mirror\" }"
fi
printf 'provider_installation {\n  %s\n}\n' "$source" > cli.tfrc
TF_VAR_endpoint=$(cat address)
export TF_CLI_CONFIG_FILE=$work/cli.tfrc CHECKPOINT_DISABLE=1 TF_IN_AUTOMATION=1 TF_INPUT=0 TF_VAR_endpoint

step() {
  printf '\n==> %s %s\n' "$(basename "$terraform")" "$*"
  "$terraform" "$@"
}
"$terraform" init > init.log || { cat init.log; exit 1; }
step apply -auto-approve
step plan -detailed-exitcode
step destroy -auto-approve
printf '\nThe demo applied, found an empty plan and destroyed, all against the emulator at %s.\n' "$TF_VAR_endpoint"

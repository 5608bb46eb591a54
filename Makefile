VERSION   ?= $(or $(patsubst v%,%,$(shell git describe --tags --abbrev=0 2>/dev/null)),0.1.0)
PROVIDERS := cloudru nubes
PROVIDER  ?= cloudru
ifeq ($(OS),Windows_NT)
MIRROR    ?= $(subst \,/,$(APPDATA))/terraform.d/plugins
else
MIRROR    ?= $(HOME)/.terraform.d/plugins
endif
LDFLAGS   := -X main.version=$(VERSION)
ADDRESS    = registry.terraform.io/tfsmith/$$provider
RELEASE   := templates/project/.scripts/release.sh
# TERRAFORM names the program to test with; it may be OpenTofu.
WITH_CLI   = cli=$$(.scripts/tool.sh terraform) && TF_ACC_TERRAFORM_PATH=$$cli
E2E       := ./provider/internal/e2e
# A given file, or else the spec of that name in the corpus, if there is one.
spec       = $(abspath $(or $(1),$(wildcard $(or $(CORPUS),../shared/specs)/$(2)/openapi.yaml)))

.PHONY: help demo test test-quick test-real test-race generate docs build tfsmith lint api install dist bench corpus examples history

# These judge list resources and actions too, which an older CLI on PATH would leave out.
history examples: export PINNED = 1

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: tfsmith ## Apply a configuration to an emulator; PROVIDER=nubes for the other provider
	bin/tfsmith generate --mapping spec/$(PROVIDER)/mapping.yaml
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/emulator ./cmd/terraform-provider-$(PROVIDER)
	.scripts/demo.sh $(PROVIDER)

# No cached results: Go does not see that the CLI, or a program that a test builds, has changed.
test: ## Unit, golden and acceptance tests
	$(WITH_CLI) go test -count 1 -timeout 30m -parallel 8 -skip '$(SKIP)' $(or $(PACKAGES),./...)

test-quick: ## The tests that need no Terraform, for everyday work
	go test ./generator/... ./provider/engine/jsonv ./provider/engine/internal/... ./provider/internal/rules ./provider/internal/simulation

test-real: ## Generated providers against real Gitea, Meilisearch, Garage, Vault and Airflow; MEILISEARCH_SPEC=FILE adds the vendor's spec, and FIX=SERVERS runs verify --fix on those
	gitea=$$(.scripts/tool.sh gitea) && meilisearch=$$(.scripts/tool.sh meilisearch) && \
	airflow=$$(.scripts/tool.sh airflow) && garage=$$(.scripts/tool.sh garage) && vault=$$(.scripts/tool.sh vault) && peer=$$(.scripts/tool.sh terraform-provider-vault) && \
	$(WITH_CLI) AIRFLOW=$$airflow GITEA=$$gitea GARAGE=$$garage VAULT=$$vault VAULT_PROVIDER=$$peer MEILISEARCH=$$meilisearch FIX='$(FIX)' MEILISEARCH_SPEC='$(abspath $(MEILISEARCH_SPEC))' \
	go test -tags real -count 1 -timeout 60m -run Real -v $(E2E)

test-race: ## The engine and the providers under the race detector
	$(WITH_CLI) go test -count 1 -race -timeout 60m -parallel 8 ./provider/engine/... $(PROVIDERS:%=./provider/%/...)

generate: tfsmith ## Regenerate both providers; FLAGS=--allow-breaking accepts a breaking change
	bin/tfsmith generate $(FLAGS)

docs: tfsmith ## Regenerate the registry docs alone
	bin/tfsmith docs

build: ## Build every command into bin/
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

# On its own, because the providers may not compile until they are regenerated.
tfsmith:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/tfsmith

# The linter has a cache for each checkout, because a shared one reports the paths of another.
lint: ## go vet, golangci-lint, and actionlint on our workflows and on those of new repositories
	go vet -tags real,corpus,bench ./...
	linter=$$(.scripts/tool.sh golangci-lint) && GOLANGCI_LINT_CACHE=$(CURDIR)/.tools/lint-cache $$linter run
	linter=$$(.scripts/tool.sh actionlint) && $$linter .github/workflows/*.yml templates/project/.github/workflows/*

api: ## Check the documented Go API against every release
	go test -count 1 ./provider/internal/release/goapi

install: ## Put the providers into the local plugin mirror
	for provider in $(PROVIDERS); do $(RELEASE) install ./cmd/terraform-provider-$$provider $(ADDRESS) $(VERSION) '$(MIRROR)' || exit; done

dist: tfsmith ## Build the release assets into dist/; GPG_FINGERPRINT signs them
	bin/tfsmith generate --check
	.scripts/archives.sh $(VERSION) dist
	for provider in $(PROVIDERS); do $(RELEASE) assets ./cmd/terraform-provider-$$provider $(ADDRESS) $(VERSION) dist || exit; done

bench: ## Ratios for the engine, against HashiCorp's Vault provider, for verify on VERIFY_SPEC=FILE and, with BENCH_SPEC=FILE, for the generator
	gitea=$$(.scripts/tool.sh gitea) && vault=$$(.scripts/tool.sh vault) && peer=$$(.scripts/tool.sh terraform-provider-vault); \
	$(WITH_CLI) GITEA=$$gitea VAULT=$$vault VAULT_PROVIDER=$$peer BENCH_SPEC='$(call spec,$(BENCH_SPEC),netbox)' VERIFY_SPEC='$(call spec,$(VERIFY_SPEC),airflow)' \
	go test -tags bench -count 1 -timeout 60m -run 'Bench$(ONLY)' -v $(E2E)

corpus: ## Generate, build and validate a provider for each CORPUS/*/openapi.*; VERIFY=1 also runs verify
	@test -n '$(CORPUS)' || { echo 'usage: make corpus CORPUS=FOLDER' >&2; exit 2; }
	$(WITH_CLI) CORPUS='$(abspath $(CORPUS))' VERIFY='$(VERIFY)' go test -tags corpus -count 1 -timeout 180m -run 'Corpus/$(ONLY)' -v $(E2E)

examples: ## Apply the docs' examples for each CORPUS/*/openapi.* to the mock
	@test -n '$(CORPUS)' || { echo 'usage: make examples CORPUS=FOLDER' >&2; exit 2; }
	$(WITH_CLI) CORPUS='$(abspath $(CORPUS))' go test -tags corpus -count 1 -timeout 180m -run 'ExamplesOfSpecs/$(ONLY)' -v $(E2E)

history: ## Update one provider through the dated versions of a spec in HISTORY=FOLDER, which has a mapping.yaml for the first
	@test -n '$(HISTORY)' || { echo 'usage: make history HISTORY=FOLDER' >&2; exit 2; }
	$(WITH_CLI) HISTORY='$(abspath $(HISTORY))' go test -tags corpus -count 1 -timeout 60m -run History -v $(E2E)

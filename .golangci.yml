version: "2"
run:
  tests: true
  build-tags: [real, corpus, bench]
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocyclo, misspell, nilnesserr, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    gocyclo:
      min-complexity: 15
    nolintlint:
      require-explanation: true
      require-specific: true
    # Who may import whom in the engine; docs/development.md shows the rooms.
    depguard:
      rules:
        declarations:
          list-mode: strict
          files: ["**/provider/engine/decl/*.go", "**/provider/engine/description/*.go", "**/provider/engine/ratelimit/*.go", "!$test"]
          allow:
            - $gostd
        links:
          list-mode: strict
          files: ["**/provider/engine/links/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
        jsonv:
          list-mode: strict
          files: ["**/provider/engine/jsonv/*.go", "!$test"]
          allow:
            - $gostd
        tree:
          list-mode: strict
          files: ["**/provider/engine/internal/tree/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
        upgrade:
          list-mode: strict
          files: ["**/provider/engine/internal/upgrade/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/description
        transport:
          list-mode: strict
          files: ["**/provider/engine/internal/transport/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/ratelimit
            - github.com/hashicorp/go-retryablehttp
            - github.com/hashicorp/terraform-plugin-log
            - golang.org/x/time
        auth:
          list-mode: strict
          files: ["**/provider/engine/internal/auth/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/transport
            - golang.org/x/oauth2
        rest:
          list-mode: strict
          files: ["**/provider/engine/internal/rest/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/tree
            - github.com/tfsmith/tfsmith/provider/engine/links
            - github.com/tfsmith/tfsmith/provider/engine/internal/transport
            - github.com/oapi-codegen/runtime
        tfschema:
          list-mode: strict
          files: ["**/provider/engine/internal/tfschema/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/tree
            - github.com/hashicorp/terraform-plugin-go
            - github.com/vmihailenco/msgpack/v5
        overlay:
          list-mode: strict
          files: ["**/provider/engine/internal/overlay/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/tree
            - github.com/tfsmith/tfsmith/provider/engine/internal/transport
            - github.com/tfsmith/tfsmith/provider/engine/internal/upgrade
            - github.com/hashicorp/terraform-plugin-framework
        lifecycle:
          list-mode: strict
          files: ["**/provider/engine/internal/lifecycle/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/description
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/tree
            - github.com/tfsmith/tfsmith/provider/engine/internal/transport
            - github.com/tfsmith/tfsmith/provider/engine/internal/auth
            - github.com/tfsmith/tfsmith/provider/engine/internal/rest
            - github.com/tfsmith/tfsmith/provider/engine/internal/upgrade
            - github.com/tfsmith/tfsmith/provider/engine/internal/overlay
            - github.com/hashicorp/terraform-plugin-log
            - github.com/google/uuid
            - golang.org/x/time
        plugin:
          list-mode: strict
          files: ["**/provider/engine/internal/plugin/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/decl
            - github.com/tfsmith/tfsmith/provider/engine/description
            - github.com/tfsmith/tfsmith/provider/engine/jsonv
            - github.com/tfsmith/tfsmith/provider/engine/internal/tree
            - github.com/tfsmith/tfsmith/provider/engine/internal/transport
            - github.com/tfsmith/tfsmith/provider/engine/internal/upgrade
            - github.com/tfsmith/tfsmith/provider/engine/internal/overlay
            - github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle
            - github.com/tfsmith/tfsmith/provider/engine/internal/tfschema
            - github.com/hashicorp/terraform-plugin-
            - github.com/hashicorp/go-plugin
            - google.golang.org/grpc
        guest:
          list-mode: strict
          files: ["**/provider/engine/internal/guest/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/tfsmith/tfsmith/provider/engine/internal/overlay
            - github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle
            - github.com/tfsmith/tfsmith/provider/engine/internal/plugin
            - github.com/hashicorp/terraform-plugin-
        drive:
          list-mode: strict
          files: ["**/provider/drive/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/hashicorp/terraform-plugin-go
            - github.com/hashicorp/go-plugin
            - github.com/hashicorp/go-hclog
            - github.com/hashicorp/hcl/v2
            - github.com/mitchellh/go-testing-interface
            - github.com/zclconf/go-cty
            - google.golang.org/grpc
            - google.golang.org/protobuf
        # Go forbids cycles, so that leaves the model's rooms one order. Others see only the result and its entry.
        model:
          files: ["**/generator/**", "!**/generator/internal/model/**"]
          deny:
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/keys, desc: use model and model/build}
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/secrets, desc: use model and model/build}
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/attributes, desc: use model and model/build}
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/connection, desc: use model and model/build}
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/calls, desc: use model and model/build}
            - {pkg: github.com/tfsmith/tfsmith/generator/internal/model/resources, desc: use model and model/build}
        no-io:
          files: ["**/provider/engine/internal/tree/*.go", "**/provider/engine/jsonv/*.go", "!$test"]
          deny:
            - {pkg: context, desc: planning and comparing do no I/O}
            - {pkg: net/http, desc: planning and comparing do no I/O}
            - {pkg: net$, desc: planning and comparing do no I/O}
            - {pkg: os, desc: planning and comparing do no I/O}
        stand-alone:
          files: ["**/provider/engine/**", "!$test"]
          deny:
            - {pkg: github.com/tfsmith/tfsmith/generator, desc: a stand-alone repository has only the engine}
            - {pkg: github.com/tfsmith/tfsmith/provider/internal, desc: a stand-alone repository has only the engine}
            - {pkg: github.com/tfsmith/tfsmith/provider/fake, desc: a stand-alone repository has only the engine}
            - {pkg: github.com/getkin, desc: a provider never reads a spec}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

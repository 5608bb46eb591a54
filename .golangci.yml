version: "2"
run:
  tests: true
  build-tags: [real, corpus, bench]
linters:
  default: standard
  enable: [copyloopvar, errorlint, misspell, nilnesserr, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

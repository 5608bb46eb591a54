version: 1
spec: {file: api/main.yaml, patches: [patch.yaml], allow_refs: [common]}
provider: {name: demo}
data_sources:
  clock: {read: {path: /clock, method: GET}}

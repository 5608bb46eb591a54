version: 1
provider: {name: lab}
apis:
  other: {spec: {file: other.yaml}}
data_sources:
  a: {read: {path: /a, method: GET}}
  b: {read: {path: /b, method: GET}}
  c: {read: {path: /c, method: GET}}
  d: {read: {path: /d, method: GET}}
  e: {api: other, read: {path: /e, method: GET}}
  f: {api: other, read: {path: /f, method: GET}}

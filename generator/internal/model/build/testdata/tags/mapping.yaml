version: 1
provider: {name: depot}
resources:
  box: &calls
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
  crate: *calls
  key:
    create: {path: /keys, method: POST}
    read: {path: "/keys/{id}", method: GET}
actions:
  reset: {call: {path: /reset, method: POST}}

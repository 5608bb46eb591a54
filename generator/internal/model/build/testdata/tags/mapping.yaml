version: 1
provider: {name: depot}
resources:
  box: &calls
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
  crate: *calls

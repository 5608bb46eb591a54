version: 1
provider: {name: lab}
resources:
  box:
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    update: {path: "/crates/{id}", method: PUT}
    delete: {path: "/crates/{id}", method: DELETE}
    schema: {attributes: {overrides: {hint: {sensitive: true}}}}

version: 1
provider: {name: lab}
resources:
  crate:
    timeouts: {read: 5m}
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    update: {path: "/crates/{id}", method: PUT}
    delete: {path: "/crates/{id}", method: DELETE}
    id: "{project},{region},{id}"
    import_id: "crate:{id}"

version: 1
provider: {name: lab}
resources:
  crate:
    create: {path: "/crates/{id}", method: PUT}
    read: {path: "/crates/{id}", method: GET}
    delete: {path: "/crates/{id}", method: DELETE}
    id: "crates:{id}"
    schema: {attributes: {overrides: {id: {name: key, mode: required}}}}

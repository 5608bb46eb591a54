version: 1
provider: {name: lab}
resources:
  crate:
    create: {path: /crates, method: POST}
    read: {path: "/crates/{id}", method: GET}
    update: {path: "/crates/{id}", method: PUT}
    delete: {path: "/crates/{id}", method: DELETE}
    id: "/crates/{id}"
    moved_from: [lab_box, lab_chest]
    schema: {attributes: {overrides: {hint: {sensitive: true}}}}

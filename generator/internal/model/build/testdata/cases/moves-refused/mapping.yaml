version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
schemas:
  Bax: {ignores: [note]}
  Box:
    ignores: [nothing]
    overrides:
      lost: {name: found}
      state: {replace: true}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    schema:
      attributes:
        overrides:
          name: {name: Zone.id}
          note: {name: size.note}
          parts: {type: set}
          parts.code: {name: key.code}
          inner: {default: {note: a}}
          inner.note: {name: .remark}
          depth: {name: secret.depth, write_only: true}

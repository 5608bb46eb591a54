version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
schemas:
  Box:
    ignores: [parts, depth]
    overrides:
      id: {name: meta.id}
      name: {name: label.text, description: Shared.}
      size: {default: 3}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    schema:
      attributes:
        overrides:
          name: {name: title.text}
          depth: {name: title.depth}
          inner: {sensitive: true}
          inner.note: {name: .inner}
data_sources:
  box:
    read: {path: "/boxes/{id}", method: GET}

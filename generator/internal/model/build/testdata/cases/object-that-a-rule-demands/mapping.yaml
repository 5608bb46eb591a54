version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    rules:
      - at_least_one_of: [size, depth]
      - at_least_one_of: [note, size]
    schema:
      ignores: [parts, inner]
      attributes:
        overrides:
          size: {name: measure.size}
          depth: {name: measure.depth}
          note: {name: label.note}

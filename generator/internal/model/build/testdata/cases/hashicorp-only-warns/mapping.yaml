spec: {file: ../../depot.yaml}
provider: {name: depot}
resources:
  box:
    create: {path: /boxes, method: POST, paging: {style: none}}
    read: {path: "/boxes/{id}", method: GET}
    update: {path: "/boxes/{id}", method: PATCH}
    colour: red
    schema:
      ignores: [nothing]
      attributes:
        aliases: {trace: note}
        overrides: {name: {ordered: true}, parts: {read_at: parts.0}}

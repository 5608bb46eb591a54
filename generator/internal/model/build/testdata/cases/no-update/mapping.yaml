version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    update_style: full
    schema: {attributes: {overrides: {note: {send: update}, size: {replace: false}}, add: {revision: {trigger: true}}}}

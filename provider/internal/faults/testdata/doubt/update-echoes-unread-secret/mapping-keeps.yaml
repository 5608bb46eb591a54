version: 1
provider: {name: lab}
resources:
  volume:
    create: {path: /volumes, method: POST}
    read: {path: "/volumes/{name}", method: GET}
    update: {path: "/volumes/{name}", method: PUT}
    delete: {path: "/volumes/{name}", method: DELETE}
    keeps_secrets: true
schemas:
  Sealed:
    overrides:
      text: {sensitive: true, returned: false}
      form: {default: plain, returned: false}

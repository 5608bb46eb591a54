version: 1
provider: {name: lab}
resources:
  note:
    create: {path: /notes, method: POST}
    read: {path: "/notes/{name}", method: GET}
    delete:
      - {path: "/notes/{name}", method: DELETE}
      - {path: "/archive/{name}", method: DELETE}

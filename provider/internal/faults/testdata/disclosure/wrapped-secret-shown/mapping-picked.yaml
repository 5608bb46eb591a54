version: 1
provider: {name: lab}
resources:
  key:
    create: {path: /keys, method: POST}
    read: {path: /keys, method: GET, match: {secret: secret}}
    delete: {path: "/keys/{secret}", method: DELETE}

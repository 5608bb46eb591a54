version: 1
provider: {name: lab}
resources:
  key:
    create: {path: /keys, method: POST}
    read: {path: "/keys/{secret}", method: GET}
    delete: {path: "/keys/{secret}", method: DELETE}
    id: "keys/{secret}"

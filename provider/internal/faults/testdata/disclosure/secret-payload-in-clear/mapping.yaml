version: 1
provider: {name: lab}
resources:
  secret:
    create: {path: /secrets, method: POST}
    read: {path: "/secrets/{id}", method: GET}
    delete: {path: "/secrets/{id}", method: DELETE}
  box:
    create: {path: /boxes, method: POST}
    read: {path: "/boxes/{id}", method: GET}
    delete: {path: "/boxes/{id}", method: DELETE}

version: 1
provider: {name: lab}
resources:
  hook:
    create: {path: /hooks, method: POST}
    read: {path: "/hooks/{id}", method: GET}
    update: {path: "/hooks/{id}", method: PUT}
    delete: {path: "/hooks/{id}", method: DELETE}
  key:
    create: {path: /keys, method: POST}
    read: {path: "/keys/{secret}", method: GET}
    delete: {path: "/keys/{secret}", method: DELETE}
    list: {path: /keys, method: GET}
  pass:
    create: {path: /passes, method: POST}
    read: {path: "/passes/{id}", method: GET}
    delete: {path: "/passes/{id}", method: DELETE}

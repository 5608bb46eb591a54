version: 1
provider: {name: lab}
resources:
  export:
    create: {path: /exports, method: POST}
    read: {path: "/exports/{id}", method: GET}
    update: {path: "/exports/{id}", method: PATCH}
    delete: {path: "/exports/{id}", method: DELETE, task: {id: {header: Location}}}
  note:
    create: {path: /notes, method: POST}
    read: {path: "/notes/{id}", method: GET}
    update: {path: "/notes/{id}", method: PATCH}
    delete: {path: "/notes/{id}", method: DELETE}

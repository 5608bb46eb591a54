version: 1
provider: {name: lab}
resources:
  user:
    create: {path: /users, method: POST}
    read: {path: "/users/{id}", method: GET}
    update: {path: "/users/{id}", method: PATCH}
    delete: {path: "/users/{id}", method: DELETE}
    list: {path: /users, method: GET, items: items, paging: {style: offset, param: offset, total: total}}
    lookup: {attribute: name, unique: false}

version: 1
provider: {name: lab}
resources:
  hook:
    create: {path: "/projects/{project}", method: PUT, items: hooks}
    read: {path: "/projects/{project}", method: GET, items: hooks, match: {name: name}}
    update: {path: "/projects/{project}", method: PUT, items: hooks}
    delete: {path: "/projects/{project}", method: PUT, items: hooks}
  account:
    create: {path: /accounts, method: POST}
    read: {path: "/accounts/{id}", method: GET}
    update: {path: "/accounts/{id}", method: PUT}
    delete: {path: "/accounts/{id}", method: DELETE}

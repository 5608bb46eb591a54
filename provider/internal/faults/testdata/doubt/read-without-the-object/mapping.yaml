version: 1
provider: {name: lab}
resources:
  rule:
    create: {path: "/projects/{project}", method: PUT, items: rules}
    read: {path: "/projects/{project}", method: GET, items: rules, match: {port: port}}
    update: {path: "/projects/{project}", method: PUT, items: rules}
    delete: {path: "/projects/{project}", method: PUT, items: rules}
  account:
    create: {path: /accounts, method: POST}
    read: {path: "/accounts/{id}", method: GET}
    update: {path: "/accounts/{id}", method: PUT}
    delete: {path: "/accounts/{id}", method: DELETE}

version: 1
provider: {name: lab}
resources:
  project:
    create: {path: "/projects/{project}", method: PUT}
    read: {path: "/projects/{project}", method: GET}
    update: {path: "/projects/{project}", method: PUT}
    singleton: true
    schema: {ignores: [hooks, rules]}
  rule:
    create: {path: "/projects/{project}", method: PUT, items: rules}
    read: {path: "/projects/{project}", method: GET, items: rules, match: {port: port}}
    update: {path: "/projects/{project}", method: PUT, items: rules}
    delete: {path: "/projects/{project}", method: PUT, items: rules}

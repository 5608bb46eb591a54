version: 1
provider: {name: lab}
resources:
  cert:
    create: {path: /certs, method: POST}
    read: {path: "/certs/{id}", method: GET}
    update: {path: "/certs/{id}", method: PATCH}
    delete: {path: "/certs/{id}", method: DELETE}
    schema: {attributes: {overrides: {dsn: {sensitive: false}}}}

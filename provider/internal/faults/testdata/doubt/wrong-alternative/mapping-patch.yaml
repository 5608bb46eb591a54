version: 1
provider: {name: lab}
resources:
  feed:
    create: {path: /feeds, method: POST}
    read: {path: "/feeds/{id}", method: GET}
    update: {path: "/feeds/{id}", method: PATCH}
    delete: {path: "/feeds/{id}", method: DELETE}

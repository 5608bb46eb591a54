version: 1
provider: {name: lab}
resources:
  team:
    create: {path: /teams, method: POST}
    read: {path: "/teams/{id}", method: GET}
    list: {path: /teams, method: GET}

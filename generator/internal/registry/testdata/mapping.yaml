version: 1
provider: {name: demo}
resources:
  team:
    create: {path: /teams, method: POST}
    read: {path: "/teams/{id}", method: GET}
    lookup: {attribute: name, read: {path: "/teams/name/{name}", method: GET}}
  member:
    create: {path: /members, method: POST}
    read: {path: "/members/{id}", method: GET}
  provider:
    create: {path: /providers, method: POST}
    read: {path: "/providers/{id}", method: GET}
  store:
    create: {path: /stores, method: POST}
    read: {path: "/stores/{id}", method: GET}
data_sources:
  team_by_name:
    read: {path: "/teams/name/{name}", method: GET}

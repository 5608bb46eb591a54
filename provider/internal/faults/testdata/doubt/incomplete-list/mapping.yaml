version: 1
provider: {name: lab}
resources:
  record:
    create: {path: "/records", method: PUT, items: items}
    read: {path: "/records", method: GET, items: items, match: {name: name}, paging: {style: offset, param: offset, total: total}}
    update: {path: "/records", method: PUT, items: items}
    delete: {path: "/records", method: PUT, items: items}
  team:
    create: {path: /teams, method: POST}
    read: {path: "/teams/{id}", method: GET}
    update: {path: "/teams/{id}", method: PATCH}
    delete: {path: "/teams/{id}", method: DELETE}
    list: {path: /teams, method: GET, items: items, paging: {style: offset, param: offset, total: total}}
    lookup: {attribute: name, unique: true}
  guarded:
    create: {path: /guardeds, method: POST}
    read: {path: "/guardeds/{id}", method: GET}
    update: {path: "/guardeds/{id}", method: PATCH}
    delete: {path: "/guardeds/{id}", method: DELETE}
    list: {path: /guardeds, method: GET, items: items, paging: {style: offset, param: offset, total: total}}
    absence: {confirm: [403]}
data_sources:
  users:
    read: {path: /users, method: GET, items: items, paging: {style: offset, param: offset, total: total}}

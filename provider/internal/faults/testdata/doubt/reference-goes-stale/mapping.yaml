version: 1
provider: {name: lab}
resources:
  net:
    create: {path: /nets, method: POST}
    read: {path: "/nets/{id}", method: GET}
    update: {path: "/nets/{id}", method: PATCH}
    delete: {path: "/nets/{id}", method: DELETE}
    list: {path: /nets, method: GET, items: items, paging: {style: offset, param: offset, total: total}}
    lookup: {attribute: name}
  nic:
    create: {path: /nics, method: POST}
    read: {path: "/nics/{id}", method: GET}
    update: {path: "/nics/{id}", method: PATCH}
    delete: {path: "/nics/{id}", method: DELETE}
    schema: {attributes: {overrides: {netId: {reference: {resource: net, id_pattern: "^[0-9]+$"}}}}}

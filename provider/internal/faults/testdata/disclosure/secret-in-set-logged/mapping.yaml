version: 1
provider: {name: lab}
resources:
  shelf:
    create: {path: /shelves, method: POST}
    read: {path: "/shelves/{id}", method: GET}
    update: {path: "/shelves/{id}", method: PUT}
    delete: {path: "/shelves/{id}", method: DELETE}
    schema: {attributes: {overrides: {bins: {block: set}}}}
  rack:
    create: {path: /racks, method: POST}
    read: {path: "/racks/{id}", method: GET}
    update: {path: "/racks/{id}", method: PUT}
    delete: {path: "/racks/{id}", method: DELETE}
    schema: {attributes: {overrides: {bins: {type: set}}}}

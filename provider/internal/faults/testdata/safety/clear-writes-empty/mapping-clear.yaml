version: 1
provider: {name: lab}
resources:
  box:
    create: {path: /boxs, method: POST}
    read: {path: '/boxs/{id}', method: GET}
    update: {path: '/boxs/{id}', method: PUT}
    delete: {path: '/boxs/{id}', method: DELETE}
    schema: {attributes: {overrides: {timezone: {clear: {}}, members: {clear: {}}}}}

version: 1
provider: {name: demo}
resources:
  pin:
    create: {path: '/pins/{name}', method: POST}
    read: {path: '/pins/{name}', method: GET}
    update: {path: '/pins/{name}', method: POST}
    delete: {path: '/pins/{name}', method: DELETE}
    list: {path: /pins, method: GET}
    lookup: {attribute: name}

version: 1
provider: {name: lab}
resources:
  hook:
    create: {path: /hooks, method: POST}
    read: {path: /hooks, method: GET}
    update: {path: '/hooks/{id}', method: PUT}
    delete: {path: '/hooks/{id}', method: DELETE}
    identity: [id]
    singleton: false

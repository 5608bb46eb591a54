version: 1
provider: {name: lab}
resources:
  hook:
    create: {path: /hooks, method: POST}
    read: {path: "/hooks/{id}", method: GET}
    update: {path: "/hooks/{id}", method: PUT}
    delete: {path: "/hooks/{id}", method: DELETE}
    schema: {attributes: {overrides: {password.text: {write_only: true}}}}

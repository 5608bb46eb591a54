version: 1
provider: {name: lab}
resources:
  box:
    create: {path: /boxes, method: POST}
    read: {path: '/boxes/{id}', method: GET}
    update: {path: '/boxes/{id}', method: PUT}
    delete: {path: '/boxes/{id}', method: DELETE}
    schema: &schema
      attributes:
        overrides:
          password: {write_only: true}
          doc: {type: json}
  bin:
    create: {path: /bins, method: POST}
    read: {path: '/bins/{id}', method: GET}
    update: {path: '/bins/{id}', method: PATCH}
    delete: {path: '/bins/{id}', method: DELETE}
    schema: *schema

version: 1
provider: {name: orchard}
resources:
  grove:
    create: {path: /groves, method: POST}
    read: {path: "/groves/{id}", method: GET}
    delete: {path: "/groves/{id}", method: DELETE}
    schema: {attributes: {overrides: {acres: {min: 1}, trees: {max: 9}}}}

version: 1
provider: {name: lab}
resources:
  vault:
    create: {path: /vaults, method: POST}
    read: {path: '/vaults/{id}', method: GET}
    update: {path: '/vaults/{id}', method: PATCH}
    delete: {path: '/vaults/{id}', method: DELETE}

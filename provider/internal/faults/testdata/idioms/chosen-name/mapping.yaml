version: 1
provider: {name: lab}
resources:
  disk:
    create: {path: /disks, method: POST}
    read: {path: '/disks/{name}', method: GET}
    update: {path: '/disks/{name}', method: PATCH}
    delete: {path: '/disks/{name}', method: DELETE}
    schema:
      attributes:
        overrides:
          layout: {type: json}

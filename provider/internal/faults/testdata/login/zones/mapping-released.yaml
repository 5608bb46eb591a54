version: 1
provider:
  name: lab
  arguments: {zone: {}, headers: {}}
resources:
  disk:
    create: {path: /disks, method: POST}
    read: {path: "/disks/{id}", method: GET}
    update: {path: "/disks/{id}", method: PUT}
    delete: {path: "/disks/{id}", method: DELETE}

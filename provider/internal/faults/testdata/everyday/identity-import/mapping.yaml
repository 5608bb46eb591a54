version: 1
provider: {name: lab, fallbacks: [project]}
resources:
  disk:
    create: {path: "/projects/{project}/disks", method: POST}
    read: {path: "/projects/{project}/disks/{id}", method: GET}
    delete: {path: "/projects/{project}/disks/{id}", method: DELETE}

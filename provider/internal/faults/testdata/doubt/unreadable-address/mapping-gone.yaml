version: 1
provider: {name: lab}
resources:
  bucket:
    create: {path: "/buckets/{name}", method: PUT}
    read: {path: "/buckets/{name}", method: GET}
    update: {path: "/buckets/{name}", method: PUT}
    delete: {path: "/buckets/{name}", method: DELETE}
    absence: {gone: [400, 403, 404]}

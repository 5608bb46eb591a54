version: 1
provider: {name: lab}
resources:
  image:
    create: {path: /images, method: POST}
    read: {path: "/images/{id}", method: GET}
    update: {path: "/images/{id}", method: PATCH}
    delete: {path: "/images/{id}", method: DELETE}
    task: {id: jobId, object_id: objectId, poll: {path: "/jobs/{job}", method: GET}, state: phase, succeeded: [done], failed: [error], error: error}

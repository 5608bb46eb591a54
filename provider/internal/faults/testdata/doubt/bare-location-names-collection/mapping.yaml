# As tfsmith infer once wrote it. The read is a filter, and the delete takes the secret.
version: 1
provider: {name: lab}
resources:
  pass:
    create: {path: /passes, method: POST}
    read: {path: "/passes/{name}", method: GET}
    delete: {path: "/passes/{pass}", method: DELETE}
data_sources:
  passes:
    read: {path: /passes, method: GET}
  pass:
    read: {path: "/passes/{name}", method: GET}

version: 1
provider: {name: lab}
resources:
  note:
    create: {path: /notes, method: POST}
    read: {path: "/notes/{id}", method: GET}
    update: {path: "/notes/{id}", method: PATCH}
    delete: {path: "/notes/{id}", method: DELETE}
data_sources:
  shelf:
    read: {path: "/shelves/{shelf}", method: GET}
ephemeral_resources:
  lease:
    open: {path: /leases, method: POST}

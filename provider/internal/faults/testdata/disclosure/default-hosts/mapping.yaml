version: 1
provider:
  name: lab
  auth:
    - {type: bearer}
    - {type: client_credentials, login: {default: "http://login.lab.invalid/token"}}
apis:
  storage:
    endpoint: {default: "http://storage.lab.invalid"}
resources:
  note:
    create: {path: /notes, method: POST}
    read: {path: "/notes/{id}", method: GET}
    delete: {path: "/notes/{id}", method: DELETE}
  disk:
    create: {path: /disks, method: POST}
    read: {path: "/disks/{id}", method: GET}
    delete: {path: "/disks/{id}", method: DELETE}
    api: storage
data_sources:
  notice:
    read: {path: /notice, method: GET}

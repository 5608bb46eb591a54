version: 1
provider: {name: lab}
resources:
  note:
    create: {path: /notes, method: POST}
    read: {path: "/notes/{id}", method: GET}
    update: {path: "/notes/{id}", method: PATCH}
    delete: {path: "/notes/{id}", method: DELETE}
  pool:
    create: {path: /pools, method: POST}
    read: {path: "/pools/{id}", method: GET}
    delete: {path: "/pools/{id}", method: DELETE}
    update:
      - {path: "/pools/{id}/limits", method: POST, body: {cpu: cpu, memory: memory}}

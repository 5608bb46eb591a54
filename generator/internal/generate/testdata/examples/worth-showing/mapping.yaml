version: 1
provider: {name: demo}
resources:
  disk:
    create: {path: /disks, method: POST}
    read: {path: "/disks/{id}", method: GET}
    schema:
      attributes:
        overrides:
          # As verify --fix writes the values that a server took.
          plan: {example: gold-2}
          passphrase: {example: never-in-the-docs}
  copy:
    create: {path: /copies, method: POST}
    read: {path: "/copies/{id}", method: GET}
  zone:
    create: {path: /zones, method: POST}
    read: {path: "/zones/{id}", method: GET}

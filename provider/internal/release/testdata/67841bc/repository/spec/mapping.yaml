version: 1
provider:
  name: depot
  arguments:
    tenant: {type: string, description: Signs each request.}
operations:
  - {path: "/tickets/{ticketId}", method: GET}
  - {path: "/tickets/{ticketId}", method: PUT}
  - {path: "/tickets/{ticketId}", method: DELETE}
resources:
  crate:
    create: {path: /crates, method: POST}
    read: {path: "/crates/{crateId}", method: GET}
    update: {path: "/crates/{crateId}", method: PUT}
    delete: {path: "/crates/{crateId}", method: DELETE}
    settings: {site: "https://depot.example.test/"}
    schema:
      attributes:
        overrides:
          topic: {name: subject, renamed_from: topic}
          zone: {send: create, replace: true, normalized: true}
          serial: {send: create, replace: true, returned: false}
          mounts: {type: set}
          settings: {type: json}
          credentials: {type: json, sensitive: true}
          password: {sensitive: true}
          pin: {sensitive: true}
          apiKey: {sensitive: true, write_only: true}
          licence: {sensitive: true, write_only: true}
          signingKey: {sensitive: true, write_only: true}
  ticket:
    custom: true
    identity: [id]
    schema:
      attributes:
        add:
          id: {mode: computed, wire: id}
          code: {mode: required, wire: code, send: create}
          text: {mode: required, wire: text}
data_sources:
  crate:
    read: {path: "/crates/{crateId}", method: GET}

version: 1
provider: {name: acme}
resources:
  store:
    create: {path: /stores, method: POST}
    read: {path: "/stores/{id}", method: GET}
    schema:
      attributes:
        add:
          admin_token: {wire: adminToken}
        overrides:
          design_tokens: {sensitive: false}
          demo_credentials: {sensitive: false}
          backend: {type: json}
  secret:
    create: {path: /secrets, method: POST}
    read: {path: "/secrets/{secret}", method: GET}
  api_key:
    create: {path: /keys, method: POST}
    read: {path: "/keys/{key}", method: GET}
data_sources:
  usage:
    read: {path: "/keys/{key}/usage", method: GET}
  secret_version:
    read: {path: "/secrets/{secret}/latest", method: GET}
actions:
  suspend:
    resource: api_key
    call: {path: "/keys/{key}/suspend", method: POST}

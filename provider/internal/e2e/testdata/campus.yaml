openapi: 3.0.3
info: {title: Campus, version: "1"}
servers: [{url: "https://campus.example.test/v1"}]
security: [{token: []}]
x-gone: &gone {responses: {"204": {description: gone}}}
x-network: &network {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Network"}}}}
x-host: &host {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Host"}}}}
x-backup: &backup {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Backup"}}}}
x-user: &user {description: ok, content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}}}
x-network-id: &networkId {name: network_id, in: path, required: true, schema: {type: string, format: uuid}}
x-host-name: &hostName {name: name, in: path, required: true, schema: {type: string}}
paths:
  /networks:
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Network"}}}}}}}
    post: {requestBody: *network, responses: {"201": *network}}
  /networks/{network_id}:
    parameters: [*networkId]
    get: {responses: {"200": *network}}
    put: {requestBody: *network, responses: {"200": *network}}
    delete: *gone
  /networks/{network_id}/hosts:
    parameters: [*networkId]
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Host"}}}}}}}
    post: {requestBody: *host, responses: {"201": *host}}
  /networks/{network_id}/hosts/{name}:
    parameters: [*networkId, *hostName]
    get: {responses: {"200": *host}}
    put: {requestBody: *host, responses: {"200": *host}}
    delete: *gone
  /networks/{network_id}/hosts/{name}/restart:
    parameters: [*networkId, *hostName]
    post: {summary: Restart a host, responses: {"204": {description: done}}}
  /networks/{network_id}/hosts/{name}/credentials:
    parameters: [*networkId, *hostName]
    get: {summary: Reveal the password, responses: {"200": &secret {description: ok, content: {application/json: {schema: {type: object, properties: {password: {type: string, format: password}}}}}}}}
  /users:
    post: {requestBody: *user, responses: {"201": *user}}
  /users/{name}:
    parameters: [*hostName]
    get: {responses: {"200": *user}}
    delete: *gone
  /users/{name}/credentials:
    parameters: [*hostName]
    get: {summary: Reveal the password, responses: {"200": *secret}}
  /backups:
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Backup"}}}}}}}
    post: {requestBody: *backup, responses: {"201": *backup}}
  /backups/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string, format: uuid}}]
    get: {responses: {"200": *backup}}
    delete: *gone
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  schemas:
    Network:
      type: object
      required: [name]
      properties:
        id: {type: string, format: uuid, readOnly: true}
        name: {type: string}
        netmask: {type: string, format: ipv4}
        backup_id: {type: string, format: uuid, description: The backup to restore.}
    Host:
      type: object
      required: [name, password]
      properties:
        name: {type: string}
        password: {type: string, format: password, writeOnly: true, minLength: 12}
        probe: {type: object, properties: {port: {type: integer, minimum: 1, maximum: 65535}, grace: {type: string, pattern: '^-?\d+(\.\d+)?s$'}}}
    Backup:
      type: object
      required: [network_id]
      properties:
        id: {type: string, format: uuid, readOnly: true}
        network_id: {type: string, format: uuid}
        description: {type: string}

openapi: 3.0.3
info: {title: Demo, version: "1"}
x-named: &named {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Named"}}}}
x-store: &store {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}
x-id: &id [{name: id, in: path, required: true, schema: {type: string}}]
x-read: &read {get: {parameters: *id, responses: {"200": *named}}}
paths:
  /teams: {post: {requestBody: *named, responses: {"200": *named}}}
  /teams/{id}: *read
  /teams/name/{name}: {get: {parameters: [{name: name, in: path, required: true, schema: {type: string}}], responses: {"200": *named}}}
  /members:
    post:
      requestBody: {content: {application/json: {schema: {properties: {member: {$ref: "#/components/schemas/Named"}, notify: {type: boolean}}}}}}
      responses: {"200": *named}
  /members/{id}: *read
  /providers:
    post:
      requestBody: {content: {application/json: {schema: {required: [provider], properties: {provider: {$ref: "#/components/schemas/Named"}, notify: {type: boolean}}}}}}
      responses: {"200": *named}
  /providers/{id}: *read
  /stores: {post: {requestBody: *store, responses: {"200": *store}}}
  /stores/{id}: {get: {parameters: *id, responses: {"200": *store}}}
components:
  schemas:
    Named: {properties: {id: {type: string}, name: {type: string}}}
    Store:
      required: [name, medium, reach]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        reach: {properties: {brand: {type: string}, port: {type: integer}}}
        medium:
          oneOf: [{$ref: "#/components/schemas/Disk"}, {$ref: "#/components/schemas/Tape"}, {$ref: "#/components/schemas/Card"}]
          discriminator: {propertyName: kind}
      oneOf: [{$ref: "#/components/schemas/Local"}, {$ref: "#/components/schemas/Foreign"}]
      discriminator: {propertyName: type}
    Local: {required: [width], properties: {width: {type: integer}, type: {type: string}}}
    Foreign: {properties: {width: {type: integer}, type: {type: string}, url: {type: string}}}
    Disk: {deprecated: true, properties: {kind: {type: string}, serial: {type: string}}}
    Tape: {properties: {kind: {type: string}, brand: {type: string}, port: {type: integer}, ttl: {type: integer}}}
    Card: {properties: {kind: {type: string}, slot: {type: string}}}

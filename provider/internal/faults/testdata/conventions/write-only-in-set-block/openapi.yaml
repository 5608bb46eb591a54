openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /stores:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}}
  /stores/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}}}
    delete: {responses: {"204": {description: Deleted}}}
components:
  schemas:
    Store:
      type: object
      required: [login]
      properties:
        id: {type: string, readOnly: true}
        login: {type: object, properties: {user: {type: string}, password: {type: string, writeOnly: true}}}

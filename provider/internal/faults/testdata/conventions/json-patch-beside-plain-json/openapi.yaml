openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /notes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}}}
    patch:
      requestBody:
        content:
          application/json-patch+json: {schema: {$ref: "#/components/schemas/Steps"}}
          application/json: {schema: {$ref: "#/components/schemas/Steps"}}
          text/json: {schema: {$ref: "#/components/schemas/Steps"}}
          application/*+json: {schema: {$ref: "#/components/schemas/Steps"}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}}
    delete: {responses: {"204": {description: Deleted}}}
components:
  schemas:
    Note: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}
    Steps: {type: array, items: {type: object, properties: {op: {type: string}, path: {type: string}, value: {}}}}

openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /builds:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Build"}}}}
      responses:
        "202": {description: Started, headers: {Location: {schema: {type: string}}, Retry-After: {schema: {type: integer}}}}
  /builds/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Build"}}}}}}
  /quota:
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Quota"}}}}}}
components:
  schemas:
    Build: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}
    Quota: {type: object, properties: {left: {type: integer}}}

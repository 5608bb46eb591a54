openapi: 3.1.0
info: {title: Demo, version: "1"}
# Without the DELETE, which openapi-written.yaml lacks, a build is inferred as an action.
paths:
  /builds:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Build"}}}}
      responses:
        "202": {description: Started, headers: {Location: {schema: {type: string}}, Retry-After: {schema: {type: integer}}}}
  /builds/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Build"}}}}}}
    delete: {responses: {"204": {description: Deleted}}}
  /quota:
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Quota"}}}}}}
components:
  schemas:
    Build: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}
    Quota: {type: object, properties: {left: {type: integer}}}

openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /v1/racks:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Rack"}}}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Rack"}}}}}
  /v1/racks/{rack}:
    parameters: [{name: rack, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Rack"}}}}}}
    delete: {responses: {"204": {description: Deleted}}}
components:
  schemas:
    Rack:
      type: object
      properties:
        name: {type: string, readOnly: true, description: "The resource name, in the form racks/{rack}."}
        theme: {type: string}

openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /v1/projects/{project}/feeds:
    parameters: [{name: project, in: path, required: true, schema: {type: string}}]
    post:
      parameters: [{name: feedId, in: query, required: true, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Feed"}}}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}}}
  /v1/projects/{project}/feeds/{feed}:
    parameters: [{name: project, in: path, required: true, schema: {type: string}}, {name: feed, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Feed"}}}}}}
    delete: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}}}}
  /v1/projects/{project}/operations/{operation}:
    parameters: [{name: project, in: path, required: true, schema: {type: string}}, {name: operation, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}}}}
components:
  schemas:
    Feed: {type: object, properties: {name: {type: string, readOnly: true}, title: {type: string}}}
    Operation:
      type: object
      properties:
        name: {type: string}
        done: {type: boolean}
        error: {type: object, properties: {code: {type: integer}, message: {type: string}}}
        response: {type: object}

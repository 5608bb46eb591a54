openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /pages:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}}
  /pages/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: OK, headers: {ETag: {schema: {type: string}}}, content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}}
    put:
      parameters: [{name: If-Match, in: header, required: true, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}}
    delete:
      parameters: [{name: If-Match, in: header, required: true, schema: {type: string}}]
      responses: {"204": {description: Deleted}}
components:
  schemas:
    Page: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}

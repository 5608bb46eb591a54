openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /products:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}
      responses: {"201": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}}
  /products/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: OK, headers: {ETag: {schema: {type: string}}}, content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}}
    put:
      parameters: [{name: If-Match, in: header, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}
      responses: {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}}
    delete:
      parameters: [{name: If-Match, in: header, required: false, schema: {type: string}}]
      responses: {"204": {description: Deleted}}
components:
  schemas:
    Product: {type: object, required: [name], properties: {id: {type: string, readOnly: true}, name: {type: string}}}

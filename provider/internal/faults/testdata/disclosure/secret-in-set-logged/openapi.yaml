openapi: 3.0.3
info: {title: Lab, version: "1"}
paths:
  /shelves:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
  /shelves/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
    delete:
      responses: {"204": {description: gone}}
  /racks:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
  /racks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}}
    delete:
      responses: {"204": {description: gone}}
components:
  schemas:
    Shelf:
      type: object
      properties:
        id: {type: string, readOnly: true}
        bins: {type: array, items: {$ref: "#/components/schemas/Bin"}}
    Bin:
      type: object
      required: [name]
      properties:
        name: {type: string}
        size: {type: integer, deprecated: true}
        password: {type: string}

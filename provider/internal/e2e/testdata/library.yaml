openapi: 3.0.3
info: {title: Library, version: "1"}
servers: [{url: "https://library.invalid/api"}]
security: [{token: []}]
paths:
  /shelves:
    get:
      parameters: [{name: page, in: query, schema: {type: integer}}]
      responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Shelf"}}}}}}
    post:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"201": {$ref: "#/components/responses/Shelf"}}
  /shelves/{shelfId}:
    parameters: [{name: shelfId, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {$ref: "#/components/responses/Shelf"}}
    put:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Shelf"}}}}
      responses: {"200": {$ref: "#/components/responses/Shelf"}}
    delete:
      responses: {"204": {description: gone}}
  /shelves/{shelfId}/dust:
    parameters: [{name: shelfId, in: path, required: true, schema: {type: string}}]
    post:
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses: {"204": {description: dusted}}
  /shelves/{shelfId}/books:
    parameters: [{name: shelfId, in: path, required: true, schema: {type: string}}]
    post:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewBook"}}}}
      responses: {"201": {$ref: "#/components/responses/Book"}}
  /shelves/{shelfId}/books/{bookId}:
    parameters:
      - {name: shelfId, in: path, required: true, schema: {type: string}}
      - {name: bookId, in: path, required: true, schema: {type: string}}
    get:
      responses: {"200": {$ref: "#/components/responses/Book"}}
    patch:
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BookPatch"}}}}
      responses: {"200": {$ref: "#/components/responses/Book"}}
    delete:
      responses: {"204": {description: gone}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Shelf:
      description: ok
      content:
        application/json:
          schema:
            type: object
            properties:
              data: {$ref: "#/components/schemas/Shelf"}
              meta: {type: object, properties: {id: {type: string}}}
    Book: {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}}
  schemas:
    Shelf:
      type: object
      description: Полка — 書架 <b>for</b> {{ books }}.
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, example: poetry}
        floor: {type: integer}
        topic: {type: string, description: What it is about.}
        sizes: {type: array, items: {type: string}}
        keeper: {type: array, items: {type: object, properties: {login: {type: string}}}}
    BookPatch:
      type: object
      properties:
        title: {type: string}
        description: {type: string}
        author: {type: string}
    NewBook:
      allOf: [{$ref: "#/components/schemas/BookPatch"}]
      required: [title]
      properties:
        isbn: {type: string}
    Book:
      allOf: [{$ref: "#/components/schemas/NewBook"}]
      properties:
        id: {type: string}
        status: {type: string}
